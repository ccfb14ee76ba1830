"""Hazards: beams burn the blight in their sectors, and grinders wear whatever stands on them."""

from collections import defaultdict

import esper

from components.events import Beamed, Ground
from components.machine import Grinder
from components.plate import OpenGlass, Shines
from components.tables import BEAM_HARM
from components.traits import Crust
from components.update import Update
from systems.lookup import has_the, id_of, occupants, pieces_tagged
from systems.open_glass import beam_sectors
from systems.referee import Referee


class HazardSystem(esper.Processor):
    def process(self, update: Update) -> None:
        grinders = esper.get_component(Grinder)
        shining = pieces_tagged(Shines) if has_the(OpenGlass) else []
        if not grinders and not shining:
            return
        # They act all at once, so the harm is added up before any is done.
        harm: defaultdict[int, int] = defaultdict(int)
        filled = occupants()
        blight = [(place.sector, entity) for place, entity in filled.items() if esper.has_component(entity, Crust)]
        for piece in sorted(shining, key=lambda piece: piece.cells):
            for sector in beam_sectors(piece):
                burnt = [entity for stands_in, entity in blight if stands_in == sector]
                update.events.append(Beamed(piece, sector, tuple(sorted(map(id_of, burnt)))))
                for entity in burnt:
                    harm[entity] += BEAM_HARM
        for at, wear in sorted((grinder.at, grinder.harm) for _, grinder in grinders if grinder.at in filled):
            update.events.append(Ground(id_of(filled[at]), at))
            harm[filled[at]] += wear
        for entity in sorted(harm, key=id_of):
            Referee(update).harm(entity, harm[entity])
