"""Finding singletons and units in the current world."""

from collections.abc import Callable
from types import MethodType
from typing import Concatenate, ParamSpec, TypeVar

import esper

from components.level import Machine
from components.machine import Clock, Place, Unit
from components.plate import Piece
from systems.geometry import BIT, Mask, Topology, topology

C = TypeVar("C")
P = ParamSpec("P")

GAME = 1
"""The first entity of each world. It holds the singletons, such as the clock, so reading one needs no query."""


def _of_the_game(function: Callable[Concatenate[int, P], C]) -> Callable[P, C]:
    """Fills in the entity. Unlike a wrapper or a `partial`, a bound method adds nothing to the cost of a call."""
    return MethodType(function, GAME)


the = _of_the_game(esper.component_for_entity)
"""The component of which a world has just one, as in `the(Clock)`."""
maybe_the = _of_the_game(esper.try_component)
"""As `the`, for a component that only some modes have."""
has_the = _of_the_game(esper.has_component)
put = _of_the_game(esper.add_component)
"""Sets the component that `the` finds."""


def current_topology() -> Topology:
    return topology(the(Machine), the(Clock).tick)


def occupants() -> dict[Place, int]:
    """The entity on each filled cell of the machine."""
    return {place: entity for entity, place in esper.get_component(Place)}


def filled_cells() -> Mask:
    filled = 0
    for _, place in esper.get_component(Place):
        filled |= BIT[place]
    return filled


def entity_of(unit_id: int) -> int | None:
    for entity, unit in esper.get_component(Unit):
        if unit.id == unit_id:
            return entity
    return None


def id_of(entity: int) -> int:
    return esper.component_for_entity(entity, Unit).id


def pieces_tagged(tag: type) -> list[Piece]:
    """The pieces on the plate that have a tag, such as `Frisket`."""
    return [esper.component_for_entity(entity, Piece) for entity, _ in esper.get_component(tag)]
