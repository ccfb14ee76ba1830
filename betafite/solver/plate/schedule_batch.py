"""Many schedules with one number of phases, held as arrays so that each move is made on all of them at once.

Every schedule lowers its own weighted error. The weight of a limit that stays broken rises until some move mends it.
Exposures and weights are whole numbers held in floats, so no sum depends on the order in which a machine adds it up.

A cell that salt takes to 0 forgets what came before. So it ends at the greatest of several sums: that of all phases on
top of what it had, and that of the phases from each later one on, on top of nothing. Without salt the first is enough.
"""

import numpy as np

from betafite.solver.plate.cost_tables import NIGHT, NOTHING, CostTables
from betafite.solver.plate.one_schedule import Schedule
from betafite.solver.plate.problem import OWN, Floats, PlateProblem
from betafite.solver.plate.random_pool import RandomPool

LEAST_WEIGHT, MOST_WEIGHT = 4, 64
WEIGHT_RISE, WEIGHT_FALL = np.float32(1.15), np.float32(0.97)
CHEAPEST_LAY, FIRST_LAY, DEAREST_LAY = 2_400, 4_000, 400_000
PRICE_CHANGES = np.array([0.92, 1, 1.7], np.float32)
"""By whether the lays are under their budget, on it or over it."""
NEAR_MISS = 500
"""This much of an excess counts double, which favours getting a cell quite right."""
USUAL_PHASE = 150


