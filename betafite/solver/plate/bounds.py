"""Proofs that a plate can no longer be won. Each grants the player more than the rules do, so none is ever wrong."""

import numpy as np

from betafite.solver.plate.problem import KERNELS, Bools, Ints, PlateProblem
from betafite.text import _
from components.grid import CELL_NAMES
from components.level import Plate
from components.position import Position
from components.tables import STEP_MS, PieceKind


def impossible(plate: Plate, position: Position | None = None, step_ms: int = STEP_MS) -> str | None:
    """Why no win is left, as a sentence for the player. None says only that this could not be shown."""
    if position and position.ended:
        return None if position.won else _("The game is lost.")
    return proof_of_no_win(PlateProblem(plate, position, step_ms))


def proof_of_no_win(problem: PlateProblem, sites: Bools | bool = True) -> str | None:
    """With `sites`, it speaks only of the wins that keep their crystals to those cells."""
    spoiled = np.flatnonzero(~problem.wanted & (problem.start > 0))
    if len(spoiled):
        return _("{cell} is spoiled, and exposure never fades.", cell=CELL_NAMES[spoiled[0]])
    needs = problem.start[problem.wanted & (problem.start > 0)]
    if not len(needs):
        return None
    crystals = problem.tray.get(PieceKind.CRYSTAL, 0)
    if not crystals:
        return _("The tray has no crystal.")

    # A row for each cell that is not yet dark, and one for them all: its rate from a crystal on each cell.
    rates = KERNELS[problem.wanted & (problem.start > 0)] * sites
    best = -np.sort(-np.vstack([rates, rates.sum(axis=0)]), axis=1)
    owed = np.append(needs, needs.sum())
    if (best[:, :crystals].sum(axis=1) * problem.night < owed).any():
        return _("Too little of the night is left to finish the picture.")
    if (best[:, 0] * problem.dose < owed).any():
        return _("Too little dose is left to finish the picture.")

    lying = [piece.cells[0] for piece in problem.lying if piece.kind is PieceKind.CRYSTAL]
    short = needs - rates[:, lying].sum(axis=1) * min(problem.night, problem.dose)
    if _crystals_to_lay(short[short > 0], rates[short > 0], min(problem.dose, problem.night * crystals)) > problem.lays:
        return _("Too few lays are left to reach every cell of the picture.")
    return None


def _crystals_to_lay(short: Ints, rates: Ints, dose: int) -> int:
    """A cell needs a new crystal where the whole dose would be enough. Cells that share no such place need one each."""
    claimed = np.zeros(rates.shape[1], np.bool_)
    count = 0
    for places in rates * dose >= short[:, None]:
        if not (places & claimed).any():
            claimed |= places
            count += 1
    return count
