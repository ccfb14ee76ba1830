"""Finding singletons and units in the current world."""

from typing import TypeVar

import esper

from components.level import Machine
from components.machine import Clock, Place, Unit
from components.plate import Piece
from systems.geometry import Topology, topology

C = TypeVar("C")

GAME = 1
"""The first entity of each world. It holds the singletons, such as the clock, so reading one needs no query."""


def the(kind: type[C]) -> C:
    """The component of which a world has just one, such as its clock."""
    return esper.component_for_entity(GAME, kind)


def maybe_the(kind: type[C]) -> C | None:
    """As `the`, for a component that only some modes have."""
    return esper.try_component(GAME, kind)


def has_the(kind: type) -> bool:
    return esper.has_component(GAME, kind)


def put(component: object) -> None:
    """Sets the component that `the` finds."""
    esper.add_component(GAME, component)


def current_topology() -> Topology:
    return topology(the(Machine), the(Clock).tick)


def occupants() -> dict[Place, int]:
    """The entity on each filled cell of the machine."""
    return {place: entity for entity, place in esper.get_component(Place)}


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
