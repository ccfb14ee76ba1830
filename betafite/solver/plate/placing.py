"""The moves that change where pieces lie."""

from enum import Flag

import numpy as np
from numpy.typing import NDArray

from betafite.solver.plate.boards import Boards, errors_of
from betafite.solver.plate.tables import NOTHING, STRENGTHS, Stock
from betafite.solver.plate.task import Floats, Ints
from components.tables import CELLS

HEAT = 700
BARRED = np.float32(2**40)
GREATEST_RELIEF = 2**21
"""Keeps a frisket's sum exact. A crystal's sum can be inexact only where it is far too dear to be chosen."""


class Span(Flag):
    """How far a move reaches from its phase, through the phases in which the piece lies as it does there."""

    PHASE = 0
    EARLIER = 1
    LATER = 2
    WHOLE = 3


def replace(boards: Boards, slot: int, row: int, span: Span, totals: Floats) -> None:
    """Takes one slot's piece off for a span of phases, and draws its place anew from the price of every placement.

    For a crystal, `totals` run over the open time of each column, and for a frisket over its unmasked exposure.
    """
    tables, count, places = boards.tables, boards.count, boards.places[slot]
    stock, old = tables.slots[slot], places[row].copy()
    differs = places != old
    differs[0] = differs[-1] = True
    before = row - differs[row::-1].argmax(axis=0) if Span.EARLIER in span else row - 1
    after = row + differs[row:].argmax(axis=0) if Span.LATER in span else row + 1
    inside = (boards.rows > before) & (boards.rows < after)
    before, after = before * count + boards.each, after * count + boards.each
    held = totals.take(after - count, axis=0) - totals.take(before, axis=0)

    shines = stock is tables.crystals
    effects, held = (tables.kernels, held) if shines else (stock.covers, -held)
    boards.excess -= effects.take(old, axis=0) * held
    costs = _crystal_costs(boards, held) if shines else _frisket_costs(boards, stock, held)

    within, lifted = inside[..., None], stock.bits.take(old, axis=0)
    others = np.bitwise_or.reduce(boards.taken * within, axis=0) ^ lifted
    costs += (np.unpackbits(others.view(np.uint8), axis=1, count=CELLS) * BARRED) @ stock.footprints

    # A lay is saved by lying as the piece does just before, or just after, or by staying in the tray.
    costs[boards.each, places.take(before)] -= boards.lay_price
    costs[boards.each, places.take(after)] -= boards.lay_price
    costs[:, NOTHING] = -boards.lay_price
    costs -= boards.dice.noise(costs.shape) * HEAT
    new = costs.argmin(axis=1)

    np.copyto(places, new, where=inside)
    boards.taken ^= (lifted ^ stock.bits.take(new, axis=0)) * within
    boards.excess += effects.take(new, axis=0) * held


def _crystal_costs(boards: Boards, held: Floats) -> Floats:
    errors = errors_of(held * STRENGTHS[:, None, None] + boards.excess)
    rises = errors[1:] - errors[0]
    rises *= boards.weights
    costs: Floats = (rises @ boards.tables.reach).sum(axis=0)
    return costs


def _frisket_costs(boards: Boards, stock: Stock, held: Floats) -> Floats:
    rises = errors_of(boards.excess + held) - errors_of(boards.excess.copy())
    rises *= boards.weights
    costs: Floats = np.maximum(rises, -GREATEST_RELIEF, out=rises) @ stock.covers.T
    return costs


def exchange(boards: Boards, stock: Stock) -> None:
    """Two like pieces swap the rest of their work wherever both are free, which lets either take on the other's."""
    slots, dice = stock.slots, boards.dice
    first = dice.one(len(slots))
    one, other = boards.places[slots[first]], boards.places[slots[first - 1 - dice.one(len(slots) - 1)]]

    def stays(was: Ints, now: Ints) -> NDArray[np.bool_]:
        same: NDArray[np.bool_] = (was[:-1] == now[1:]) & (now[1:] != NOTHING)
        return same

    free = ~(stays(one, one) | stays(other, other))
    swaps = stays(one, other) | stays(other, one) | (free & (dice.noise(free.shape) > 1))
    swapped = np.logical_xor.accumulate(swaps, axis=0)
    one[1:], other[1:] = np.where(swapped, other[1:], one[1:]), np.where(swapped, one[1:], other[1:])
