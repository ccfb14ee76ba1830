"""What is left to do on a plate, in the search's own units.

Time is counted in steps of 0.1 s, and exposure in what a rate of 1 deposits in a step. A cell's *excess* is how far it
is on the wrong side of its threshold, so the picture is right when no excess is above 0.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.grid import indices, placements
from components.level import Plate, starting_exposure
from components.plate import BudgetUsed, Piece
from components.position import Position
from components.tables import CELLS, CLEAR, DARK, MINERALS, SHINING, STEP_MS, PieceKind
from systems.exposure import light_of
from systems.plate_countdowns import steps_of_night

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


class Shapes(NamedTuple):
    """Every placement of one kind of piece."""

    pieces: list[Piece]
    cells: Ints
    """The first cell of each, then the second of each, and so on."""
    covers: Bools
    light: Ints
    """What it gives each cell in a step. Salt's is below 0, and a frisket's is 0."""

    def within(self, cells: Bools) -> Bools:
        """The placements that lie on these cells alone."""
        return np.asarray(cells[self.cells].all(axis=0))

    def touching(self, cells: Bools) -> Bools:
        return np.asarray(cells[self.cells].any(axis=0))


@cache
def shapes(kind: PieceKind) -> Shapes:
    pieces = [Piece(kind, cells) for cells in sorted(placements(kind))]
    covers, light = np.zeros((len(pieces), CELLS), np.bool_), np.zeros((len(pieces), CELLS), np.int64)
    cells = np.array([piece.cells for piece in pieces]).T
    covers[np.arange(len(pieces)), cells] = True
    for row, piece in enumerate(pieces if kind in MINERALS else ()):
        light[row, list(light_of(piece))] = list(light_of(piece).values())
    return Shapes(pieces, cells, covers, light)


KERNELS = shapes(PieceKind.CRYSTAL).light
"""What a crystal on each cell gives each cell in a step."""
*_, WEAK, MEDIUM, OWN = sorted(set(KERNELS.ravel().tolist()))
"""The rates that all minerals have. Only a crystal has a fainter one too."""


class PlateProblem:
    """The picture, the tray, the pieces that lie on the plate, and what is left of each budget."""

    def __init__(self, plate: Plate, position: Position | None, step_ms: int) -> None:
        used, budget = position.ledger if position else BudgetUsed(), plate.budget
        self.tray = plate.tray
        self.bleaches = PieceKind.SALT in self.tray
        self.lying = frozenset(position.pieces if position else ())
        self.time_unit = step_ms // STEP_MS
        """Every phase's length is a multiple of this."""

        self.lays = budget.lays - used.lays
        self.night = steps_of_night(used, budget, step_ms) * self.time_unit
        self.dose = (budget.dose - used.dose) // step_ms * self.time_unit

        self.flawless = np.ones(CELLS, np.bool_)
        self.flawless[list(indices(plate.flaws))] = False
        self.wanted = np.array(plate.wanted)
        self.signs = np.where(self.wanted, -1, 1)
        """Whether exposure raises or lowers each cell's excess."""
        self.start = self._excess(np.array(position.exposure if position else starting_exposure(plate.old), np.int64))
        """Each cell's excess before the first phase."""
        self.blank = self._excess(0)
        """Each cell's excess with no exposure, where salt stops."""

    def after(self, excess: Ints, light: Ints) -> Ints:
        """Each cell's excess once it has been given so much, at a steady rate."""
        after: Ints = np.maximum(excess * self.signs + light, self.blank * self.signs) * self.signs
        return after

    def clear_sites(self) -> Bools:
        """The `.` cells on which a shining piece would help the picture, and could stand for a step or be bleached."""
        helped, helps = self.wanted & ((self.start > 0) | self.bleaches), np.zeros(CELLS, np.bool_)
        for each in (shapes(kind) for kind in SHINING if kind in self.tray):
            helps |= each.light[:, helped].any(axis=1) @ each.covers
        sites: Bools = ~self.wanted & self.flawless & helps & ((self.start + OWN * self.time_unit <= 0) | self.bleaches)
        return sites

    def _excess(self, exposure: Ints | int) -> Ints:
        return -np.where(self.wanted, (exposure - DARK) // STEP_MS, (CLEAR - exposure) // STEP_MS)
