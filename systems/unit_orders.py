"""Orders to automata. Each checks every rule before it changes anything."""

from collections.abc import Iterator

import esper
from msgspec.structs import replace

from components.commands import ACT_COMMANDS, Act, Command, Slew, Step
from components.events import Acted, Stepped
from components.level import Machine
from components.machine import OrdersUsed, Place, Spring, Unit
from components.refusals import Refused, Rule
from components.tables import ACTS, AUTOMATA, FULL_WINDING, LANCE_REACH, SECTORS, ActKind, act_cost, step_cost
from components.traits import Acts, Components, SpareAct, Stride, among
from components.update import Update
from systems.acts import ACT_RULES, targets
from systems.clockwork import turn_ring
from systems.geometry import paths
from systems.lookup import current_topology, entity_of, id_of, occupants, the
from systems.referee import Referee

SLEWS = (ACTS[Slew.verb].power, -ACTS[Slew.verb].power)


def running_automaton(unit_id: int) -> int:
    """The entity of an automaton that can take orders."""
    entity = entity_of(unit_id)
    if entity is None or not esper.has_component(entity, Spring):
        raise Refused(Rule.NO_AUTOMATON, id=unit_id)
    if not esper.component_for_entity(entity, Spring).winding:
        raise Refused(Rule.SEIZED, unit=_kind(entity))
    return entity


def step(update: Update, order: Step) -> None:
    entity = running_automaton(order.unit)
    used = esper.component_for_entity(entity, OrdersUsed)
    if used.stepped:
        raise Refused(Rule.STEPPED, unit=_kind(entity))
    check_can_pay(entity, cost := step_cost(esper.components_for_entity(entity)))
    goal, filled = Place(*order.to), occupants()
    path = _walks(entity, filled).get(goal)
    if path is None:
        raise _why_no_path(entity, goal, filled)
    esper.add_component(entity, goal)
    esper.add_component(entity, replace(used, stepped=True))
    update.events.append(Stepped(order.unit, path))
    Referee(update).pay(entity, cost)


def act(update: Update, order: Act) -> None:
    entity = _ready_to_act(order.unit, order.verb)
    target = entity_of(order.target)
    if target is None:
        raise Refused(Rule.NO_UNIT, id=order.target)
    if target not in targets(order.verb, esper.component_for_entity(entity, Place), occupants()):
        raise Refused(ACT_RULES[order.verb].needs, reach=LANCE_REACH, full=FULL_WINDING)
    _use_act(update, entity, Acted(order.unit, order.verb, order.target))
    ACT_RULES[order.verb].effect(update, entity, target, ACTS[order.verb].power)


def slew(update: Update, order: Slew) -> None:
    entity = _ready_to_act(order.unit, order.verb)
    if order.by not in SLEWS:
        raise Refused(Rule.WRONG_SLEW, by=SLEWS[0])
    _use_act(update, entity, Acted(order.unit, order.verb, None))
    turn_ring(esper.component_for_entity(entity, Place).ring, order.by, update.events)


def legal_orders(entity: int) -> Iterator[Command]:
    """Every step and act that one automaton could take now."""
    unit, used = esper.component_for_entity(entity, Unit), esper.component_for_entity(entity, OrdersUsed)
    winding, filled = esper.component_for_entity(entity, Spring).winding, occupants()
    components: Components = esper.components_for_entity(entity)
    if not used.stepped and winding and winding >= step_cost(components):
        yield from (Step(unit.id, (ring, sector)) for ring, sector in _walks(entity, filled))
    if used.acted:
        return
    for verb in esper.component_for_entity(entity, Acts).verbs:
        if winding < act_cost(components, verb):
            continue
        if verb == Slew.verb:
            yield from (Slew(unit.id, by) for by in SLEWS)
        else:
            for target in targets(verb, esper.component_for_entity(entity, Place), filled):
                yield ACT_COMMANDS[verb](unit.id, id_of(target))


def _kind(entity: int) -> str:
    return esper.component_for_entity(entity, Unit).kind


def _stride(entity: int) -> int:
    return esper.component_for_entity(entity, Stride).cells


def check_can_pay(entity: int, cost: int) -> None:
    winding = esper.component_for_entity(entity, Spring).winding
    if winding < cost:
        raise Refused(Rule.TOO_DEAR, cost=cost, winding=winding)


def _walks(entity: int, filled: dict[Place, int]) -> dict[Place, tuple[Place, ...]]:
    start = esper.component_for_entity(entity, Place)
    found = paths(start, _stride(entity), current_topology().neighbours, filled)
    del found[start]
    return found


def _why_no_path(entity: int, goal: Place, filled: dict[Place, int]) -> Refused:
    if goal.ring == 0:
        return Refused(Rule.INTO_ESCAPEMENT)
    if not (1 <= goal.ring <= len(the(Machine).rings) and 1 <= goal.sector <= SECTORS):
        return Refused(Rule.OFF_MACHINE, place=goal)
    if goal in filled:
        return Refused(Rule.PLACE_TAKEN, place=goal)
    return Refused(Rule.NO_PATH, stride=_stride(entity))


def _ready_to_act(unit_id: int, verb: str) -> int:
    entity = running_automaton(unit_id)
    if verb not in esper.component_for_entity(entity, Acts).verbs:
        owner = next(kind for kind, row in AUTOMATA.items() if verb in among(row, Acts).verbs)
        raise Refused(Rule.NOT_ITS_ACT, owner=owner, unit=_kind(entity), act=ActKind(verb))
    if esper.component_for_entity(entity, OrdersUsed).acted:
        raise Refused(Rule.ACTED, unit=_kind(entity))
    check_can_pay(entity, act_cost(esper.components_for_entity(entity), verb))
    return entity


def _use_act(update: Update, entity: int, acted: Acted) -> None:
    spare = esper.try_component(entity, SpareAct)
    if spare and not spare.used:
        esper.add_component(entity, SpareAct(used=True))
    else:
        esper.add_component(entity, replace(esper.component_for_entity(entity, OrdersUsed), acted=True))
    update.events.append(acted)
    Referee(update).pay(entity, act_cost(esper.components_for_entity(entity), acted.verb))
