"""Winding: automata that were left alone rest, and all get their step and act back."""

import esper

from components.beat import Beat
from components.machine import Duty, Spring
from components.tables import FULL_WINDING, REST_GAIN
from systems.referee import Referee

FRESH = Duty()


class WindingSystem(esper.Processor):
    def process(self, beat: Beat) -> None:
        for entity, duty in esper.get_component(Duty):
            if not duty.stirred and 0 < esper.component_for_entity(entity, Spring).winding < FULL_WINDING:
                Referee(beat).give(entity, REST_GAIN)
            if duty != FRESH:
                esper.add_component(entity, FRESH)
