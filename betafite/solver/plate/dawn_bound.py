"""A proof that a Vigil's picture can't be finished by dawn, from the ticks, the dose, the tray and the lays together.

Any win gives each placement of a shining piece a *stay*, its ticks in all, and lays some friskets. Together these must
meet some demands: light for each cell that is not yet dark, no more dose than is left, and a frisket for each cell that
would spoil. Give each demand a weight. If even the best choice falls short of the weighted sum, no choice meets them
all. That holds for any weights, so the search for good ones (a Lagrangian relaxation, by multiplicative weights) can
miss a proof but not invent one. Where it finds none, it splits one placement's stays in two, and tries each half.
"""

import numpy as np
from numpy.typing import NDArray

from betafite.solver.effort import Effort
from betafite.solver.plate.problem import MEDIUM, WEAK, Bools, Ints, PlateProblem, shapes
from components.level import Plate
from components.position import Position
from components.tables import CELLS, FRISKETS, SHINING, TICK_MS

Reals = NDArray[np.float64]

FIRST_ROUNDS, LATER_ROUNDS = 100, 30
"""The tries at good weights before the first split, and after each. Each try is one unit of work."""
QUICK_WORK = 400
"""A few milliseconds."""
STEP, LEAST_WEIGHT, FIRST_FOG_WEIGHT = 0.6, 1e-5, 0.2
MARGIN = 1e-6
"""Far more than the error of the sums."""
MOST_TICKS = 60
"""With more than this left the search is slow, and time is seldom what is short."""


def cannot_finish_by_dawn(plate: Plate, position: Position, work: int = QUICK_WORK) -> bool:
    """False says only that this could not be shown."""
    problem = PlateProblem(plate, position, TICK_MS)
    ticks = min(problem.night, problem.dose) // problem.time_unit
    if position.ended or not 0 < ticks <= MOST_TICKS or not (problem.wanted & (problem.start > 0)).any():
        return False
    # Salt can take fog away, and on open glass rust can keep it off. Otherwise only a frisket saves a cell.
    fog_stays = not (problem.bleaches or plate.open)
    sites = problem.flawless & (problem.wanted | (not fog_stays))
    bare = ~problem.wanted & (problem.start <= 0) & fog_stays
    bare[list(position.masked)] = False
    can_shield = bare.any() and problem.lays and any(kind in problem.tray for kind in FRISKETS)
    effort = Effort(work)
    if can_shield and not _Choices(problem, sites, ticks, bare, True).all_fall_short(effort.share(work - FIRST_ROUNDS)):
        return False
    return _Choices(problem, sites, ticks, bare, False).all_fall_short(effort)


