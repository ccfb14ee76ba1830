"""The blight's turn: each one drains a neighbour, or else climbs toward the gate."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

import esper

from components.events import Barged, Bit, Climbed, Event, Pricked
from components.level import Machine
from components.machine import Clock, Place, Spring, Unit
from components.tables import Outcome, Reason
from components.traits import Armour, Barbs, Barges, Drain, Seeps, Stride
from components.update import Update
from systems.areas import Area, area_of
from systems.bursts import settle_bursts
from systems.geometry import BIT, Mask, Topology, topology
from systems.lookup import filled_cells, id_of, put, the
from systems.referee import Referee


class Director(Protocol):
    """The calls by which the blight affects the rest of the game. It is the referee, or in a test a recorder."""

    def spend(self, unit: int, amount: int) -> None: ...

    def finish(self, outcome: Outcome, reason: Reason) -> None: ...

    def prick(self, unit: int, amount: int) -> None:
        """Takes crust off a blight that bit barbs, and settles any bursts."""


def blight_turn(director: Director, events: list[Event]) -> None:
    """Plays the blight's whole turn, adding its bites and climbs to `events`. A second call in a tick does nothing."""
    clock = the(Clock)
    if clock.blight_acted:
        return
    layout = topology(the(Machine), clock.tick)
    get = esper.component_for_entity
    filled, queue = 0, []
    for entity, place in esper.get_component(Place):
        filled |= BIT[place]
        if bite := esper.try_component(entity, Drain):
            queue.append((layout.ranks[place], get(entity, Unit).id, entity, place, bite))
    queue.sort()
    prey, beside_prey = _prey(layout)
    put(Clock(clock.tick, blight_acted=True))  # Only now, since any change makes esper forget its queries.
    for _, unit_id, entity, place, bite in queue:
        # One that a burst has destroyed does not act.
        if not esper.entity_exists(entity):
            continue
        if BIT[place] & beside_prey:
            _, winding, victim_id, felt, victim = _victim(prey, layout.neighbours[place], bite.winding)
            events.append(Bit(unit_id, victim_id, min(felt, winding)))
            director.spend(victim, felt)
            if _after_bite(director, events, layout, entity, victim):
                filled, (prey, beside_prey) = filled_cells(), _prey(layout)
            elif felt >= winding:
                prey, beside_prey = _prey(layout)
            continue
        ways = layout.seeps if esper.has_component(entity, Seeps) else layout.climbs
        area = area_of(ways, place, get(entity, Stride).cells)
        if path := _best_climb(layout, area, filled & area.mask, beside_prey & area.mask):
            filled ^= BIT[place] | BIT[path[-1]]
            esper.add_component(entity, path[-1])
            events.append(Climbed(unit_id, path))
            if path[-1].ring == 0:
                director.finish(Outcome.LOST, Reason.GATE)
                return


def _after_bite(director: Director, events: list[Event], layout: Topology, biter: int, victim: int) -> bool:
    """The biter's barge, and then the victim's barbs. Returns whether either happened."""
    told = len(events)
    if esper.has_component(biter, Barges):
        start, end = esper.component_for_entity(biter, Place), esper.component_for_entity(victim, Place)
        if layout.ranks[end] < layout.ranks[start]:
            esper.add_component(biter, end)
            esper.add_component(victim, start)
            events.append(Barged(id_of(biter), id_of(victim), (start, end)))
    if barbs := esper.try_component(victim, Barbs):
        events.append(Pricked(id_of(victim), id_of(biter)))
        director.prick(biter, barbs.harm)
    return len(events) > told


@lru_cache(maxsize=1 << 15)
def _best_climb(layout: Topology, area: Area, filled: Mask, beside_prey: Mask) -> tuple[Place, ...]:
    """The path that a blight takes, or none."""
    reach = area.paths(filled, halts=beside_prey)
    best = layout.best(reach)
    return reach[best] if layout.ranks[best] < layout.ranks[area.start] else ()


def _prey(layout: Topology) -> tuple[dict[Place, int], Mask]:
    """The running automata by their cells, and the cells that are their neighbours."""
    prey: dict[Place, int] = {}
    beside_prey = 0
    for entity, spring in esper.get_component(Spring):
        if spring.winding:
            place = esper.component_for_entity(entity, Place)
            prey[place] = entity
            beside_prey |= layout.beside[place]
    return prey, beside_prey


def _victim(prey: dict[Place, int], cells: Iterable[Place], drain: int) -> tuple[bool, int, int, int, int]:
    """First one that the bite would seize, then by winding, then by id. The bite felt and the entity follow."""
    choices = []
    for cell in cells:
        if entity := prey.get(cell):
            winding, armour = esper.component_for_entity(entity, Spring).winding, esper.try_component(entity, Armour)
            felt = max(0, drain - armour.points) if armour else drain
            choices.append((felt < winding, winding, id_of(entity), felt, entity))
    return min(choices)


class _BlightReferee(Referee):
    def prick(self, unit: int, amount: int) -> None:
        self.chip(unit, amount)
        settle_bursts(self._update)


class BlightSystem(esper.Processor):
    def process(self, update: Update) -> None:
        blight_turn(_BlightReferee(update), update.events)
