"""A plate problem as the matrices that price every placement of a piece at once.

Each limit is a *column*: one for each cell that is wrong or that a mineral can reach, then the dose and the night.
Those two are scaled to fill about as fast as a cell does, so that the search can treat them as cells to keep clear.
"""

import numpy as np

from betafite.solver.plate.problem import MEDIUM, OWN, WEAK, Bools, Floats, Ints, PlateProblem, shapes
from components.tables import CELLS, MINERALS, SHINING, PieceKind

DOSE, NIGHT = -2, -1
NOTHING = 0
"""The placement of a piece that is in the tray."""

OVERLAP_COST = np.float32(2**40)
STRENGTHS = np.array([0, WEAK, MEDIUM, OWN], np.float32).reshape(-1, 1, 1, 1)
"""The rates that count in choosing a place. A crystal's faintest is only added up afterwards."""


class Placements:
    """One kind of piece: its slots, one for each in the tray, and those of its placements that are of use."""

    def __init__(self, kind: PieceKind, slots: range, useful: Bools, cells: Ints) -> None:
        every = shapes(kind)
        self.slots, self.is_mineral = slots, kind in MINERALS
        self.pieces = [None, *map(every.pieces.__getitem__, np.flatnonzero(useful).tolist())]
        padded = np.zeros((len(self.pieces), 128), np.bool_)
        padded[1:, :CELLS] = covers = every.covers[useful]
        self.bits = np.packbits(padded, axis=1).view(np.uint64)
        """Each placement's cells, as two words of bits."""
        self.overlaps = np.multiply(padded[:, :CELLS].T, OVERLAP_COST, order="C")
        """What each placement costs for each cell that another piece has taken."""

        self.effects = np.zeros((len(self.pieces), len(cells) + 2), np.float32)
        """What each placement of a mineral adds to each column in a step. For a frisket, the columns that it covers."""
        self.effects[1:, :DOSE] = (every.light[useful] if self.is_mineral else covers).take(cells, axis=1)
        if self.is_mineral:
            self.effects[1:, DOSE] = MEDIUM * (kind in SHINING)
            self.strengths = STRENGTHS if kind in SHINING else -STRENGTHS
            self.reach = (self.strengths[1:, 0] == self.effects.T).astype(np.float32)
            """For each strength but 0, the columns that each placement reaches with it."""


class CostTables:
    """What each placement of each piece does to each column. `sites` are the cells that may bear a shining piece."""

    def __init__(self, problem: PlateProblem, sites: Bools) -> None:
        useful, light = _useful_placements(problem, sites)
        self.cells = np.flatnonzero((light > 0) | (problem.start > 0))
        self.signs = np.concatenate([problem.signs[self.cells], [1, 1]]).astype(np.float32)

        self.slots: list[Placements] = []
        """The placements open to each piece of the tray, minerals first."""
        self.kinds: list[Placements] = []
        self.lying: list[int] = []
        """Each slot's placement before the first phase."""
        for kind, in_tray in problem.tray.items():
            if count := min(in_tray, int(useful[kind].sum()), CELLS, problem.lays + len(problem.lying)):
                slots = range(len(self.slots), len(self.slots) + count)
                self.kinds.append(found := Placements(kind, slots, useful[kind], self.cells))
                self.slots += [found] * count
                lying = (
                    sorted(map(found.pieces.index, problem.lying.intersection(found.pieces))) if problem.lying else []
                )
                self.lying += (lying + [NOTHING] * count)[:count]
        self.mineral_slots = range(sum(each.is_mineral for each in self.slots))
        self.frisket_slots = range(len(self.mineral_slots), len(self.slots))

    def levels(self, problem: PlateProblem, excess: Ints) -> Floats:
        """How far each column is above its threshold, with the cells at this excess and the budgets untouched."""
        columns = np.concatenate([excess[self.cells], [-MEDIUM * problem.dose, -OWN * problem.night]])
        return columns.astype(np.float32) * self.signs


def _useful_placements(problem: PlateProblem, sites: Bools) -> tuple[dict[PieceKind, Bools], Ints]:
    """For each kind in the tray, the placements to try. Then the most that any of them does to each cell."""
    useful, light, bleach = {}, np.zeros(CELLS, np.int64), np.zeros(CELLS, np.int64)
    for kind in problem.tray:
        every = shapes(kind)
        if kind in SHINING:
            useful[kind] = every.within(sites & problem.flawless)
            light = np.maximum(light, every.light[useful[kind]].max(axis=0, initial=0))
        elif kind in MINERALS:
            at_risk = ~problem.wanted & ((light >= WEAK) | (problem.start > 0))
            useful[kind] = every.within(problem.flawless) & every.light[:, at_risk].any(axis=1)
            bleach = -every.light[useful[kind]].min(axis=0, initial=0)
        else:
            to_shield = np.where(problem.wanted, bleach, light) >= WEAK
            useful[kind] = every.within(problem.flawless) & every.touching(to_shield)
    return useful, np.maximum(light, bleach)
