"""Open glass: the sectors that a piece throws its beams down, and the cells that rust on ring 1 shades."""

from collections.abc import Iterable

import esper

from components.events import Shaded
from components.machine import Place, Unit
from components.plate import OpenGlass, Piece
from components.position import Blight
from components.tables import SECTORS, SHINING, WEDGES
from components.traits import Crust
from components.update import Update
from systems.lookup import maybe_the

WEDGE_CELLS = {
    sector: frozenset(cell for cell, wedge in enumerate(WEDGES) if wedge == sector) for sector in range(1, SECTORS + 1)
}


def beam_sectors(piece: Piece) -> list[int]:
    """One for each wedge in which a shining piece has a cell."""
    return sorted({WEDGES[cell] for cell in piece.cells}) if piece.kind in SHINING else []


def shade(blight: Iterable[Blight]) -> frozenset[int]:
    """The cells that these would mask, standing where they are."""
    return frozenset().union(*(WEDGE_CELLS[each.at.sector] for each in blight if each.at.ring == 1))


class ShadeSystem(esper.Processor):
    """Shade lasts for one exposure, so it is part of the update and not of the world."""

    def process(self, update: Update) -> None:
        if maybe_the(OpenGlass) is None:
            return
        blight = (each for _, each in esper.get_components(Unit, Place, Crust))
        for unit_id, sector in sorted((unit.id, place.sector) for unit, place, _ in blight if place.ring == 1):
            update.shaded |= WEDGE_CELLS[sector]
            update.events.append(Shaded(unit_id, sector))
