"""Listing the commands that `OrdersSystem` would accept. It states no rule, but asks what the orders ask.

Bots list them at every move. Commands are frozen, so each is built once and then shared.
"""

from functools import lru_cache

import esper

from components.commands import ACT_COMMANDS, Command, Lay, Slew, Step, Tick, run_of
from components.data import Data
from components.level import Machine
from components.machine import Place, Spring
from components.plate import Tray
from components.position import Verdict
from components.traits import Components
from systems.acts import ACT_RULES, ActRule
from systems.areas import Area, area_of, walks
from systems.geometry import BIT, Mask, Ways
from systems.legal_plate_orders import add_plate_orders
from systems.lookup import current_topology, has_the, id_of, maybe_the, the
from systems.readiness import readiness
from systems.unit_orders import SLEWS

_TICK, _SHORTEST_RUN = Tick(), run_of(1)


class _Options(Data, order=True):
    """What one automaton may do with the bridges as they are, whatever fills the cells round it. They sort by id."""

    id: int
    may_lay: bool
    step_area: Area | None
    aims: tuple[tuple[Mask, str, ActRule | None], ...]
    """Each cell in the reach of each act. A slew has no rule for a target, and goes with the automaton's own cell."""
    reach: Mask
    """All of those cells."""


def legal_commands() -> list[Command]:
    """The automata's orders, the lifts, the lays, and then a tick or the shortest run, which stands for all runs."""
    commands: list[Command] = []
    if the(Verdict).reason:
        return commands
    if not has_the(Machine):
        add_plate_orders(commands, the(Tray), (None,))
        commands.append(_SHORTEST_RUN)
        return commands
    ways, crew = current_topology().neighbours, []
    for entity, spring in esper.get_component(Spring):
        if spring.winding:  # One that is seized has no options to look up.
            crew.append(_options(esper.components_for_entity(entity), ways))
    if crew:
        crew.sort()
        _add_unit_orders(commands, crew)
    if tray := maybe_the(Tray):
        add_plate_orders(commands, tray, tuple([each.id for each in crew if each.may_lay]))
    commands.append(_TICK)
    return commands


def legal_orders(entity: int) -> list[Command]:
    """Every step and act that one automaton could take now."""
    commands: list[Command] = []
    _add_unit_orders(commands, [_options(esper.components_for_entity(entity), current_topology().neighbours)])
    return commands


def _add_unit_orders(commands: list[Command], crew: list[_Options]) -> None:
    units = {}
    for entity, place in esper.get_component(Place):
        units[BIT[place]] = entity
    filled = sum(units)
    for each in crew:
        if area := each.step_area:
            commands += _steps(each.id, area, filled & area.mask)
        for cell, verb, rule in each.aims if filled & each.reach else ():
            if cell not in units:
                continue
            if rule is None:
                commands += _slews(each.id)
            elif rule.is_valid_target(units[cell]):
                commands.append(_act(verb, each.id, id_of(units[cell])))


@lru_cache(maxsize=1 << 14)
def _options(components: Components, ways: Ways) -> _Options:
    ready = readiness(components)
    area = area_of(ways, ready.at, ready.stride) if Step.verb in ready.costs else None
    return _Options(ready.id, Lay.verb in ready.costs, area, *_aims(ready.acts, ways, ready.at))


@lru_cache(maxsize=1 << 14)
def _aims(acts: tuple[str, ...], ways: Ways, at: Place) -> tuple[tuple[tuple[Mask, str, ActRule | None], ...], Mask]:
    aims, reach = [], 0
    for verb in acts:
        rule = ACT_RULES.get(verb)
        for cell in rule.reach(ways, at) if rule else (at,):
            aims.append((BIT[cell], verb, rule))
            reach |= BIT[cell]
    return tuple(aims), reach


@lru_cache(maxsize=1 << 14)
def _steps(unit_id: int, area: Area, filled: Mask) -> tuple[Step, ...]:
    return tuple([_step(unit_id, goal) for goal in walks(area, filled)])


@lru_cache(maxsize=1024)
def _step(unit_id: int, goal: tuple[int, int]) -> Step:
    return Step(unit_id, (goal[0], goal[1]))


@lru_cache(maxsize=4096)
def _act(verb: str, unit_id: int, target_id: int) -> Command:
    return ACT_COMMANDS[verb](unit_id, target_id)


@lru_cache(maxsize=64)
def _slews(unit_id: int) -> tuple[Slew, ...]:
    return tuple(Slew(unit_id, by) for by in SLEWS)
