"""Orders to automata. Each checks every rule before it changes anything."""

from collections.abc import Iterator

import esper
from msgspec.structs import replace

from components.beat import Beat
from components.commands import ACT_COMMANDS, Act, Command, Refused, Slew, Step
from components.events import Acted, Stepped
from components.level import Machine
from components.machine import Clock, Duty, Place, Spring, Unit
from components.tables import ACTS, AUTOMATA, COMMON_ACTS, SECTORS, STEP_COST
from systems.acts import ACT_RULES, targets
from systems.clockwork import turn_ring
from systems.geometry import layout, paths
from systems.lookup import entity_of, id_of, occupants, the
from systems.referee import Referee

SLEWS = (ACTS[Slew.verb].power, -ACTS[Slew.verb].power)


def running_automaton(unit_id: int) -> int:
    """The entity of an automaton that can take orders."""
    entity = entity_of(unit_id)
    if entity is None or not esper.has_component(entity, Spring):
        raise Refused(f"There is no automaton with id {unit_id}")
    if not esper.component_for_entity(entity, Spring).winding:
        raise Refused(f"The {_name(entity)} is seized, and takes no orders")
    return entity


def acts_of(kind: str) -> tuple[str, ...]:
    return (*COMMON_ACTS, AUTOMATA[kind].act)


def step(beat: Beat, order: Step) -> None:
    entity = running_automaton(order.unit)
    duty = esper.component_for_entity(entity, Duty)
    if duty.stepped:
        raise Refused(f"The {_name(entity)} has already stepped this tick")
    check_can_pay(entity, STEP_COST)
    goal, filled = Place(*order.to), occupants()
    path = _walks(entity, filled).get(goal)
    if path is None:
        raise Refused(_why_no_path(entity, goal, filled))
    esper.add_component(entity, goal)
    esper.add_component(entity, replace(duty, stepped=True))
    beat.events.append(Stepped(order.unit, path))
    Referee(beat).pay(entity, STEP_COST)


def act(beat: Beat, order: Act) -> None:
    entity = _ready_to_act(order.unit, order.verb)
    target = entity_of(order.target)
    if target is None:
        raise Refused(f"There is no unit with id {order.target}")
    if target not in targets(order.verb, esper.component_for_entity(entity, Place), occupants()):
        raise Refused(f"A {order.verb} needs {ACTS[order.verb].target}")
    _use_act(beat, entity, Acted(order.unit, order.verb, order.target))
    ACT_RULES[order.verb].effect(beat, target, ACTS[order.verb].power)


def slew(beat: Beat, order: Slew) -> None:
    entity = _ready_to_act(order.unit, order.verb)
    if order.by not in SLEWS:
        raise Refused(f"A slew turns by {SLEWS[0]} or {SLEWS[1]}")
    _use_act(beat, entity, Acted(order.unit, order.verb, None))
    turn_ring(esper.component_for_entity(entity, Place).ring, order.by, beat.events)


def legal_orders(entity: int) -> Iterator[Command]:
    """Every step and act that one automaton could take now."""
    unit, duty = esper.component_for_entity(entity, Unit), esper.component_for_entity(entity, Duty)
    winding, filled = esper.component_for_entity(entity, Spring).winding, occupants()
    if not duty.stepped and winding >= STEP_COST:
        yield from (Step(unit.id, (ring, sector)) for ring, sector in _walks(entity, filled))
    if duty.acted:
        return
    for verb in acts_of(unit.kind):
        if winding < ACTS[verb].cost:
            continue
        if verb == Slew.verb:
            yield from (Slew(unit.id, by) for by in SLEWS)
        else:
            for target in targets(verb, esper.component_for_entity(entity, Place), filled):
                yield ACT_COMMANDS[verb](unit.id, id_of(target))


def _name(entity: int) -> str:
    return esper.component_for_entity(entity, Unit).kind.capitalize()


def _stride(entity: int) -> int:
    return AUTOMATA[esper.component_for_entity(entity, Unit).kind].stride


def check_can_pay(entity: int, cost: int) -> None:
    winding = esper.component_for_entity(entity, Spring).winding
    if winding < cost:
        raise Refused(f"Needs {cost} winding, has {winding}")


def _walks(entity: int, filled: dict[Place, int]) -> dict[Place, tuple[Place, ...]]:
    start = esper.component_for_entity(entity, Place)
    found = paths(start, _stride(entity), layout(the(Machine), the(Clock).tick).neighbours, filled)
    del found[start]
    return found


def _why_no_path(entity: int, goal: Place, filled: dict[Place, int]) -> str:
    if goal.ring == 0:
        return "No automaton enters the escapement, ring 0"
    if not (1 <= goal.ring <= len(the(Machine).rings) and 1 <= goal.sector <= SECTORS):
        return f"{goal} is not on the machine"
    if goal in filled:
        return f"A step must end on an empty cell, and {goal} is taken"
    return f"A step needs a path of at most {_stride(entity)} empty cells, by open bridges"


def _ready_to_act(unit_id: int, verb: str) -> int:
    entity = running_automaton(unit_id)
    if verb not in acts_of(esper.component_for_entity(entity, Unit).kind):
        owner = next(kind for kind, row in AUTOMATA.items() if row.act == verb)
        raise Refused(f"Only the {owner.capitalize()} can {verb}, not the {_name(entity)}")
    if esper.component_for_entity(entity, Duty).acted:
        raise Refused(f"The {_name(entity)} has already acted this tick")
    check_can_pay(entity, ACTS[verb].cost)
    return entity


def _use_act(beat: Beat, entity: int, acted: Acted) -> None:
    duty = esper.component_for_entity(entity, Duty)
    esper.add_component(entity, replace(duty, acted=True))
    beat.events.append(acted)
    Referee(beat).pay(entity, ACTS[acted.verb].cost)
