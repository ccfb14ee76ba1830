"""A crowd of schedules, improved side by side as one array."""

import numpy as np

from plates.search.darkroom.task import Floats, Ints, Task
from plates.search.darkroom.schedule import Schedule
from plates.search.darkroom.tables import DOSE, NIGHT, NOTHING, SIDE, STRENGTHS, Stock, Tables
from plates.search.darkroom.dice import Dice

T = dict(
    heat=150.0,
    lheat=60.0,
    up=1.25,
    down=0.95,
    lay=1000.0,
    lup=1.1,
    ldown=0.9,
    over=2.0,
    top=16.0,
    moves=2,
    lmoves=1.0,
    whole=2,
    hinge=0.0,
    dw=1.0,
    nw=1.0,
    clear=1.0,
    lmin=300.0,
    cull=0,
    split=1,
    flat=0.0,
)
BARRED = np.float32(2**40)
NUDGES = np.array([[0, 1, -1, 3, -3, 9, -9], [0, 2, -2, 6, -6, 20, -20], [0, 4, -4, 13, -13, 40, -40]], np.float32)


class Boards:
    def __init__(self, task: Task, tables: Tables, phases: int, count: int, dice: Dice) -> None:
        self.task, self.phases, self.count, self.dice = task, phases, count, dice
        self.tables = tables
        self.places = np.zeros((len(self.tables.slots), phases + 2, count), np.intp)
        self.places[:, 0] = self.tables.lying[:, None]
        self.lengths = self._first_lengths()
        self.base = np.where(self.tables.signs > 0, T["clear"], 1).astype(np.float32)
        self.base[DOSE], self.base[NIGHT] = T["dw"], T["nw"]
        self.weights = np.tile(self.base, (count, 1))
        self.lay_price = np.full(count, T["lay"], np.float32)
        self.lays = np.zeros(count, np.intp)
        self.each = np.arange(count)
        self.rows = np.arange(phases + 2)[:, None]
        self.sweeps = 0
        self._survey()
        self.excess = self._excess()

    def _first_lengths(self) -> Floats:
        task = self.task
        shares = (self.dice.below(8, (self.phases, self.count)) + 1).astype(np.float32)
        total = min(
            task.night,
            max(task.dose // max(1, len(self.tables.crystals.slots)) * 5 // 4, task.night * 3 // 4),
            120 * self.phases + 240,
        )
        ends = np.rint(shares.cumsum(axis=0) / shares.sum(axis=0) * (total // task.grain)) * task.grain
        ends[1:] -= ends[:-1].copy()
        return ends

    def _survey(self) -> None:
        self._shine()
        self._shade()
        self.taken = np.zeros((self.phases + 2, self.count, 2), np.uint64)
        for stock, row in zip(self.tables.slots, self.places, strict=True):
            self.taken |= stock.bits.take(row, axis=0)

    def _shine(self) -> None:
        task = self.task
        self.glow = self.tables.kernels.take(self.places[: len(self.tables.crystals.slots), 1:-1], axis=0).sum(axis=0)
        self.glow[..., NIGHT] = SIDE

    def _shade(self) -> None:
        self.open = np.ones_like(self.glow)
        for stock in self.tables.friskets:
            for slot in stock.slots:
                self.open -= stock.covers.take(self.places[slot, 1:-1], axis=0)

    def _excess(self) -> Floats:
        self.rates = self.glow * self.open * self.tables.signs
        self.start = self.tables.start(self.task)
        return self.start + np.einsum("pb,pbc->bc", self.lengths, self.rates)

    def _running(self, rates: Floats) -> Floats:
        totals = np.zeros((self.phases + 1, *rates.shape[1:]), np.float32)
        np.multiply(rates, self.tables.signs, out=totals[1:])
        totals[1:] *= self.lengths[..., None]
        for phase in range(1, self.phases):
            totals[phase + 1] += totals[phase]
        return totals.reshape(-1, rates.shape[2])

    def sweep(self) -> None:
        task, dice = self.task, self.dice
        self.excess = (
            self._excess() if self.start[-2:].tolist() != self.tables.start(task)[-2:].tolist() else self.excess
        )
        totals = self._running(self.open)
        for slot, phase, reach in self._turns(self.tables.crystals):
            self._move(self.tables.crystals, slot, phase, reach, totals)
        self._shine()
        if self.tables.friskets:
            totals = self._running(self.glow)
            for stock in self.tables.friskets:
                for slot, phase, reach in self._turns(stock):
                    self._move(stock, slot, phase, reach, totals)
            self._shade()
        self.excess = self._excess()
        for _ in range(max(2, round(self.phases * T["lmoves"]))):
            self._retime(dice.one(self.phases), dice.one(self.phases))
        self.sweeps += 1

    def _turns(self, stock: Stock) -> list[tuple[int, int, int]]:
        dice = self.dice
        if self.sweeps == 0 and stock is self.tables.crystals:
            return [(slot, phase, 4) for phase in range(1, self.phases + 1) for slot in stock.slots]
        moves = T["moves"]
        first = dice.one(self.phases)
        return [
            (slot, (first + slot + turn * self.phases // moves) % self.phases + 1, min(3, dice.one(2 + T["whole"])))
            for turn in range(moves)
            for slot in stock.slots
        ]

    def _move(self, stock: Stock, slot: int, phase: int, reach: int, totals: Floats) -> None:
        task, each, count = self.task, self.each, self.count
        row = self.places[slot]
        old = row[phase].copy()
        differs = row != old
        differs[0] = differs[-1] = True
        before = phase - differs[phase::-1].argmax(axis=0) if reach not in (0, 4) else phase - 1
        after = phase + differs[phase:].argmax(axis=0) if reach not in (1, 4) else phase + 1
        inside = (self.rows > before) & (self.rows < after)
        before, after = before * count + each, after * count + each
        held = totals.take(after - count, axis=0) - totals.take(before, axis=0)

        if stock is self.tables.crystals:
            self.excess -= self.tables.kernels.take(old, axis=0) * held
            errors = held[:, None] * STRENGTHS[:, None]
            errors += self.excess[:, None]
            np.maximum(errors, 0, out=errors)
            errors *= self.weights[:, None]
            costs = errors.reshape(count, -1) @ self.tables.reach
        else:
            self.excess += stock.covers.take(old, axis=0) * held
            errors = np.maximum(self.excess - held, 0)
            errors -= np.maximum(self.excess, 0)
            errors *= self.weights
            costs = errors @ stock.covers.T

        within = inside[..., None]
        self.taken ^= stock.bits.take(old, axis=0) * within
        others = np.bitwise_or.reduce(self.taken * within, axis=0)
        costs += (np.unpackbits(others.view(np.uint8), axis=1, count=70) * BARRED) @ stock.footprints

        left, right = row.take(before), row.take(after)
        price = self.lay_price
        flat, starts = costs.reshape(-1), each * costs.shape[1]
        flat[starts + left] -= price
        flat[starts + right] -= price
        costs[:, NOTHING] = -price
        costs -= self.dice.noise(costs.shape) * np.float32(T["heat"])
        new = costs.argmin(axis=1)

        np.copyto(row, new, where=inside)
        self.taken ^= stock.bits.take(new, axis=0) * within
        if stock is self.tables.crystals:
            self.excess += self.tables.kernels.take(new, axis=0) * held
        else:
            self.excess -= stock.covers.take(new, axis=0) * held

    def _retime(self, longer: int, shorter: int) -> None:
        if shorter != longer and self.dice.one(3):
            shorter = longer + 1 if longer + 1 < self.phases else longer
        lengths, grain = self.lengths, self.task.grain
        nudges = NUDGES[self.dice.one(len(NUDGES))] if grain == 1 else np.array([0, 1, -1, 2, -2], np.float32) * grain
        nudges = np.maximum(nudges, -lengths[longer, :, None])
        rate = self.rates[longer]
        if shorter != longer:
            rate = rate - self.rates[shorter]
            np.minimum(nudges, lengths[shorter, :, None], out=nudges)
        errors = nudges[..., None] * rate[:, None]
        errors += self.excess[:, None]
        np.maximum(errors, 0, out=errors)
        costs = np.einsum("bkc,bc->bk", errors, self.weights)
        costs -= self.dice.noise(costs.shape) * np.float32(T["lheat"])
        nudge = nudges[self.each, costs.argmin(axis=1)]
        lengths[longer] += nudge
        if shorter != longer:
            lengths[shorter] -= nudge
        self.excess += nudge[:, None] * rate

    def winners(self) -> Ints:
        places = self.places
        self.lays = ((places[:, 1:] != places[:, :-1]) & (places[:, 1:] != NOTHING)).sum(axis=(0, 1))
        return np.flatnonzero((self.excess.max(axis=1) <= 0) & (self.lays <= self.task.lays))

    def learn(self) -> None:
        self.weights *= np.where(self.excess > 0, np.float32(T["up"]), np.float32(T["down"]))
        np.clip(self.weights, self.base, self.base * np.float32(T["top"]), out=self.weights)
        over = self.lays - self.task.lays
        self.lay_price *= np.where(over > 0, T["lup"], np.where(over < 0, T["ldown"], 1))
        np.clip(self.lay_price, T["lmin"], 1e5, out=self.lay_price)
        if self.phases > 1 and self.sweeps % T["split"] == 0:
            self._recut()

    def _recut(self) -> None:
        places, lengths, each = self.places, self.lengths, self.each
        spare = lengths == 0
        spare[:-1] |= (places[:, 1:-2] == places[:, 2:-1]).all(axis=0)
        drop = (spare * (1 + self.dice.noise(spare.shape))).argmax(axis=0)
        able = spare[drop, each]
        moved = lengths[drop, each] * able
        lengths[np.minimum(drop + 1, self.phases - 1), each] += moved
        lengths[drop, each] -= moved
        cut = np.where(able, (lengths * (0.2 + self.dice.noise(spare.shape))).argmax(axis=0), drop)
        rows = self.rows[:-2]
        source = rows + ((rows >= drop) & (rows < cut)) - ((rows <= drop) & (rows > cut))
        half = np.where(cut > drop, cut - 1, np.where(cut < drop, cut + 1, cut))
        source = source * self.count + each
        self.lengths = lengths = lengths.take(source)
        grain = self.task.grain
        part = np.rint(lengths[cut, each] * self.dice.below(17, (self.count,)) / (16 * grain)) * grain * (half != cut)
        lengths[half, each] = np.where(half != cut, part, lengths[half, each])
        lengths[cut, each] -= part
        places[:, 1:-1] = places.reshape(len(places), -1).take(source + self.count, axis=1)
        self.taken[1:-1] = self.taken.reshape(-1, 2).take(source + self.count, axis=0)
        self.glow = self.glow.reshape(-1, self.open.shape[2]).take(source, axis=0)
        self.open = self.open.reshape(-1, self.open.shape[2]).take(source, axis=0)

    def schedule(self, board: int) -> Schedule:
        slots = self.tables.slots
        boards = (
            frozenset(piece for stock, place in zip(slots, row, strict=True) if (piece := stock.pieces[place]))
            for row in self.places[:, 1:-1, board].T.tolist()
        )
        return Schedule(tuple(boards), tuple(self.lengths[:, board].astype(int).tolist()))
