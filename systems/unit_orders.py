"""Orders to automata. Each checks every rule before it changes anything."""

import esper
from msgspec.structs import replace

from components.commands import Act, Slew, Step
from components.events import Acted, Stepped
from components.level import Machine
from components.machine import OrdersUsed, Place
from components.refusals import Refused, Rule
from components.tables import ACTS, FULL_WINDING, LANCE_REACH, SECTORS
from components.traits import SpareAct
from components.update import Update
from systems.acts import ACT_RULES
from systems.areas import area_of, walks
from systems.clockwork import turn_rings
from systems.lookup import current_topology, entity_of, filled_cells, occupants, the
from systems.readiness import ready_automaton
from systems.referee import Referee

SLEWS = (ACTS[Slew.verb].power, -ACTS[Slew.verb].power)


def step(update: Update, order: Step) -> None:
    entity, ready = ready_automaton(order.unit, order.verb)
    area = area_of(current_topology().neighbours, ready.at, ready.stride)
    path = walks(area, filled_cells() & area.mask).get(order.to)
    if path is None:
        raise _why_no_path(Place(*order.to), ready.stride)
    used = esper.component_for_entity(entity, OrdersUsed)
    esper.add_component(entity, path[-1])
    esper.add_component(entity, replace(used, stepped=True))
    update.events.append(Stepped(order.unit, path))
    Referee(update).pay(entity, ready.costs[order.verb])


def act(update: Update, order: Act) -> None:
    entity, ready = ready_automaton(order.unit, order.verb)
    target, rule = entity_of(order.target), ACT_RULES[order.verb]
    if target is None:
        raise Refused(Rule.NO_UNIT, id=order.target)
    in_reach = esper.component_for_entity(target, Place) in rule.reach(current_topology().neighbours, ready.at)
    if not (in_reach and rule.is_valid_target(target)):
        raise Refused(rule.needs, reach=LANCE_REACH, full=FULL_WINDING)
    _use_act(update, entity, Acted(order.unit, order.verb, order.target), ready.costs[order.verb])
    rule.effect(update, entity, target, ACTS[order.verb].power)


def slew(update: Update, order: Slew) -> None:
    entity, ready = ready_automaton(order.unit, order.verb)
    if order.by not in SLEWS:
        raise Refused(Rule.WRONG_SLEW, by=SLEWS[0])
    _use_act(update, entity, Acted(order.unit, order.verb, None), ready.costs[order.verb])
    turn_rings([(ready.at.ring, order.by)], update.events)


def _why_no_path(goal: Place, stride: int) -> Refused:
    if goal.ring == 0:
        return Refused(Rule.INTO_ESCAPEMENT)
    if not (1 <= goal.ring <= len(the(Machine).rings) and 1 <= goal.sector <= SECTORS):
        return Refused(Rule.OFF_MACHINE, place=goal)
    if goal in occupants():
        return Refused(Rule.PLACE_TAKEN, place=goal)
    return Refused(Rule.NO_PATH, stride=stride)


def _use_act(update: Update, entity: int, acted: Acted, cost: int) -> None:
    spare = esper.try_component(entity, SpareAct)
    if spare and not spare.used:
        esper.add_component(entity, SpareAct(used=True))
    else:
        esper.add_component(entity, replace(esper.component_for_entity(entity, OrdersUsed), acted=True))
    update.events.append(acted)
    Referee(update).pay(entity, cost)
