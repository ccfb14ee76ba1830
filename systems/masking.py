"""Masking: which cells lie under a frisket."""

import esper

from components.plate import Frisket, Glass, Masked
from components.update import Update
from systems.lookup import pieces_tagged, the


def apply_masks() -> None:
    """Works out afresh which cells are under a frisket, and tags just those as `Masked`."""
    cells = the(Glass).cells
    covered = {cells[index] for piece in pieces_tagged(Frisket) for index in piece.cells}
    tagged = {cell for cell, _ in esper.get_component(Masked)}
    for cell in tagged - covered:
        esper.remove_component(cell, Masked)
    for cell in covered - tagged:
        esper.add_component(cell, Masked())


class MaskingSystem(esper.Processor):
    def process(self, update: Update) -> None:
        apply_masks()
