"""A proof that a Vigil's picture can't be finished by dawn, from the ticks, the dose and the lays taken together.

Any win gives each cell a number of ticks under a crystal. Together these must meet some demands: light for each cell
that is not yet dark, no more crystal-ticks than are left, and no fog where no frisket lies. Give each demand a weight.
If even the best choice of ticks falls short of the weighted sum, no choice meets them all. That holds for any weights,
so the search for good ones (a Lagrangian relaxation, by multiplicative weights) can miss a proof but not invent one.
"""

import numpy as np
from numpy.typing import NDArray

from betafite.solver.plate.bounds import impossible
from betafite.solver.plate.problem import KERNELS, Bools, PlateProblem
from betafite.text import _
from components.level import Level, Plate
from components.position import Position
from components.tables import CELLS, TICK_MS, PieceKind

Reals = NDArray[np.float64]

ROUNDS = 150
MARGIN = 1e-6
"""Far more than the error of the sums."""
MOST_TICKS = 60
"""With more than this left the search is slow, and time is seldom what is short."""


def why_no_win(level: Level, position: Position) -> str | None:
    """What `impossible` says, or in Vigil this proof too. It takes some milliseconds, so searches do without it."""
    if level.plate is None:
        return None
    reason = impossible(level.plate, position, level.step_ms)
    if reason is None and level.machine and cannot_finish_by_dawn(level.plate, position):
        return _("The picture can no longer be finished by dawn, with the ticks, dose and lays that are left.")
    return reason


def cannot_finish_by_dawn(plate: Plate, position: Position) -> bool:
    """False says only that this could not be shown."""
    problem = PlateProblem(plate, position, TICK_MS)
    ticks = min(problem.night, problem.dose) // problem.time_unit
    if position.ended or not 0 < ticks <= MOST_TICKS or not (problem.wanted & (problem.start > 0)).any():
        return False
    # One tick on a `.` cell would spoil it, so crystals stand only on the picture.
    sites, cells = np.flatnonzero(problem.wanted), np.arange(CELLS)
    lying, bare = np.isin(sites, list(position.crystals)), ~problem.wanted & ~np.isin(cells, list(position.masked))
    # Either no more friskets are laid, or one is, for a lay. Then they are granted to stop all fog.
    has_friskets = any(count for kind, count in problem.tray.items() if kind != PieceKind.CRYSTAL)
    cases = [(problem.lays - 1, np.zeros_like(bare))] if has_friskets and problem.lays else []
    return all(
        _falls_short(*_demands(problem, sites, ticks, unmasked), lying, lays)
        for lays, unmasked in (*cases, (problem.lays, bare))
    )


def _falls_short(supply: Reals, demand: Reals, is_lying: Bools, lays: int) -> bool:
    """Whether weights are found for which the crystals that lie, and the best `lays` others, are not enough."""
    lying, others = np.flatnonzero(is_lying), np.flatnonzero(~is_lying)
    weights, total_slack = np.ones(len(demand)), np.zeros(len(demand))
    for number in range(1, ROUNDS + 1):
        worth = supply @ weights
        best = worth.argmax(axis=1)
        used = np.concatenate([lying, others[np.argsort(-worth.max(axis=1)[others])[:lays]]])
        slack = supply[used, best[used]].sum(axis=0) - demand
        if slack @ weights < -MARGIN * weights.sum():
            return True
        total_slack += slack
        if total_slack.min() >= 0:
            break  # A mixture of the choices so far meets every demand, so no weights will do.
        weights *= np.exp(-slack.clip(-2, 2) / np.sqrt(number))
    return False


def _demands(problem: PlateProblem, sites: NDArray[np.intp], ticks: int, bare: Bools) -> tuple[Reals, Reals]:
    """What each site gives each demand in each number of ticks, and the sums to reach. A limit counts as negative."""
    steps = np.arange(ticks + 1)[:, None] * problem.time_unit
    light = KERNELS[sites][:, None, :] * steps
    undone = problem.wanted & (problem.start > 0)
    darkening = np.minimum(1, light[:, :, undone] / problem.start[undone])

    most_steps = min(problem.dose, problem.night * problem.tray.get(PieceKind.CRYSTAL, 0))
    dose = np.broadcast_to(steps / max(1, most_steps), (len(sites), ticks + 1, 1))

    fog = light[:, :, bare] / np.maximum(1, -problem.start[bare])

    supply = np.concatenate([darkening, -dose, -fog], axis=2)
    # A stay that spoils a cell by itself is no choice at all.
    supply[(fog > 1).any(axis=2)] = 0
    return supply, np.where(np.arange(supply.shape[2]) < undone.sum(), 1.0, -1.0)
