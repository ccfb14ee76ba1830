"""A position's hash, as docs/files.md defines it. Stored logs hold these, so what it gives must never change."""

from functools import lru_cache
from hashlib import sha256

from msgspec import Raw
from msgspec.json import encode

from components.grid import CELL_NAMES
from components.machine import Clock, MedalCounts, OrdersUsed, SpawnState, Spring, Unit
from components.plate import BudgetUsed, CellComponent, Masked, Piece, tags_of
from components.position import Automaton, Blight, Position, Verdict
from components.tables import AUTOMATA, BLIGHT, FRISKETS, Reason
from components.traits import Components, Crust, maybe_among


def position_hash(position: Position) -> str:
    """Sixteen hex digits. Seven fixed items tell the state of format 1, and an eighth holds whatever they leave out."""
    used, spawns, counts = position.ledger, position.the(SpawnState), position.the(MedalCounts)
    (automata, of_automata), (blight, of_blight) = _units(position.automata), _units(position.blight)
    pieces, of_plate = _plate(position.pieces, position.others, position.on_cells)
    items = [
        (position.outcome, position.reason, position.tick),
        (used.ms, used.dose, used.lays),
        position.exposure,
        pieces,
        automata,
        blight,
        (spawns.next_id, spawns.next_vent, counts.paid, counts.seizures),
    ]
    told = (
        BudgetUsed(used.ms, used.dose, used.lays),
        Clock(position.tick, position.reason is Reason.GATE),
        MedalCounts(counts.paid, counts.seizures),
        SpawnState(spawns.next_id, spawns.next_vent),
        Verdict(position.outcome, position.reason),
    )
    rest = [*_untold("game", position.singletons, told), *of_plate, *of_automata, *of_blight]
    return sha256(encode([*items, rest] if rest else items)).hexdigest()[:16]


def _units(units: tuple[Automaton | Blight, ...]) -> tuple[list[Raw], list[object]]:
    items, rest = [], []
    for item, untold in map(_unit, units):
        items.append(item)
        rest += untold
    return items, rest


@lru_cache(maxsize=4096)
def _unit(unit: Automaton | Blight) -> tuple[Raw, list[object]]:
    """Its entry in item 5 or 6, and its entries in item 8."""
    if isinstance(unit, Automaton):
        state: tuple[object, ...] = unit.winding, unit.stepped, unit.acted, unit.rest_broken
        told = (*AUTOMATA[unit.kind], Spring(unit.winding), OrdersUsed(unit.stepped, unit.acted, unit.rest_broken))
    else:
        state = (unit.crust,)
        told = (*(each for each in BLIGHT[unit.kind] if type(each) is not Crust), Crust(unit.crust))
    item = Raw(encode((unit.id, unit.kind, unit.at, *state)))
    return item, _untold(unit.id, unit.components, (*told, Unit(unit.id, unit.kind), unit.at))


@lru_cache(maxsize=64)
def _plate(
    pieces: tuple[Piece, ...], others: tuple[Components, ...], on_cells: frozenset[tuple[int, CellComponent]]
) -> tuple[Raw, list[object]]:
    """Item 4, which also tells each piece's tag and which cells are masked, and the plate's entries in item 8."""
    rest: list[object] = []
    covered: set[int] = set()
    for components in others:
        piece = maybe_among(components, Piece)
        covered.update(piece.cells if piece and piece.kind in FRISKETS else ())
        told = (Piece(piece.kind, piece.cells), *tags_of(piece.kind)) if piece else ()
        rest += _untold(piece.cells if piece else None, components, told)
    for cell in sorted(covered.union(cell for cell, _ in on_cells)):
        found = tuple(component for at, component in on_cells if at == cell)
        rest += _untold(CELL_NAMES[cell], found, (Masked(),) if cell in covered else ())
    return Raw(encode([(piece.kind, piece.cells) for piece in pieces])), rest


def _untold(owner: object, components: Components, told: Components) -> list[object]:
    """An entry of item 8, if an entity has a component that the other items do not tell, or lacks one that they do."""
    if components == told or set(components) == set(told):
        return []
    differing = {type(each).__name__: None for each in told if each not in components} | {
        type(each).__name__: each for each in components if each not in told
    }
    return [(owner, dict(sorted(differing.items())))]
