"""Budding: whenever a wave is due, each nest puts a new blight beside itself."""

import esper

from components.events import Budded
from components.level import Machine
from components.machine import Clock, Place
from components.tables import BlightKind
from components.traits import Buds
from components.update import Update
from systems.lookup import current_topology, id_of, occupants, the
from systems.spawning import room_under_cap
from systems.units import muster


class BuddingSystem(esper.Processor):
    def process(self, update: Update) -> None:
        if the(Clock).tick % the(Machine).spawn_every or not (nests := esper.get_component(Buds)):
            return
        layout = current_topology()
        for nest, buds in sorted(nests, key=lambda found: id_of(found[0])):
            empty = set(layout.neighbours[esper.component_for_entity(nest, Place)]).difference(occupants())
            if empty and room_under_cap():
                kind, place = BlightKind(buds.kind), layout.best(empty)
                update.events.append(Budded(id_of(muster(kind, place)), kind, place, id_of(nest)))
