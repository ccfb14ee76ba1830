"""Which orders an automaton's own state allows, whatever stands round it, and what each costs."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import esper

from components.commands import Lay, Step
from components.data import Data
from components.machine import OrdersUsed, Place, Spring, Unit
from components.position import reaches_plate
from components.refusals import Refused, Rule
from components.tables import AUTOMATA, LAY_COST, ActKind, act_cost, step_cost
from components.traits import Acts, Components, Stride, among, by_type
from systems.lookup import id_of


class Readiness(Data):
    id: int
    at: Place
    stride: int
    costs: Mapping[str, int]
    """Each verb that it may use now, of its step, its acts and a lay, with the winding that it would pay."""
    acts: tuple[str, ...]
    """The acts among those."""


@lru_cache(maxsize=1 << 14)
def readiness(components: Components) -> Readiness:
    """Of the automaton that has these components."""
    has = by_type(components)
    costs = {verb: cost for verb, cost in _costs(components).items() if not _broken_rule(has, verb, cost)}
    acts = tuple([verb for verb in has[Acts].verbs if verb in costs])
    return Readiness(has[Unit].id, has[Place], has[Stride].cells, costs, acts)


def ready_automaton(unit_id: int, verb: str) -> tuple[int, Readiness]:
    """The entity of the automaton that is to use this verb. Raises `Refused` if it may not."""
    for entity, _ in esper.get_component(Spring):
        if id_of(entity) == unit_id:
            components: Components = esper.components_for_entity(entity)
            if verb not in (ready := readiness(components)).costs:
                raise _refusal(components, verb)
            return entity, ready
    raise Refused(Rule.NO_AUTOMATON, id=unit_id)


def _costs(components: Components) -> dict[str, int]:
    acts = {verb: act_cost(components, verb) for verb in among(components, Acts).verbs}
    return {Step.verb: step_cost(components), Lay.verb: LAY_COST, **acts}


def _broken_rule(has: Mapping[type, Any], verb: str, cost: int | None) -> Rule | None:
    """The first, if it breaks any. An act that is not its own has no cost."""
    winding = has[Spring].winding
    if not winding:
        return Rule.SEIZED
    if cost is None:
        return Rule.NOT_ITS_ACT
    if verb == Step.verb:
        if has[OrdersUsed].stepped:
            return Rule.STEPPED
    elif verb == Lay.verb:
        if not reaches_plate(has[Place], has.values()):
            return Rule.PAYER_OFF_RING
    elif has[OrdersUsed].acted:
        return Rule.ACTED
    return Rule.TOO_DEAR if winding < cost else None


def _refusal(components: Components, verb: str) -> Refused:
    has, cost = by_type(components), _costs(components).get(verb)
    rule = _broken_rule(has, verb, cost)
    assert rule
    if rule is Rule.NOT_ITS_ACT:
        owner = next(kind for kind, row in AUTOMATA.items() if verb in among(row, Acts).verbs)
        return Refused(rule, owner=owner, unit=has[Unit].kind, act=ActKind(verb))
    return Refused(rule, unit=has[Unit].kind, cost=cost, winding=has[Spring].winding)
