"""Spawning: the wave that is due comes out of the vents."""

import esper

from components.events import Arrived
from components.level import Machine
from components.machine import Clock, SpawnState
from components.position import Position
from components.tables import BlightKind
from components.traits import Crust
from components.update import Update
from systems.geometry import BIT, place_at
from systems.lookup import filled_cells, put, the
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


def room_under_cap() -> int:
    """How many more blight may come."""
    return max(0, the(Machine).cap - len(esper.get_component(Crust)))


class SpawningSystem(esper.Processor):
    def process(self, update: Update) -> None:
        machine = the(Machine)
        wave = wave_at(machine, the(Clock).tick)
        if not (wave and (room := room_under_cap())):
            return
        # Each takes the next empty vent. Those that find no room, or no vent, are dropped.
        filled, vents, first = filled_cells(), machine.vents, the(SpawnState).next_vent
        waiting = list(wave[:room])
        for number in range(first, first + len(vents)):
            place = place_at(len(machine.rings), vents[number % len(vents)])
            if not BIT[place] & filled:
                kind, unit_id = waiting.pop(0), the(SpawnState).next_id
                put(SpawnState(unit_id, (number + 1) % len(vents)))
                muster(kind, place)
                update.events.append(Arrived(unit_id, kind, place))
                if not waiting:
                    return
