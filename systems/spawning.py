"""Spawning: the wave that is due comes out of the vents."""

import esper

from components.events import Arrived
from components.level import Machine
from components.machine import Clock, Place, SpawnState
from components.position import Position
from components.tables import BlightKind
from components.traits import Crust
from components.update import Update
from systems.geometry import place_at
from systems.lookup import occupants, put, the
from systems.units import muster


def wave_at(machine: Machine, tick: int) -> tuple[BlightKind, ...]:
    """The wave that arrives as this tick begins. Past the end of the list, the last one repeats."""
    number, late = divmod(tick, machine.spawn_every)
    return () if late or not number else machine.waves[min(number, len(machine.waves)) - 1]


def arrivals_at(machine: Machine, position: Position, tick: int) -> tuple[tuple[BlightKind, int], ...]:
    """A later tick's wave, each with its vent's sector, if every vent is free until then and the cap is not reached."""
    vents, every = machine.vents, machine.spawn_every
    between = range(position.tick - position.tick % every + every, tick, every)
    first = position.the(SpawnState).next_vent + sum(len(wave_at(machine, each)[: len(vents)]) for each in between)
    wave = wave_at(machine, tick)[: len(vents)]
    return tuple((kind, vents[index % len(vents)]) for index, kind in enumerate(wave, first))


def is_at_cap() -> bool:
    return len(esper.get_component(Crust)) >= the(Machine).cap


def _first_empty_vent(machine: Machine, start: int) -> tuple[int, Place] | None:
    filled = occupants()
    for offset in range(len(machine.vents)):
        index = (start + offset) % len(machine.vents)
        place = place_at(len(machine.rings), machine.vents[index])
        if place not in filled:
            return index, place
    return None


class SpawningSystem(esper.Processor):
    def process(self, update: Update) -> None:
        machine = the(Machine)
        for kind in wave_at(machine, the(Clock).tick):
            # Once one is dropped, so are all that follow it.
            if is_at_cap():
                return
            spawns = the(SpawnState)
            vent = _first_empty_vent(machine, spawns.next_vent)
            if vent is None:
                return
            index, place = vent
            put(SpawnState(spawns.next_id, (index + 1) % len(machine.vents)))
            muster(kind, place)
            update.events.append(Arrived(spawns.next_id, kind, place))
