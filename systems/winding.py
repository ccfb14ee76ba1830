"""Winding: an automaton that neither paid nor was bitten this tick gains winding, and all may be ordered again."""

import esper

from components.machine import OrdersUsed, Spring
from components.tables import FULL_WINDING, REST_GAIN
from components.traits import RestGain, SpareAct
from components.update import Update
from systems.referee import Referee

FRESH = OrdersUsed()


class WindingSystem(esper.Processor):
    def process(self, update: Update) -> None:
        for entity, used in sorted(esper.get_component(OrdersUsed)):
            if not used.rest_broken and 0 < esper.component_for_entity(entity, Spring).winding < FULL_WINDING:
                gain = esper.try_component(entity, RestGain)
                Referee(update).give(entity, gain.winding if gain else REST_GAIN)
            if used != FRESH:
                esper.add_component(entity, FRESH)
        for entity, spare in esper.get_component(SpareAct):
            if spare.used:
                esper.add_component(entity, SpareAct())
