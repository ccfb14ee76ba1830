"""Clockwork: the tick advances, and the rings that are due turn."""

import esper

from components.events import Event, Ticked, Turned
from components.level import Machine
from components.machine import Clock, Place
from components.update import Update
from systems.geometry import carried
from systems.lookup import put, the


def turns_at(machine: Machine, tick: int) -> list[tuple[int, int]]:
    """The rings that turn as this tick begins, each with its sectors clockwise."""
    return [
        (number, ring.turn) for number, ring in enumerate(machine.rings, 1) if ring.turn and tick % ring.turn_every == 0
    ]


def turn_ring(ring: int, by: int, events: list[Event]) -> None:
    """Carries every piece on a ring `by` sectors clockwise."""
    for entity, place in esper.get_component(Place):
        if place.ring == ring:
            esper.add_component(entity, carried(place, by))
    events.append(Turned(ring, by))


class ClockworkSystem(esper.Processor):
    def process(self, update: Update) -> None:
        tick = the(Clock).tick + 1
        put(Clock(tick))
        update.events.append(Ticked(tick))
        for ring, by in turns_at(the(Machine), tick):
            turn_ring(ring, by, update.events)
