"""The blight's turn: each one drains a neighbour, or else climbs toward the gate."""

from functools import lru_cache
from typing import Protocol

import esper

from components.events import Bit, Climbed, Event
from components.level import Machine
from components.machine import Clock, Place, Spring, Unit
from components.tables import SECTORS, Outcome, Reason
from components.traits import Armour, Drain, Stride
from components.update import Update
from systems.geometry import Topology, paths, topology
from systems.lookup import put, the
from systems.referee import Referee


class Director(Protocol):
    """The two calls by which the blight affects the rest of the game. It is the referee, or in a test a recorder."""

    def spend(self, unit: int, amount: int) -> None: ...

    def finish(self, outcome: Outcome, reason: Reason) -> None: ...


def blight_turn(director: Director, events: list[Event]) -> None:
    """Plays the blight's whole turn, adding its bites and climbs to `events`. A second call in a tick does nothing."""
    clock = the(Clock)
    if clock.blight_acted:
        return
    put(Clock(clock.tick, blight_acted=True))
    layout = topology(the(Machine), clock.tick)
    filled, (prey, beside_prey) = {place for _, place in esper.get_component(Place)}, _prey(layout)
    queue = []
    for entity, drain in esper.get_component(Drain):
        unit, place = esper.component_for_entity(entity, Unit), esper.component_for_entity(entity, Place)
        queue.append((layout.ranks[place], unit.id, entity, place, drain.winding))
    for _, unit_id, entity, place, bite in sorted(queue):
        if place in beside_prey:
            choices = [_as_prey(prey[cell], bite) for cell in layout.neighbours[place] if cell in prey]
            _, winding, victim_id, felt, victim = min(choices)
            events.append(Bit(unit_id, victim_id, min(felt, winding)))
            director.spend(victim, felt)
            if felt >= winding:
                prey, beside_prey = _prey(layout)
            continue
        stride = esper.component_for_entity(entity, Stride).cells
        near = _within_stride(layout, place, stride)
        if path := _best_climb(layout, place, stride, near & filled, near & beside_prey):
            filled.remove(place)
            filled.add(path[-1])
            esper.add_component(entity, path[-1])
            events.append(Climbed(unit_id, path))
            if path[-1].ring == 0:
                director.finish(Outcome.LOST, Reason.GATE)
                return


@lru_cache(maxsize=4096)
def _within_stride(layout: Topology, start: Place, stride: int) -> frozenset[Place]:
    return frozenset(paths(start, stride, layout.climbs, filled=()))


@lru_cache(maxsize=1 << 15)
def _best_climb(
    layout: Topology, start: Place, stride: int, filled: frozenset[Place], beside_prey: frozenset[Place]
) -> tuple[Place, ...]:
    """The path that a blight takes, or none. It is told only of the cells in its stride, so most answers are cached."""
    reach = paths(start, stride, layout.climbs, filled, halts=beside_prey)
    # Of two cells of equal rank, the one clockwise of the aim.
    best = min(reach, key=lambda place: (layout.ranks[place], (place.sector - layout.aim) % SECTORS))
    return reach[best] if layout.ranks[best] < layout.ranks[start] else ()


def _prey(layout: Topology) -> tuple[dict[Place, int], set[Place]]:
    """The running automata by their cells, and the cells that are their neighbours."""
    springs = esper.get_component(Spring)
    prey = {esper.component_for_entity(entity, Place): entity for entity, spring in springs if spring.winding}
    return prey, set().union(*map(layout.neighbours.__getitem__, prey))


def _as_prey(entity: int, drain: int) -> tuple[bool, int, int, int, int]:
    """Sorts first one that the bite would seize, then by winding, then by id. The bite felt and the entity follow."""
    unit, winding = esper.component_for_entity(entity, Unit), esper.component_for_entity(entity, Spring).winding
    armour = esper.try_component(entity, Armour)
    felt = max(0, drain - armour.points) if armour else drain
    return felt < winding, winding, unit.id, felt, entity


class BlightSystem(esper.Processor):
    def process(self, update: Update) -> None:
        blight_turn(Referee(update), update.events)
