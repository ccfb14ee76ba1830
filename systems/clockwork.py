"""Clockwork: the tick advances, and the rings that are due turn."""

import esper

from components.beat import Beat
from components.events import Event, Ticked, Turned
from components.level import Machine
from components.machine import Clock, Place
from systems.geometry import carried
from systems.lookup import put, the


def turn_ring(ring: int, by: int, events: list[Event]) -> None:
    """Carries every piece on a ring `by` sectors clockwise."""
    for entity, place in esper.get_component(Place):
        if place.ring == ring:
            esper.add_component(entity, carried(place, by))
    events.append(Turned(ring, by))


class ClockworkSystem(esper.Processor):
    def process(self, beat: Beat) -> None:
        if not beat.ends_tick:
            return
        rings, tick = the(Machine).rings, the(Clock).tick + 1
        put(Clock(tick))
        beat.events.append(Ticked(tick))
        for number, ring in enumerate(rings, 1):
            if ring.turn and tick % ring.turn_every == 0:
                turn_ring(number, ring.turn, beat.events)
