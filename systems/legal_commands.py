"""Listing the commands that `OrdersSystem` would accept. It states no rule, but asks what the orders ask.

Bots list them at every move. Commands are frozen, so each is built once and then shared.
"""

from functools import cache, lru_cache
from itertools import chain
from operator import attrgetter

import esper

from components.commands import ACT_COMMANDS, Command, Lay, Lift, Slew, Step, Tick, run_of
from components.grid import CELL_NAMES, names_of, placements
from components.level import Machine
from components.machine import Place, Spring
from components.plate import Tray
from components.position import Verdict
from components.tables import CELLS, PieceKind
from systems.acts import ACT_RULES
from systems.geometry import Ways, walks, within_stride
from systems.lookup import current_topology, has_the, id_of, maybe_the, occupants, the
from systems.plate_orders import covered, flaws, has_lays_left, in_stock, pieces_laid
from systems.readiness import Readiness, readiness
from systems.unit_orders import SLEWS

_TICK, _SHORTEST_RUN, _LIFTS = Tick(), run_of(1), tuple(map(Lift, CELL_NAMES))
_BY_ID, _BY_CELLS = attrgetter("id"), attrgetter("cells")


def legal_commands() -> list[Command]:
    """The automata's orders, the lifts, the lays, and then a tick or the shortest run, which stands for all runs."""
    commands: list[Command] = []
    if the(Verdict).reason:
        return commands
    if not has_the(Machine):
        _add_plate_orders(commands, the(Tray), (None,))
        commands.append(_SHORTEST_RUN)
        return commands
    crew = [readiness(esper.components_for_entity(entity)) for entity, _ in esper.get_component(Spring)]
    crew.sort(key=_BY_ID)
    _add_unit_orders(commands, crew)
    if tray := maybe_the(Tray):
        _add_plate_orders(commands, tray, tuple([ready.id for ready in crew if Lay.verb in ready.costs]))
    commands.append(_TICK)
    return commands


def legal_orders(entity: int) -> list[Command]:
    """Every step and act that one automaton could take now."""
    commands: list[Command] = []
    _add_unit_orders(commands, [readiness(esper.components_for_entity(entity))])
    return commands


def _add_unit_orders(commands: list[Command], crew: list[Readiness]) -> None:
    ways, units = current_topology().neighbours, occupants()
    filled = frozenset(units)
    for unit_id, at, stride, costs, acts in crew:
        if Step.verb in costs:
            commands += _steps(unit_id, ways, at, stride, filled & within_stride(ways, at, stride))
        for verb, cell in _aims(acts, ways, at) if acts else ():
            if cell not in units:
                continue
            if verb == Slew.verb:
                commands += _slews(unit_id)
            elif ACT_RULES[verb].is_valid_target(units[cell]):
                commands.append(ACT_COMMANDS[verb](unit_id, id_of(units[cell])))


@lru_cache(maxsize=1 << 14)
def _steps(unit_id: int, ways: Ways, start: Place, stride: int, filled: frozenset[Place]) -> tuple[Step, ...]:
    return tuple([_step(unit_id, goal) for goal in walks(ways, start, stride, filled)])


@lru_cache(maxsize=1024)
def _step(unit_id: int, goal: Place) -> Step:
    return Step(unit_id, (goal.ring, goal.sector))


@lru_cache(maxsize=1 << 14)
def _aims(acts: tuple[str, ...], ways: Ways, at: Place) -> tuple[tuple[str, Place], ...]:
    """Each act with each cell in its reach. A slew has no target, so it goes with the automaton's own cell."""
    return tuple(
        [(verb, cell) for verb in acts for cell in ([at] if verb == Slew.verb else ACT_RULES[verb].reach(ways, at))]
    )


@lru_cache(maxsize=64)
def _slews(unit_id: int) -> tuple[Slew, ...]:
    return tuple(Slew(unit_id, by) for by in SLEWS)


def _add_plate_orders(commands: list[Command], tray: Tray, payers: tuple[int | None, ...]) -> None:
    """A lift for each piece, and every lay, once for each payer."""
    laid = pieces_laid()
    for piece in sorted(laid, key=_BY_CELLS):
        commands.append(_LIFTS[piece.cells[0]])
    if not payers or not has_lays_left():
        return
    blocked, count = covered(laid) | flaws(), len(payers)
    for kind in in_stock(tray, laid):
        # Hundreds of lays are free and few are blocked, so all go in, and those few come out.
        first = len(commands)
        commands += _lays(kind, payers)
        for number in _placements_over(kind, blocked) if blocked else ():
            start = first + number * count
            del commands[start : start + count]


@lru_cache(maxsize=1024)
def _lays(kind: PieceKind, payers: tuple[int | None, ...]) -> tuple[Lay, ...]:
    """On an empty plate, placement by placement."""
    if len(payers) == 1:
        return tuple(Lay(kind, names_of(cells), *payers) for cells in sorted(placements(kind)))
    return tuple(chain.from_iterable(zip(*(_lays(kind, (payer,)) for payer in payers), strict=True)))


def _placements_over(kind: PieceKind, cells: set[int]) -> list[int]:
    """The numbers of the placements that cover any of these cells, the last first."""
    by_cell = _placements_by_cell(kind)
    return sorted({number for cell in cells for number in by_cell[cell]}, reverse=True)


@cache
def _placements_by_cell(kind: PieceKind) -> list[list[int]]:
    numbered = list(enumerate(sorted(placements(kind))))
    return [[number for number, cells in numbered if cell in cells] for cell in range(CELLS)]
