"""The moves of the local search. Each is made on every schedule of a population at once."""

from typing import NamedTuple

import numpy as np

from betafite.solver.plate.cost_tables import NOTHING, Placements
from betafite.solver.plate.problem import Bools, Floats, Ints
from betafite.solver.plate.schedule_batch import Population
from components.tables import CELLS

PLACING_NOISE, TIMING_NOISE = 700, 300
"""The scale of the noise that is added to costs, like the temperature in annealing."""
GREATEST_SAVING = 2**21
"""Keeps a frisket's sum exact. A mineral's sum can be inexact only where it costs far too much to be chosen."""
FINE_NUDGES = np.array([[0, 1, -1, 3, -3, 9, -9], [0, 2, -2, 6, -6, 20, -20], [0, 4, -4, 13, -13, 40, -40]], np.float32)
COARSE_NUDGES = np.array([[0, 1, -1, 2, -2]], np.float32)


class Span(NamedTuple):
    """Whether a move reaches on from its phase, through the phases in which the piece lies as it does there."""

    earlier: bool
    later: bool


def move_piece(population: Population, slot: int, row: int, span: Span, totals: Floats) -> None:
    """Takes one slot's piece off for a span of phases, and puts it on the placement that costs least, with noise.

    For a mineral, `totals` run over the open time of each column, and for a frisket over the light that it would stop.
    """
    size, places = population.size, population.places[slot]
    placements, old = population.tables.slots[slot], places[row].copy()
    differs = places != old
    differs[0] = differs[-1] = True
    before = row - differs[row::-1].argmax(axis=0) if span.earlier else row - 1
    after = row + differs[row:].argmax(axis=0) if span.later else row + 1
    inside = (population.rows > before) & (population.rows < after)
    before, after = before * size + population.members, after * size + population.members
    last = after - size
    # Each of the population's sums takes the part of the span that it counts.
    firsts = np.minimum(np.maximum(population.firsts, before), last) if population.problem.bleaches else before[None]
    held = totals.take(last, axis=0) - totals.take(firsts, axis=0)

    population.sums -= placements.effects.take(old, axis=0) * held
    costs = (_mineral_costs if placements.is_mineral else _frisket_costs)(population, placements, held)

    within, lifted = inside[..., None].astype(np.uint64), placements.bits.take(old, axis=0)
    others = np.bitwise_or.reduce(population.taken * within, axis=0) ^ lifted
    costs += np.unpackbits(others.view(np.uint8), axis=1, count=CELLS).astype(np.float32) @ placements.overlaps

    # A lay is saved by lying as the piece does just before, or just after, or by staying in the tray.
    flat, starts = costs.reshape(-1), population.members * costs.shape[1]
    flat[starts + places.take(before)] -= population.lay_price
    flat[starts + places.take(after)] -= population.lay_price
    costs[:, NOTHING] = -population.lay_price
    costs -= population.rng.noise(costs.shape) * PLACING_NOISE
    new = costs.argmin(axis=1)

    np.copyto(places, new, where=inside)
    population.taken ^= (lifted ^ placements.bits.take(new, axis=0)) * within
    population.sums += placements.effects.take(new, axis=0) * held


def _mineral_costs(population: Population, placements: Placements, held: Floats) -> Floats:
    sums = held * placements.strengths
    sums += population.sums
    errors = population.errors(sums)
    rises = errors[1:] - errors[0]
    rises *= population.weights
    costs: Floats = np.add.reduce(rises @ placements.reach)
    return costs


def _frisket_costs(population: Population, placements: Placements, held: Floats) -> Floats:
    rises = population.errors(population.sums + held) - population.errors(population.sums)
    rises *= population.weights
    costs: Floats = np.maximum(rises, -GREATEST_SAVING, out=rises) @ placements.effects.T
    return costs


def swap_pieces(population: Population, placements: Placements) -> None:
    """Two like pieces swap their later placements wherever that costs no lay, so either can take the other's over."""
    slots, rng = placements.slots, population.rng
    first = rng.one(len(slots))
    one, other = population.places[slots[first]], population.places[slots[first - 1 - rng.one(len(slots) - 1)]]

    def stays(was: Ints, now: Ints) -> Bools:
        return np.asarray((was[:-1] == now[1:]) & (now[1:] != NOTHING))

    free = ~(stays(one, one) | stays(other, other))
    swaps = stays(one, other) | stays(other, one) | (free & (rng.noise(free.shape) > 1))
    swapped = np.logical_xor.accumulate(swaps, axis=0)
    one[1:], other[1:] = np.where(swapped, other[1:], one[1:]), np.where(swapped, one[1:], other[1:])


def change_length(population: Population, rates: Floats) -> None:
    """Gives one phase the best of some nearby lengths, with noise. Mostly another phase makes up the difference."""
    rng, lengths, time_unit = population.rng, population.lengths, population.problem.time_unit
    phase = rng.one(population.phases)
    other = min(phase + 1, population.phases - 1) if rng.one(2) else rng.one(population.phases) if rng.one(2) else phase
    choices = FINE_NUDGES if time_unit == 1 else COARSE_NUDGES * time_unit
    nudges = np.maximum(choices[rng.one(len(choices))], -lengths[phase, :, None])
    rate = rates[phase] * population.counted[phase]
    if other != phase:
        rate = rate - rates[other] * population.counted[other]
        np.minimum(nudges, lengths[other, :, None], out=nudges)

    errors = population.errors(nudges.T[:, None, :, None] * rate + population.sums)
    costs = np.vecdot(errors.astype(np.float64), population.weights.astype(np.float64))
    costs -= rng.noise(costs.shape) * TIMING_NOISE
    nudge = nudges[population.members, costs.argmin(axis=0)]

    lengths[phase] += nudge
    if other != phase:
        lengths[other] -= nudge
    population.sums += nudge[:, None] * rate


def split_phase(population: Population) -> None:
    """Drops a phase that is empty or like the next, and cuts another in two instead. No exposure changes."""
    places, lengths, members, rng = population.places, population.lengths, population.members, population.rng
    spare = lengths == 0
    spare[:-1] |= (places[:, 1:-2] == places[:, 2:-1]).all(axis=0)
    freed = (spare * (1 + rng.noise(spare.shape))).argmax(axis=0)
    able = spare[freed, members]
    given = lengths[freed, members] * able
    lengths[np.minimum(freed + 1, population.phases - 1), members] += given
    lengths[freed, members] -= given

    # The phases between the two move up by one, so that the phase to be cut stands twice.
    cut = np.where(able, (lengths * (1 + 4 * rng.noise(spare.shape))).argmax(axis=0), freed)
    twin, rows = cut + np.sign(freed - cut), population.rows[:-2]
    source = (rows + ((rows >= freed) & (rows < cut)) - ((rows <= freed) & (rows > cut))) * population.size + members
    places[:, 1:-1] = places.reshape(len(places), -1).take(source + population.size, axis=1)
    population.taken[1:-1] = population.taken.reshape(-1, 2).take(source + population.size, axis=0)
    population.open = population.open.reshape(source.size, -1).take(source, axis=0)
    population.lengths = lengths = lengths.take(source)

    whole, time_unit = lengths[cut, members].astype(np.int64), population.problem.time_unit
    part = whole * rng.below(17, whole.shape) // (16 * time_unit) * time_unit * (twin != cut)
    lengths[twin, members] = part
    lengths[cut, members] = whole - part
    if population.problem.bleaches:
        population.recompute(population.light())
