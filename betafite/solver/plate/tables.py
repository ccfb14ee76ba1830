"""A task as the matrices that price every placement of a piece at once.

Each limit is a *column*: one for each cell that a crystal can reach, then the dose and the night. Those
two are scaled to fill about as fast as a cell does, so that the search can treat them as cells to keep clear.
"""

from functools import cache

import numpy as np

from betafite.solver.plate.task import DIAGONAL, KERNELS, OWN, SIDE, Bools, Floats, Ints, Task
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


class Stock:
    """One kind of piece: its slots, one for each in the tray, and the placements that touch a cell of interest."""

    def __init__(self, kind: PieceKind, slots: range, interest: Floats, cells: Ints) -> None:
        pieces, covers = _every_placement(kind)
        useful = np.flatnonzero(covers @ interest)
        self.slots = slots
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


class Tables:
    def __init__(self, task: Task, sites: Bools) -> None:
        """`sites` are the cells on which a crystal may be laid."""
        glow = KERNELS[sites].max(axis=0)
        self.cells = np.flatnonzero(glow)
        self.signs = np.append(task.signs[self.cells], [1, 1]).astype(np.float32)

        self.slots: list[Stock] = []
        """The stock of each piece of the tray, crystals first."""
        stocks = []
        for kind, count in task.tray.items():
            interest = sites if kind is PieceKind.CRYSTAL else ~task.wanted & (glow >= DIAGONAL)
            slots = range(
                len(self.slots), len(self.slots) + min(count, int(interest.sum()), task.lays + len(task.lying))
            )
            stocks.append(Stock(kind, slots, interest.astype(np.float32), self.cells))
            self.slots += [stocks[-1]] * len(slots)
        self.crystals, self.friskets = stocks[0], [stock for stock in stocks[1:] if stock.slots]

        self.lying = np.full(len(self.slots), NOTHING)
        """Each slot's placement before the first phase."""
        for stock in stocks if task.lying else ():
            found = [number for number, piece in enumerate(stock.pieces) if piece in task.lying][: len(stock.slots)]
            self.lying[stock.slots[: len(found)]] = found

        self.kernels = np.zeros_like(self.crystals.covers)
        """What each placement of a crystal adds to each column in a step."""
        self.kernels[1:, :DOSE] = KERNELS[sites][:, self.cells]
        self.kernels[1:, DOSE] = SIDE
        self.reach = (STRENGTHS[1:, None, None] == self.kernels.T).astype(np.float32)
        """For each strength above 0, the columns that each placement of a crystal reaches with it."""

    def start(self, task: Task) -> Floats:
        """Each column's excess before the first phase."""
        return np.append(task.start[self.cells], [-SIDE * task.dose, -OWN * task.night]).astype(np.float32)
