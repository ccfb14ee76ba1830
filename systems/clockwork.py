"""Clockwork: the tick advances, and the rings that are due turn."""

from collections.abc import Iterable

import esper

from components.events import Event, Ticked, Turned
from components.level import Machine
from components.machine import Clock, Place
from components.update import Update
from systems.geometry import carried
from systems.lookup import put, the


def turns_at(machine: Machine, tick: int) -> list[tuple[int, int]]:
    """The rings that turn as this tick begins, each with its sectors clockwise."""
    turns = []
    for number, ring in enumerate(machine.rings, 1):
        if ring.turn and tick % ring.turn_every == 0:
            turns.append((number, ring.turn))
    return turns


def turn_rings(turns: Iterable[tuple[int, int]], events: list[Event]) -> None:
    """Carries every piece on each of these rings so many sectors clockwise."""
    places = esper.get_component(Place)
    for ring, by in turns:
        for entity, place in places:
            if place.ring == ring:
                esper.add_component(entity, carried(place, by))
        events.append(Turned(ring, by))


class ClockworkSystem(esper.Processor):
    def process(self, update: Update) -> None:
        tick = the(Clock).tick + 1
        put(Clock(tick))
        update.events.append(Ticked(tick))
        if turns := turns_at(the(Machine), tick):
            turn_rings(turns, update.events)
