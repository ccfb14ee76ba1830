"""From the current world to a position and back. Both go over whatever components there are, and list none."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

import esper
import msgspec

from components.level import Machine
from components.machine import Clock, OrdersUsed, Place, Spring, Unit
from components.plate import Budget, BudgetUsed, Exposure, Glass, Piece, Tray
from components.position import Automaton, Blight, Position, Verdict
from components.traits import Components, Crust, maybe_among
from systems.lookup import GAME, maybe_the, the

SET_BY_THE_LEVEL = frozenset((Machine, Budget, Tray, Glass))
"""These never change, so they stay as the world has them. A search can then try a position with other limits."""
CELL_BASICS = 2
"""A cell's first components are its `Exposure` and its `Target`."""

_BY_ID, _BY_CELLS, _BY_TYPE = attrgetter("id"), attrgetter("cells"), attrgetter("__class__.__name__")


def snapshot() -> Position:
    cells = _cells()
    automata, blight, others = list[Automaton](), list[Blight](), list[Components]()
    for entity in set(esper.get_entities()).difference(cells, (GAME,)):
        found = _view(esper.components_for_entity(entity))
        if isinstance(found, Blight):
            blight.append(found)
        elif isinstance(found, Automaton):
            automata.append(found)
        else:
            others.append(found)
    automata.sort(key=_BY_ID)
    blight.sort(key=_BY_ID)
    others.sort(key=msgspec.json.encode)
    pieces = sorted([piece for each in others if (piece := maybe_among(each, Piece))], key=_BY_CELLS) if others else ()
    exposure, on_cells = _read_cells(cells) if cells else ((), ())
    verdict = the(Verdict)
    return Position(
        verdict.outcome,
        verdict.reason,
        the(Clock).tick,
        the(BudgetUsed),
        tuple(automata),
        tuple(blight),
        tuple(pieces),
        exposure,
        tuple(sorted(_singletons(), key=_BY_TYPE)),
        on_cells,
        tuple(others),
    )


def restore(position: Position) -> None:
    """Puts the current world in a position of the same level. It touches only the entities that differ."""
    _replace(GAME, _singletons(), position.singletons)
    cells = _cells()
    if cells:
        _restore_cells(cells, position)
    missing: list[Automaton | Blight | Components] = [*position.automata, *position.blight, *position.others]
    for entity in set(esper.get_entities()).difference(cells, (GAME,)):
        try:
            missing.remove(_view(esper.components_for_entity(entity)))
        except ValueError:
            esper.delete_entity(entity, immediate=True)
    for each in missing:
        esper.create_entity(*(each if isinstance(each, tuple) else each.components))


@lru_cache(maxsize=1 << 14)
def _view(components: Components) -> Automaton | Blight | Components:
    """An entity as a position holds it. Equal ones are shared, which makes positions cheap to keep and compare."""
    components = tuple(sorted(components, key=_BY_TYPE))
    has: dict[type, Any] = {type(component): component for component in components}
    if Unit not in has:
        return components
    unit = has[Unit]
    if Crust in has:
        return Blight(unit.id, unit.kind, has[Place], has[Crust].left, components)
    used = has[OrdersUsed]
    return Automaton(
        unit.id, unit.kind, has[Place], has[Spring].winding, used.stepped, used.acted, used.rest_broken, components
    )


def _cells() -> tuple[int, ...]:
    glass = maybe_the(Glass)
    return glass.cells if glass else ()


def _singletons() -> list[object]:
    components: Components = esper.components_for_entity(GAME)
    return [each for each in components if type(each) not in SET_BY_THE_LEVEL]


def _read_cells(cells: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[tuple[int, Components], ...]]:
    rows: list[tuple[Any, ...]] = list(map(esper.components_for_entity, cells))
    exposure = tuple([row[0].units for row in rows])
    if max(map(len, rows)) == CELL_BASICS:
        return exposure, ()
    longer = [(index, row) for index, row in enumerate(rows) if len(row) > CELL_BASICS]
    return exposure, tuple([(index, tuple(sorted(row[CELL_BASICS:], key=_BY_TYPE))) for index, row in longer])


def _restore_cells(cells: tuple[int, ...], position: Position) -> None:
    exposure, on_cells = _read_cells(cells)
    if exposure != position.exposure:
        for cell, units, wanted in zip(cells, exposure, position.exposure, strict=True):
            if units != wanted:
                esper.add_component(cell, Exposure(wanted))
    if on_cells != position.on_cells:
        old, new = dict(on_cells), dict(position.on_cells)
        for index in old | new:
            _replace(cells[index], old.get(index, ()), new.get(index, ()))


def _replace(entity: int, old: Sequence[object], new: Components) -> None:
    for kind in set(map(type, old)).difference(map(type, new)):
        esper.remove_component(entity, kind)
    for component in new:
        esper.add_component(entity, component)
