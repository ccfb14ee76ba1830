"""The blight's turn: each one drains a neighbour, or else climbs toward the gate."""

from typing import Protocol

import esper

from components.events import Bit, Climbed, Event
from components.level import Machine
from components.machine import Clock, Place, Spring, Unit
from components.tables import Outcome, Reason
from components.traits import Armour, Drain, Stride
from components.update import Update
from systems.geometry import Topology, move_order, paths, ranks, topology
from systems.lookup import occupants, put, the
from systems.referee import Referee


class Director(Protocol):
    """All that the blight may do to the rest of the game."""

    def spend(self, unit: int, amount: int) -> None: ...

    def finish(self, outcome: Outcome, reason: Reason) -> None: ...


def blight_turn(director: Director, events: list[Event]) -> None:
    """Plays the blight's whole turn, adding its bites and climbs to `events`. A second call in a tick does nothing."""
    machine, clock = the(Machine), the(Clock)
    if clock.blight_acted:
        return
    put(Clock(clock.tick, blight_acted=True))
    shape = topology(machine, clock.tick)
    rank, preference = ranks(shape.aim, len(machine.rings)), move_order(shape.aim, len(machine.rings))
    filled, prey = occupants(), _prey_by_cell(shape)
    biters = esper.get_components(Drain, Unit, Place, Stride)
    queue = [(rank[place], unit.id, entity, place, stride, bite) for entity, (bite, unit, place, stride) in biters]
    for own_rank, unit_id, entity, place, stride, bite in sorted(queue):
        if place in prey:
            _, winding, victim_id, drain, victim = min([_as_prey(each, bite.winding) for each in prey[place]])
            events.append(Bit(unit_id, victim_id, min(drain, winding)))
            director.spend(victim, drain)
            if drain >= winding:
                prey = _prey_by_cell(shape)
            continue
        reach = paths(place, stride.cells, shape.climbs, filled, halts=prey)
        best = min(reach, key=preference.__getitem__)
        if rank[best] < own_rank:
            filled[best] = filled.pop(place)
            esper.add_component(entity, best)
            events.append(Climbed(unit_id, reach[best]))
            if best.ring == 0:
                director.finish(Outcome.LOST, Reason.GATE)
                return


def _prey_by_cell(shape: Topology) -> dict[Place, list[int]]:
    """For each cell that has any, the running automata that are its neighbours."""
    prey: dict[Place, list[int]] = {}
    for entity, spring in esper.get_component(Spring):
        if spring.winding:
            for neighbour in shape.neighbours[esper.component_for_entity(entity, Place)]:
                prey.setdefault(neighbour, []).append(entity)
    return prey


def _as_prey(entity: int, drain: int) -> tuple[bool, int, int, int, int]:
    """Sorts first one that the bite would seize, then by winding, then by id. The bite felt and the entity follow."""
    unit, winding = esper.component_for_entity(entity, Unit), esper.component_for_entity(entity, Spring).winding
    armour = esper.try_component(entity, Armour)
    felt = max(0, drain - armour.points) if armour else drain
    return felt < winding, winding, unit.id, felt, entity


class BlightSystem(esper.Processor):
    def process(self, update: Update) -> None:
        blight_turn(Referee(update), update.events)
