"""Branch and bound over a plate's relaxation: a proof that no win fits the budgets, or else stays that might."""

from collections.abc import Generator
from math import ceil
from typing import NamedTuple

import numpy as np

from betafite.solver.effort import Effort, NoWin
from betafite.solver.plate.one_schedule import Schedule, shortened, wins
from betafite.solver.plate.packing import Group, TooHard, next_groupings, packed, schedule_of
from betafite.solver.plate.problem import PlateProblem
from betafite.solver.plate.relaxation import Relaxation
from betafite.solver.plate.search import LIMITS
from betafite.solver.plate.simplex import Reals, Simplex
from components.level import Phase, Plate
from components.plate import Piece
from components.position import Position
from components.tables import STEP_MS

ROUNDS, MOST_ROUNDS = 8, 60
"""The batches of rows that a branch gets: usually, and while its point is whole and so gives nothing to split."""
WORK_OF_A_ROUND = 4
MOST_WORK = 1_000_000
"""A few minutes. Without it a search with no limit could spend hours on a proof that a lucky find would spare it."""
WHOLE = 1e-4
BRIEF_WORK, MOST_VARIABLES = 20_000_000, 350
"""A brief proof's work times the square of its variables, and the most that it takes on: under half a second."""


class Branch(NamedTuple):
    low: Reals
    high: Reals
    simplex: Simplex
    groups: tuple[Group, ...] = ()
    """What it assumes of how the stays share the tray."""


def exact_schedules(
    plate: Plate, measure: str, best: float, effort: Effort, step_ms: int = STEP_MS
) -> Generator[list[Phase], None, bool]:
    """As `improved_schedules`. Its wins use shining pieces alone, but its proof speaks of every win."""
    problem, limit, effort = PlateProblem(plate, None, step_ms), LIMITS[measure], effort.share(MOST_WORK)
    used, unit = (best, 1) if measure == "lays" else (round(best * 1000 / STEP_MS, 6), problem.time_unit)
    while True:
        setattr(problem, limit, min(getattr(problem, limit), (ceil(used / unit) - 1) * unit))
        try:
            found = _Search(problem, Relaxation(problem, plate.open), effort).run()
        except NoWin:
            return True
        except TooHard:
            return False
        if not (found and found.boards and wins(problem, found) and all(map(_has_no_overlap, found.boards))):
            return False
        found = shortened(problem, found, limit)
        used = found.measures(problem)[limit]
        yield found.phases()


