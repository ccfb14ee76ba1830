"""Proofs that a plate can no longer be won. Each grants the player more than the rules do, so none is ever wrong.

Light and bleaching are bounded apart, as if neither undid the other. No proof speaks of fog that is yet to come, so
they hold under friskets and under the shade of open glass.
"""

import numpy as np

from betafite.solver.plate.problem import Bools, Ints, PlateProblem, shapes
from betafite.text import _
from components.grid import CELL_NAMES
from components.level import Plate
from components.position import Position
from components.tables import CELLS, SHINING, STEP_MS, PieceKind


def impossible(plate: Plate, position: Position | None = None, step_ms: int = STEP_MS) -> str | None:
    """Why no win is left, as a sentence for the player. None says only that this could not be shown."""
    if position and position.ended:
        return None if position.won else _("The game is lost.")
    return proof_of_no_win(PlateProblem(plate, position, step_ms))


def proof_of_no_win(problem: PlateProblem, sites: Bools | bool = True) -> str | None:
    """With `sites`, it speaks only of the wins that keep their shining pieces to those cells."""
    wrong, lays = problem.start > 0, 0
    if problem.dose < 0:
        return _("Too little dose is left to finish the picture.")
    if (spoiled := wrong & ~problem.wanted).any():
        salt = _Supply(problem, (PieceKind.SALT,), problem.flawless, spoiled)
        if not salt.pieces:
            return _("{cell} is spoiled, and exposure never fades.", cell=CELL_NAMES[spoiled.argmax()])
        if cell := salt.out_of_reach():
            return _("{cell} is spoiled, and flaws keep salt from reaching it.", cell=cell)
        if (salt.together * problem.night < salt.owed).any():
            return _("Too little of the night is left to bleach the spoiled cells.")
        if (lays := salt.lays(problem.night, problem.night * salt.pieces)) > problem.lays:
            return _("Too few lays are left to bleach the spoiled cells.")
    if (missed := wrong & problem.wanted).any():
        light = _Supply(problem, SHINING, problem.flawless & sites, missed)
        if not light.pieces:
            return _("Nothing in the tray shines.")
        if cell := light.out_of_reach():
            return _("Flaws keep all light from reaching {cell}.", cell=cell)
        if (light.together * problem.night < light.owed).any():
            return _("Too little of the night is left to finish the picture.")
        if (light.alone * problem.dose < light.owed).any():
            return _("Too little dose is left to finish the picture.")
        lays += light.lays(min(problem.night, problem.dose), min(problem.dose, problem.night * light.pieces))
        if lays > problem.lays:
            return _("Too few lays are left to reach every cell of the picture.")
    return None


class _Supply:
    """The most that some kinds of mineral can do for some wrong cells: a row for each cell, and one for them all."""

    def __init__(self, problem: PlateProblem, kinds: tuple[PieceKind, ...], sites: Bools, cells: Bools) -> None:
        self._cells, self._needs = np.flatnonzero(cells), problem.start[cells]
        self.owed = np.append(self._needs, self._needs.sum())
        self.pieces = 0
        self.alone, self.together = np.zeros((2, len(self.owed)), np.int64)
        """The best rate from one piece, and from the whole tray at once."""
        self._lying = np.zeros_like(self._needs)
        self._rates: list[Ints] = []
        for kind in kinds:
            lying = [piece for piece in problem.lying if piece.kind is kind]
            if count := min(CELLS, max(problem.tray.get(kind, 0), len(lying))):
                every = shapes(kind)
                rates = abs(every.light.T[cells]) * every.within(sites)
                best = np.sort(np.concatenate([rates, rates.sum(axis=0, keepdims=True)]))[:, ::-1]
                self.pieces += count
                self.alone = np.maximum(self.alone, best[:, 0])
                self.together += best[:, :count].sum(axis=1)
                self._lying += sum(rates[:, every.pieces.index(piece)] for piece in lying)
                self._rates.append(rates)

    def out_of_reach(self) -> str | None:
        return None if self.alone.all() else CELL_NAMES[self._cells[self.alone.argmin()]]

    def lays(self, longest_stay: int, all_stays: int) -> int:
        """A cell needs a new piece where all the time would be enough. Cells that share no such place need one each."""
        short = self._needs - self._lying * longest_stay
        enough = np.concatenate(self._rates, axis=1)[short > 0] * all_stays >= short[short > 0, None]
        claimed = count = 0
        for places in map(int.from_bytes, map(bytes, np.packbits(enough, axis=1))):
            if not places & claimed:
                claimed |= places
                count += 1
        return count
