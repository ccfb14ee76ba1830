"""Open glass: the sectors that a piece throws its beams down, and the cells that rust on ring 1 shades."""

import esper

from components.events import Shaded
from components.machine import Place
from components.plate import OpenGlass, Piece
from components.tables import SECTORS, SHINING, WEDGES
from components.traits import Crust
from components.update import Update
from systems.lookup import has_the, id_of

WEDGE_CELLS = {
    sector: frozenset(cell for cell, wedge in enumerate(WEDGES) if wedge == sector) for sector in range(1, SECTORS + 1)
}


def beam_sectors(piece: Piece) -> list[int]:
    """One for each wedge in which a shining piece has a cell."""
    return sorted({WEDGES[cell] for cell in piece.cells}) if piece.kind in SHINING else []


class ShadeSystem(esper.Processor):
    """Shade lasts for one exposure, so it is part of the update and not of the world."""

    def process(self, update: Update) -> None:
        if not has_the(OpenGlass):
            return
        on_ring_1 = [(entity, place) for entity, place in esper.get_component(Place) if place.ring == 1]
        blight = [(id_of(entity), place.sector) for entity, place in on_ring_1 if esper.has_component(entity, Crust)]
        for unit_id, sector in sorted(blight):
            update.shaded |= WEDGE_CELLS[sector]
            update.events.append(Shaded(unit_id, sector))