def no_schedule_fits(plate: Plate, position: Position, effort: Effort, step_ms: int) -> bool:
    """A brief try at showing that no win is left. False says only that this could not be shown."""
    problem = PlateProblem(plate, position, step_ms)
    model = Relaxation(problem, plate.open)
    if (variables := len(model.high)) > MOST_VARIABLES:
        return False
    try:
        _Search(problem, model, effort.share(BRIEF_WORK // (1 + variables) ** 2)).run()
    except TooHard:
        pass
    except NoWin:
        return True
    return False


def _has_no_overlap(board: frozenset[Piece]) -> bool:
    return len({cell for piece in board for cell in piece.cells}) == sum(len(piece.cells) for piece in board)


class _Search:
    def __init__(self, problem: PlateProblem, model: Relaxation, effort: Effort) -> None:
        self._problem, self._model, self._effort = problem, model, effort
        # The cost only guides the search. Its limit follows from the budgets, and uneven prices break ties.
        cost, price = np.ones(len(model.high)), 0.3 * model.lays / max(1, model.dose)
        cost[model.stay], cost[model.laid], cost[model.shielded] = price, np.where(model.unpaid, 1, 1e-3), 1e-3
        self._most_cost = model.lays + price * model.dose + cost[model.shielded].sum() + 1e-3 * len(problem.lying)
        self._cost = cost * (1 - np.arange(len(cost)) * 0.618 % 1 / 1000)

    def run(self) -> Schedule | None:
        """The shining pieces of a point that meets the relaxation, or None if the effort is spent. Raises `NoWin`."""
        model = self._model
        if min(model.night, model.lays + 1, model.dose + 1) <= 0:
            raise NoWin
        left = [Branch(np.zeros(len(model.high)), model.high.copy(), Simplex(self._cost, model.high.clip(min=1)))]
        while left:
            if self._effort.exhausted:
                return None
            if self._may_hold_a_win(branch := left.pop()):
                point = branch.simplex.point.clip(branch.low, branch.high)
                whole = np.floor(point + WHOLE)
                groups = self._packed(whole)
                if groups is not None and (point - whole <= WHOLE).all() and model.narrow(whole.copy(), whole.copy()):
                    return schedule_of(groups, self._stays(whole), model.night, self._problem.time_unit)
                left += self._parts(branch, point, whole, fits=groups is not None)
        raise NoWin

    def _parts(self, branch: Branch, point: Reals, whole: Reals, fits: bool) -> list[Branch]:
        """Branches that hold, between them, every win of this one. The last is tried first."""
        model, (low, high, simplex, _) = self._model, branch
        doubt = abs(point - point.round())
        doubt *= doubt > WHOLE
        if doubt[model.laid.start :].any() or (fits and doubt.any()):
            at = whole[variable := (doubt * self._importance(high)).argmax()]
        elif (unsettled := (whole > low)[model.laid.start :]).any():
            at, variable = 0, model.laid.start + unsettled.argmax()
        elif not fits and (groupings := self._groupings(branch, whole)):
            return [Branch(low.copy(), high.copy(), simplex.copy(), each) for each in groupings]
        elif (high > low).any():
            variable = (high - low).argmax()
            at = (low[variable] + high[variable]) // 2
        else:
            return []
        above, below = low.copy(), high.copy()
        above[variable], below[variable] = at + 1, at
        return [branch._replace(high=below, simplex=simplex.copy()), branch._replace(low=above)]

    def _groupings(self, branch: Branch, whole: Reals) -> list[tuple[Group, ...]]:
        """Each way to put one more of the pieces that are surely laid in a group."""
        stays, tray = self._stays(np.maximum(1, whole) * (branch.low > 0)), self._problem.tray
        return next_groupings(branch.groups, stays, tray, self._spare_lays(branch.low))

    def _spare_lays(self, point: Reals) -> int:
        model = self._model
        return int(model.lays - np.count_nonzero(point[model.stay] * model.unpaid) - point[model.shield].sum())

    def _may_hold_a_win(self, branch: Branch) -> bool:
        """Narrows the branch, and brings its simplex to the cheapest point."""
        model, (low, high, simplex, groups) = self._model, branch
        if not model.narrow(low, high) or self._packed(low) is None:
            return False
        rows, limits = model.sharing([(group.pieces, group.size) for group in groups])
        for number in range(MOST_ROUNDS if len(low) else 0):
            if not simplex.solve(rows, limits, low, high, self._most_cost):
                return False
            new_rows, new_limits = simplex.broken(*model.rows(low, high, simplex.point))
            enough = number >= ROUNDS and abs(simplex.point - simplex.point.round()).max() > WHOLE
            if not self._effort.spend(WORK_OF_A_ROUND) or enough or not len(new_rows):
                break
            rows, limits = np.vstack([rows, new_rows]), np.concatenate([limits, new_limits])
        return model.narrow(low, high)

    def _importance(self, high: Reals) -> Reals:
        """Which pieces are laid and which cells shielded is settled first, and the long stays before the short."""
        model, weights = self._model, np.ones(len(high))
        weights[model.stay], weights[model.shield] = 1e-3, 1e-2
        weights[model.laid] = 0.2 + high[model.stay] / model.high[model.stay].max(initial=1)
        return weights

    def _stays(self, point: Reals) -> dict[Piece, int]:
        return {self._model.pieces[each]: int(point[each]) for each in np.flatnonzero(point[self._model.stay])}

    def _packed(self, point: Reals) -> list[list[Piece]] | None:
        """What does not fit would not fit with longer stays or more pieces either."""
        spare = self._spare_lays(point)
        return packed(self._stays(point), self._problem.tray, self._model.night, spare) if spare >= 0 else None