class _Choices:
    """The wins that lay no more friskets, or with `shields` those that lay at least one."""

    def __init__(self, problem: PlateProblem, sites: Bools, ticks: int, bare: Bools, shields: bool) -> None:
        rates, self._is_lying = _shining_placements(problem, sites)
        steps = np.arange(ticks + 1)[:, None] * problem.time_unit
        light = rates[:, None, :] * steps
        undone = problem.wanted & (problem.start > 0)
        darkening = np.minimum(1, light[:, :, undone] / problem.start[undone])
        most_steps = min(problem.dose, problem.night * sum(problem.tray.get(kind, 0) for kind in SHINING))
        dose = np.broadcast_to(steps / max(1, most_steps), (len(rates), ticks + 1, 1))

        room = -problem.start[bare]
        self._fog, self._room = light[:, :, bare], room
        spoils = self._fog > room
        self._lays, self._shielding = problem.lays, shields
        if shields:
            # A demand for each placement and each cell that it can spoil by itself: a frisket is laid on that cell.
            self._possible = _tray_can_shield(problem, rates, steps, bare)
            self._pairs = np.nonzero((spoils & self._possible[:, :, None]).any(axis=1))
            cell = self._pairs[1]
            fog = np.zeros((len(rates), ticks + 1, len(cell)))
            friskets = (shapes(kind) for kind in FRISKETS if kind in problem.tray)
            covers = [each.covers[each.within(problem.flawless)] for each in friskets]
            covered = np.unique(np.vstack([np.zeros(CELLS, np.bool_), *covers])[:, bare], axis=0)[:, cell]
        else:
            self._possible = np.asarray(~spoils.any(axis=2))
            fog, covered = light[:, :, bare] / np.maximum(1, room), np.zeros((0, bare.sum()))
        self._supply = np.concatenate([darkening, -dose, -1.0 * fog], axis=2)
        """What each stay of each placement gives each demand. A limit counts as negative."""
        self._friskets = np.pad(covered.astype(np.float64), ((0, 0), (undone.sum() + 1, 0)))
        self._demand = np.concatenate([np.ones(undone.sum()), [-1], np.full(fog.shape[2], shields - 1.0)])
        self._first_weights = np.where(self._demand > 0, 1, FIRST_FOG_WEIGHT)
        self._first_weights[undone.sum()] = undone.sum() / 3

    def all_fall_short(self, effort: Effort) -> bool:
        """Whether it is shown that no choice meets every demand."""
        left, rounds = [(self._possible, self._first_weights.copy())], FIRST_ROUNDS
        # It gives up as soon as the work that is left could not settle the halves that are waiting.
        while left and effort.spent + len(left) * rounds < effort.work:
            effort.spend(rounds)
            allowed, weights = left.pop()
            if (chosen := self._best_choices(allowed, weights, rounds)) is not None:
                # The split is where the choices disagreed most, and best at whether a piece is laid at all.
                at_least = chosen[:, ::-1].cumsum(axis=1)[:, ::-1]
                doubt = at_least * (rounds - at_least) * (allowed.cumsum(axis=1) > 1) * allowed
                if not doubt.any():
                    return False
                site, stay = divmod((doubt / np.sqrt(np.arange(doubt.shape[1]) + 1)).argmax(), doubt.shape[1])
                longer, shorter = allowed.copy(), allowed.copy()
                longer[site, :stay] = shorter[site, stay:] = False
                left += [(shorter, weights.copy()), (longer, weights)]
            rounds = LATER_ROUNDS
        return not left

    def _best_choices(self, allowed: Bools, weights: Reals, rounds: int) -> Ints | None:
        """Improves the weights in place, and counts how often each stay is chosen. None once the best falls short.

        If a choice meets every demand, no split can lead to a proof, and nothing is counted.
        """
        settled = self._is_lying | ~allowed[:, 0]
        spare = self._lays - int((settled & ~self._is_lying).sum())
        if spare < self._shielding:
            return None
        if self._shielding:
            self._demand_friskets(allowed)
        # One table has a row for each stay of each placement, and then for each frisket. A choice is some of its rows.
        table = np.vstack([self._supply.reshape(-1, len(weights)), self._friskets])
        sites, chosen = len(allowed), np.zeros(len(table), np.int64)
        firsts, best = np.arange(0, allowed.size, allowed.shape[1]), np.arange(allowed.size - sites, len(table))
        barred = np.append(np.where(allowed, 0, -np.inf), np.zeros(len(self._friskets)))
        sure, count = np.flatnonzero(settled), int(settled.sum()) + spare
        for number in range(1, rounds + 1):
            worth = table @ weights + barred
            best[:sites] = firsts + worth[: allowed.size].reshape(allowed.shape).argmax(axis=1)
            gains = worth[best]
            gains[sure] = np.inf
            if self._shielding:
                gains[sites + gains[sites:].argmax()] = np.inf
            used = best[(-gains).argsort()[:count]]
            slack = table.take(used, axis=0).sum(axis=0) - self._demand
            if slack @ weights < -MARGIN * weights.sum():
                return None
            if slack.min() >= 0:
                return np.zeros(allowed.shape, np.int64)
            chosen[used] += 1
            weights *= np.exp(np.minimum(np.maximum(slack, -2), 2) * (-STEP / number**0.5))
            np.maximum(weights, LEAST_WEIGHT, out=weights)
        return chosen[: allowed.size].reshape(allowed.shape)

    def _demand_friskets(self, allowed: Bools) -> None:
        """A stay demands a frisket on each cell that it spoils, on top of the least stays of all the other pieces."""
        site, cell = self._pairs
        least = self._fog[np.arange(len(allowed)), allowed.argmax(axis=1)]
        room = (self._room - least.sum(axis=0) + least)[site, cell].clip(min=0)
        self._supply[site, :, np.arange(-len(site), 0)] = -1.0 * (self._fog[site, :, cell] > room[:, None])


def _shining_placements(problem: PlateProblem, sites: Bools) -> tuple[Ints, Bools]:
    """The light of each placement on these cells, and whether a piece lies there now."""
    rates, lying = [np.zeros((0, CELLS), np.int64)], []
    for every in (shapes(kind) for kind in SHINING if kind in problem.tray):
        useful = every.within(sites) & every.light[:, problem.wanted & (problem.start > 0)].any(axis=1)
        rates.append(every.light[useful])
        lying += [every.pieces[number] in problem.lying for number in np.flatnonzero(useful)]
    return np.vstack(rates), np.array(lying, np.bool_)


def _tray_can_shield(problem: PlateProblem, rates: Ints, steps: Ints, bare: Bools) -> Bools:
    """For each stay: whether all the friskets there are could cover each cell for the part of it that is too long."""
    possible = np.ones((len(rates), len(steps)), np.bool_)
    safe = -problem.start // np.maximum(1, rates * problem.time_unit) * problem.time_unit
    for least in (WEAK, MEDIUM):
        cells = bare & (rates >= least)
        at_once = sum(
            count * (cells.astype(np.float32) @ shapes(kind).covers.T).max(axis=1)
            for kind, count in problem.tray.items()
            if kind in FRISKETS
        )
        needed = ((steps - safe[:, None, :]).clip(min=0) * cells[:, None, :]).sum(axis=2)
        possible &= needed <= np.outer(at_once, steps)
    return possible
