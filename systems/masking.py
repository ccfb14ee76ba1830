"""Masking: which cells lie under a frisket."""

import esper

from components.beat import Beat
from components.plate import Frisket, Glass, Masked, Piece
from systems.lookup import the


def covered_cells() -> list[int]:
    """The indices of the cells that friskets cover."""
    friskets = esper.get_component(Frisket)
    return [index for frisket, _ in friskets for index in esper.component_for_entity(frisket, Piece).cells]


def apply_masks() -> None:
    """Works out afresh which cells are under a frisket, and tags just those as `Masked`."""
    cells = the(Glass).cells
    covered = {cells[index] for index in covered_cells()}
    tagged = {cell for cell, _ in esper.get_component(Masked)}
    for cell in tagged - covered:
        esper.remove_component(cell, Masked)
    for cell in covered - tagged:
        esper.add_component(cell, Masked())


class MaskingSystem(esper.Processor):
    def process(self, beat: Beat) -> None:
        if beat.ms:
            apply_masks()
