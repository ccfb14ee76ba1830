"""Bursts: a blight that bursts hurts its neighbours once it is gone, and that may set off others."""

import esper

from components.events import Burst
from components.update import Update
from systems.lookup import current_topology, id_of, occupants
from systems.referee import Referee


def settle_bursts(update: Update) -> None:
    while update.bursting:
        unit_id, place, harm = update.bursting.pop(0)
        filled = occupants()
        reached = sorted((filled[cell] for cell in current_topology().neighbours[place] if cell in filled), key=id_of)
        update.events.append(Burst(unit_id, place, tuple(map(id_of, reached))))
        for entity in reached:
            Referee(update).harm(entity, harm)


class BurstSystem(esper.Processor):
    def process(self, update: Update) -> None:
        settle_bursts(update)
