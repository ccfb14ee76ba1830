"""A crowd of schedules with one number of phases, held as arrays so that each move is made on all of them at once.

Every schedule lowers its own weighted error. The weight of a limit that stays broken rises until some move mends it.
Exposures and weights are whole numbers held in floats, so no sum depends on the order in which a machine adds it up.
"""

import numpy as np

from betafite.solver.plate.dice import Dice
from betafite.solver.plate.schedule import Schedule
from betafite.solver.plate.tables import NIGHT, NOTHING, Tables
from betafite.solver.plate.task import OWN, Floats, Task

LIGHTEST, HEAVIEST = 4, 64
WEIGHT_RISE, WEIGHT_FALL = np.float32(1.15), np.float32(0.97)
CHEAPEST_LAY, FIRST_LAY, DEAREST_LAY = 2_400, 4_000, 400_000
PRICE_CHANGES = np.array([0.92, 1, 1.7], np.float32)
"""By whether the lays are under their budget, on it or over it."""
NEAR_MISS = 500
"""This much of an excess counts double, which favours getting a cell quite right."""
USUAL_PHASE = 150


def errors_of(excess: Floats) -> Floats:
    """Turns excesses into errors, in place."""
    np.maximum(excess, 0, out=excess)
    excess += np.minimum(excess, NEAR_MISS)
    return excess


class Boards:
    """Axes are in the order slot, phase, schedule, column, and each array has those that it needs."""

    def __init__(self, task: Task, tables: Tables, phases: int, count: int, dice: Dice) -> None:
        self.task, self.tables, self.phases, self.count, self.dice = task, tables, phases, count, dice
        self.each = np.arange(count)
        self.rows = np.arange(phases + 2)[:, None]
        self.places = np.full((len(tables.slots), phases + 2, count), NOTHING)
        """Each slot's placement. A row before the phases holds what lies on the plate now, and one after is empty."""
        self.places[:, 0] = tables.lying[:, None]
        self.taken = np.zeros((phases + 2, count, 2), np.uint64)
        """The cells that hold a piece in each row, as bits."""
        self.lengths = self._first_lengths()

        self.excess = np.tile(tables.start(task), (count, 1))
        self.open = np.ones((phases, *self.excess.shape), np.float32)
        """1 for each column that is under no frisket."""
        self._pressure = np.full_like(self.excess, LIGHTEST)
        self.weights = self._pressure.copy()
        self.lay_price = np.full(count, FIRST_LAY, np.float32)
        self._lays = np.zeros(count, np.int64)

    def _first_lengths(self) -> Floats:
        task, crystals = self.task, len(self.tables.crystals.slots)
        total = min(task.night, max(task.dose // crystals * 5 // 4, task.night * 3 // 4), USUAL_PHASE * self.phases)
        shares = (self.dice.below(8, (self.phases, self.count)) + 1).cumsum(axis=0)
        ends = shares * max(1, total // task.grain) // shares[-1] * task.grain
        return np.array(np.diff(ends, axis=0, prepend=0), np.float32)

    def glow(self) -> Floats:
        """What a step of each phase would add to each column's excess, with no friskets."""
        tables = self.tables
        glow: Floats = tables.kernels.take(self.places[: len(tables.crystals.slots), 1:-1], axis=0).sum(axis=0)
        glow[..., NIGHT] = OWN
        glow *= tables.signs
        return glow

    def settle(self, glow: Floats) -> Floats:
        """Works out afresh what is open and every excess, and returns what a step of each phase adds."""
        self.open.fill(1)
        for stock in self.tables.friskets:
            for slot in stock.slots:
                self.open -= stock.covers.take(self.places[slot, 1:-1], axis=0)
        rates = glow * self.open
        self.excess = self.tables.start(self.task) + (rates * self.lengths[..., None]).sum(axis=0)
        return rates

    def running_totals(self, rates: Floats) -> Floats:
        """What the rates add up to by the end of each row, at `row * count + schedule`."""
        totals = np.zeros((self.phases + 1, *rates.shape[1:]), np.float32)
        np.multiply(rates, self.lengths[..., None], out=totals[1:])
        for row in range(1, self.phases):
            totals[row + 1] += totals[row]
        return totals.reshape(-1, rates.shape[2])

    def winners(self) -> list[int]:
        """The schedules that break no limit, those with fewest lays first."""
        places = self.places
        self._lays = ((places[:, 1:] != places[:, :-1]) & (places[:, 1:] != NOTHING)).sum(axis=(0, 1))
        found = np.flatnonzero((self.excess.max(axis=1) <= 0) & (self._lays <= self.task.lays))
        return sorted(found.tolist(), key=self._lays.item)

    def reweigh(self) -> None:
        self._pressure *= np.where(self.excess > 0, WEIGHT_RISE, WEIGHT_FALL)
        self.weights = np.rint(self._pressure.clip(LIGHTEST, HEAVIEST, out=self._pressure))
        self.lay_price *= PRICE_CHANGES[np.sign(self._lays - self.task.lays) + 1]
        self.lay_price.clip(CHEAPEST_LAY, DEAREST_LAY, out=self.lay_price)

    def schedule(self, number: int) -> Schedule:
        slots = self.tables.slots
        boards = (
            frozenset(piece for stock, place in zip(slots, row, strict=True) if (piece := stock.pieces[place]))
            for row in self.places[:, 1:-1, number].T.tolist()
        )
        return Schedule(tuple(boards), tuple(self.lengths[:, number].astype(int).tolist()))
