"""From the current world to a position and back. Both go over whatever components there are, and list none."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import zip_longest
from operator import attrgetter, itemgetter
from typing import Any

import esper

from components.level import Machine
from components.machine import Clock, OrdersUsed, Place, Spring, Unit
from components.plate import Budget, BudgetUsed, CellComponent, Exposure, Glass, OpenGlass, Piece, Tray
from components.position import Automaton, Blight, Position, Verdict
from components.traits import Components, Crust, by_type
from systems.cells import exposures
from systems.lookup import GAME, maybe_the, the

SET_BY_THE_LEVEL = frozenset((Machine, Budget, Tray, Glass, OpenGlass))
"""These never change, so they stay as the world has them. A search can then try a position with other limits."""

_BY_CELLS, _BY_TYPE = attrgetter("cells"), attrgetter("__class__.__name__")
_cached_repr = lru_cache(maxsize=4096)(repr)


def snapshot() -> Position:
    glass, verdict = maybe_the(Glass), the(Verdict)
    automata, blight = [], []
    others: list[Any] = []
    for entity in _loose_entities(glass):
        view = _view(esper.components_for_entity(entity))
        if type(view) is Blight:
            blight.append(view)
        elif type(view) is Automaton:
            automata.append(view)
        else:
            others.append(view)
    automata.sort()  # By id, which is their first field.
    blight.sort()
    pieces, sorted_others = _sorted_others(tuple(others))
    return Position(
        verdict.outcome,
        verdict.reason,
        the(Clock).tick,
        the(BudgetUsed),
        tuple(automata),
        tuple(blight),
        pieces,
        exposures() if glass else (),
        _singletons(),
        _on_cells(glass) if glass else frozenset(),
        sorted_others,
    )


def restore(position: Position) -> None:
    """Puts the current world in a position of the same level. An entity that is the same in both is kept."""
    if (singletons := _singletons()) != position.singletons:
        _replace(GAME, singletons, position.singletons)
    if glass := maybe_the(Glass):
        _restore_cells(glass, position)
    units = {each.id: each.components for each in position.automata + position.blight}
    others = list(position.others)
    for entity in _loose_entities(glass):
        now: Components = esper.components_for_entity(entity)
        unit = esper.try_component(entity, Unit)
        if unit and (wanted := units.pop(unit.id, None)):
            if now != wanted:
                _replace(entity, now, wanted)
        elif now in others:
            others.remove(now)
        else:
            esper.delete_entity(entity, immediate=True)
    for components in (*others, *units.values()):
        esper.create_entity(*components)


def _replace(entity: int, old: Components, new: Components) -> None:
    """They match pair by pair, unless a component has come or gone, or the entity was made in another order."""
    for was, component in zip_longest(old, new):
        if was is component:
            continue
        if type(was) is not type(component):
            for each in old:
                esper.remove_component(entity, type(each))
            for each in new:
                esper.add_component(entity, each)
            return
        esper.add_component(entity, component)


def _loose_entities(glass: Glass | None) -> list[int]:
    """All but the game's own entity and the cells, which are made first."""
    return list(esper.get_entities())[1 + len(glass.cells) if glass else 1 :]


@lru_cache(maxsize=1 << 14)
def _view(components: Components) -> Automaton | Blight | Components:
    """An entity as a position holds it. Equal ones are shared, which makes positions cheap to keep and compare."""
    components = tuple(sorted(components, key=_BY_TYPE))
    has = by_type(components)
    if Unit not in has:
        return components
    unit = has[Unit]
    if Crust in has:
        return Blight(unit.id, unit.kind, has[Place], has[Crust].left, components)
    used = has[OrdersUsed]
    return Automaton(
        unit.id, unit.kind, has[Place], has[Spring].winding, used.stepped, used.acted, used.rest_broken, components
    )


@lru_cache(maxsize=256)
def _sorted_others(others: tuple[Components, ...]) -> tuple[tuple[Piece, ...], tuple[Components, ...]]:
    """The pieces among them, and all of them, in an order that does not depend on how the game came to be so."""
    pieces = [component for components in others for component in components if isinstance(component, Piece)]
    return tuple(sorted(pieces, key=_BY_CELLS)), tuple(sorted(others, key=_cached_repr))


def _singletons() -> Components:
    components: Components = esper.components_for_entity(GAME)
    return _changing_in_order(tuple(map(type, components)))(components)


@cache
def _changing_in_order(kinds: tuple[type, ...]) -> Callable[[Components], Components]:
    """Picks the components that play can change, in order of type."""
    changing = sorted((kind for kind in kinds if kind not in SET_BY_THE_LEVEL), key=attrgetter("__name__"))
    return itemgetter(*map(kinds.index, changing))


def _on_cells(glass: Glass) -> frozenset[tuple[int, CellComponent]]:
    """By type, since going through all 70 cells would take as long as the rest of a snapshot."""
    kinds, first = CellComponent.__subclasses__(), glass.cells[0]
    return frozenset([(cell - first, each) for kind in kinds for cell, each in esper.get_component(kind)])


def _restore_cells(glass: Glass, position: Position) -> None:
    for cell, units in zip(glass.cells, position.exposure, strict=True):
        if esper.component_for_entity(cell, Exposure).units != units:
            esper.add_component(cell, Exposure(units))
    on_cells = _on_cells(glass)
    for index, component in on_cells - position.on_cells:
        esper.remove_component(glass.cells[index], type(component))
    for index, component in position.on_cells - on_cells:
        esper.add_component(glass.cells[index], component)