class Population:
    """Axes are in the order slot, phase or sum, schedule, column, and each array has those that it needs."""

    def __init__(self, problem: PlateProblem, tables: CostTables, phases: int, size: int, rng: RandomPool) -> None:
        self.problem, self.tables, self.phases, self.size, self.rng = problem, tables, phases, size, rng
        self.members = np.arange(size)
        self.rows = np.arange(phases + 2)[:, None]
        self.places = np.full((len(tables.slots), phases + 2, size), NOTHING)
        """Each slot's placement. A row before the phases holds what lies on the plate now, and one after is empty."""
        self.places[:, 0] = np.array(tables.lying)[:, None]
        self.taken = np.zeros((phases + 2, size, 2), np.uint64)
        """The cells that hold a piece in each row, as bits."""
        self.lengths = self._first_lengths()

        first_rows = self.rows[: phases if problem.bleaches else 1]
        self.firsts = first_rows * size + self.members
        """Each sum counts the phases after one row, whose running total is here."""
        self.counted = (self.rows[:phases] >= first_rows.T).astype(np.float32)[..., None, None]
        """For each phase, 1 for each sum that counts it."""
        self._bases = self._first_sums()
        self.sums = self._bases.repeat(size, axis=1)
        """How far each column is above its threshold."""
        self._signs = tables.signs[None].repeat(size, axis=0)
        self._zeros, self._near_misses = np.zeros_like(self._signs), np.full_like(self._signs, NEAR_MISS)
        """numpy compares with an array faster than with a number."""
        self.open = np.ones((phases, *self._signs.shape), np.float32)
        """1 for each column that is under no frisket."""
        self._exact_weights = np.full_like(self._signs, LEAST_WEIGHT)
        self.weights = self._exact_weights.copy()
        self.lay_price = np.full(size, FIRST_LAY, np.float32)
        self._lays, self._broken = np.zeros(size, np.int64), self._zeros > 0

    def _first_sums(self) -> Floats:
        problem, levels = self.problem, self.tables.levels
        later = [levels(problem, problem.blank)] * (self.phases - 1) if problem.bleaches else []
        return np.array([levels(problem, problem.start), *later])[:, None]

    def _first_lengths(self) -> Floats:
        problem, minerals = self.problem, len(self.tables.mineral_slots)
        likely = max(problem.dose // minerals * 5 // 4, problem.night * 3 // 4)
        total = min(problem.night, likely, USUAL_PHASE * self.phases)
        shares = (self.rng.below(8, (self.phases, self.size)) + 1).cumsum(axis=0)
        ends = shares * max(1, total // problem.time_unit) // shares[-1] * problem.time_unit
        return np.array(np.diff(ends, axis=0, prepend=0), np.float32)

    def start_from(self, schedule: Schedule) -> None:
        """Makes every member this schedule, less the pieces that the tables lack. It has as many phases as they."""
        for row, board in enumerate(schedule.boards, 1):
            for kind in self.tables.kinds:
                wanted = [place for place, piece in enumerate(kind.pieces) if piece in board]
                before = self.places[kind.slots, row - 1, 0].tolist()
                moved = (place for place in wanted if place not in before)
                for slot, place in zip(kind.slots, before, strict=True):
                    self.places[slot, row] = place = place if place in wanted else next(moved, NOTHING)
                    self.taken[row] ^= kind.bits[place]
        self.lengths[:] = np.array(schedule.lengths)[:, None]
        self.recompute(self.light())

    def errors(self, sums: Floats) -> Floats:
        """What each column would cost with these sums: 0 where its limit is kept."""
        excess: Floats = (sums.max(axis=-3) if self.problem.bleaches else sums[..., 0, :, :]) * self._signs
        np.maximum(excess, self._zeros, out=excess)
        excess += np.minimum(excess, self._near_misses)
        return excess

    def light(self) -> Floats:
        """What a step of each phase would add to each column, with no friskets."""
        light = np.zeros_like(self.open)
        for slot in self.tables.mineral_slots:
            light += self.tables.slots[slot].effects.take(self.places[slot, 1:-1], axis=0)
        light[..., NIGHT] = OWN
        return light

    def recompute(self, light: Floats) -> Floats:
        """Works out afresh what is open and every sum, and returns what a step of each phase adds."""
        self.open.fill(1)
        for slot in self.tables.frisket_slots:
            self.open -= self.tables.slots[slot].effects.take(self.places[slot, 1:-1], axis=0)
        rates = light * self.open
        gains = rates * self.lengths[..., None]
        self.sums = self._bases + (self.counted[..., 0, 0].T @ gains.reshape(self.phases, -1)).reshape(self.sums.shape)
        return rates

    def running_totals(self, rates: Floats) -> Floats:
        """What the rates add up to by the end of each row, at `row * size + schedule`."""
        totals = np.zeros((self.phases + 1, *rates.shape[1:]), np.float32)
        np.multiply(rates, self.lengths[..., None], out=totals[1:])
        for row in range(1, self.phases):
            totals[row + 1] += totals[row]
        return totals.reshape(-1, rates.shape[2])

    def winners(self) -> list[int]:
        """The schedules that break no limit, those with fewest lays first."""
        places = self.places
        self._lays = ((places[:, 1:] != places[:, :-1]) & (places[:, 1:] != NOTHING)).sum(axis=(0, 1))
        self._broken = self.errors(self.sums) > 0
        found = np.flatnonzero(~self._broken.any(axis=1) & (self._lays <= self.problem.lays))
        return sorted(found.tolist(), key=self._lays.item)

    def update_weights(self) -> None:
        """Raises the weight of each limit that `winners` found broken, and lowers the rest."""
        self._exact_weights *= np.where(self._broken, WEIGHT_RISE, WEIGHT_FALL)
        self.weights = np.rint(self._exact_weights.clip(LEAST_WEIGHT, MOST_WEIGHT, out=self._exact_weights))
        self.lay_price *= PRICE_CHANGES[np.sign(self._lays - self.problem.lays) + 1]
        self.lay_price.clip(CHEAPEST_LAY, DEAREST_LAY, out=self.lay_price)

    def schedule(self, number: int) -> Schedule:
        boards = (
            frozenset(piece for slot, place in enumerate(row) if (piece := self.tables.slots[slot].pieces[place]))
            for row in self.places[:, 1:-1, number].T.tolist()
        )
        return Schedule(tuple(boards), tuple(self.lengths[:, number].astype(int).tolist()))
