"""A plate problem as the matrices that price every placement of a piece at once.

Each limit is a *column*: one for each cell that a crystal can reach, then the dose and the night. Those
two are scaled to fill about as fast as a cell does, so that the search can treat them as cells to keep clear.
"""

from functools import cache

import numpy as np

from betafite.solver.plate.problem import DIAGONAL, KERNELS, OWN, SIDE, Bools, Floats, Ints, PlateProblem
from components.grid import placements
from components.plate import Piece
from components.tables import CELLS, PieceKind

DOSE, NIGHT = -2, -1
NOTHING = 0
"""The placement of a piece that is in the tray."""

STRENGTHS = np.array([0, DIAGONAL, SIDE, OWN], np.float32)
"""The kernel weights that count in choosing a place. The faintest is only added up afterwards."""


@cache
def _every_placement(kind: PieceKind) -> tuple[list[Piece], Floats]:
    ordered = sorted(placements(kind))
    covers = np.zeros((len(ordered), CELLS), np.float32)
    np.put_along_axis(covers, np.array(ordered), 1, axis=1)
    return [Piece(kind, cells) for cells in ordered], covers


class Placements:
    """One kind of piece: its slots, one for each in the tray, and its placements that touch a useful cell."""

    def __init__(self, kind: PieceKind, first_slot: int, count: int, useful_cells: Bools, cells: Ints) -> None:
        pieces, covers = _every_placement(kind)
        useful = np.flatnonzero(covers @ useful_cells.astype(np.float32))
        self.slots = range(first_slot, first_slot + count)
        self.pieces = [None, *map(pieces.__getitem__, useful.tolist())]
        self.footprints = np.zeros((CELLS, len(self.pieces)), np.float32)
        self.footprints[:, 1:] = covers[useful].T
        self.covers = np.zeros((len(self.pieces), len(cells) + 2), np.float32)
        """For each placement, the columns of the cells that it lies on."""
        self.covers[:, :DOSE] = self.footprints[cells].T
        padded = np.zeros((len(self.pieces), 128), np.uint8)
        padded[:, :CELLS] = self.footprints.T
        self.bits = np.packbits(padded, axis=1).view(np.uint64)
        """Each footprint as two words of bits."""


class CostTables:
    """What each placement of each piece does to each column. `sites` are the cells that may bear a crystal."""

    def __init__(self, problem: PlateProblem, sites: Bools) -> None:
        light = KERNELS[sites].max(axis=0)
        self.cells = np.flatnonzero(light)
        self.signs = np.append(problem.signs[self.cells], [1, 1]).astype(np.float32)

        self.slots: list[Placements] = []
        """The placements open to each piece of the tray, crystals first."""
        self.kinds: list[Placements] = []
        self.lying: list[int] = []
        """Each slot's placement before the first phase."""
        for kind, count in problem.tray.items():
            useful_cells = sites if kind is PieceKind.CRYSTAL else ~problem.wanted & (light >= DIAGONAL)
            count = min(count, int(useful_cells.sum()), problem.lays + len(problem.lying))
            self.kinds.append(found := Placements(kind, len(self.slots), count, useful_cells, self.cells))
            self.slots += [found] * count
            lying = [number for number, piece in enumerate(found.pieces) if problem.lying and piece in problem.lying]
            self.lying += (lying + [NOTHING] * count)[:count]
        self.crystals = self.kinds[0]
        self.frisket_slots = range(len(self.crystals.slots), len(self.slots))

        self.kernels = np.zeros_like(self.crystals.covers)
        """What each placement of a crystal adds to each column in a step."""
        self.kernels[1:, :DOSE] = KERNELS[sites][:, self.cells]
        self.kernels[1:, DOSE] = SIDE
        self.reach = (STRENGTHS[1:, None, None] == self.kernels.T).astype(np.float32)
        """For each strength above 0, the columns that each placement of a crystal reaches with it."""

    def start(self, problem: PlateProblem) -> Floats:
        """Each column's excess before the first phase."""
        return np.append(problem.start[self.cells], [-SIDE * problem.dose, -OWN * problem.night]).astype(np.float32)
