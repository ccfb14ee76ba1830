"""A dual simplex method for branch and bound: rows may be added at any time, and a branch goes on from a copy.

It minimises `cost @ point` subject to `row @ point >= limit` for each row. The arithmetic is in floats, but nothing is
concluded from it directly. It only proposes weights for the rows, and any weights above 0 give a true inequality.
"""

from copy import deepcopy
from typing import Self

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.float64]

TOLERANCE, LEAST_PIVOT, NOISE = 1e-6, 1e-8, 1e-13
MOST_PIVOTS = 200
"""For one batch of rows. Stopping early loses strength and nothing else."""
MARGIN = 1e-9
"""A share of the terms of a sum, which is far more than its error."""


class Simplex:
    """A vertex: as many tight rows as there are variables. It starts where all are 0, so no cost may be below 0."""

    def __init__(self, cost: Reals, ranges: Reals) -> None:
        self.point = np.zeros(len(cost))
        self._cost, self._ranges, self._weights = cost, ranges, cost.copy()
        self._rows, self._limits, self._inverse = np.eye(len(cost)), np.zeros(len(cost)), np.eye(len(cost))

    def copy(self) -> Self:
        return deepcopy(self)

    def broken(self, rows: Reals, limits: Reals) -> tuple[Reals, Reals]:
        """The rows that the point does not meet, scaled so that their shortfalls can be compared."""
        short = np.flatnonzero(limits - rows @ self.point > TOLERANCE * (1 + abs(limits)))
        norms = np.maximum(np.linalg.norm(rows[short] * self._ranges, axis=1), 1)
        return rows[short] / norms[:, None], limits[short] / norms

    def solve(self, rows: Reals, limits: Reals, low: Reals, high: Reals, most_cost: float) -> bool:
        """Moves until these rows and bounds are met. False is a proof that no point meets them within the cost."""
        size, point, inverse, weights = len(low), self.point, self._inverse, self._weights
        columns = rows.T.copy()
        for _ in range(MOST_PIVOTS):
            short = np.concatenate([low - point, point - high, limits - _sparse_product(point, columns)])
            scaled = short.copy()
            scaled[: 2 * size].reshape(2, -1)[:] /= self._ranges
            if scaled[worst := scaled.argmax()] < TOLERANCE / 100 or self._cost @ point > most_cost + TOLERANCE:
                break
            if worst >= 2 * size:
                row, limit = rows[worst - 2 * size], limits[worst - 2 * size]
            else:
                row, limit = np.zeros(size), low[worst] if worst < size else -high[worst - size]
                row[worst % size] = 1 if worst < size else -1
            parts = _sparse_product(row, inverse)
            if not len(leaving := (parts > LEAST_PIVOT).nonzero()[0]):
                return not self._slack(-row, -limit, -parts, low, high)[0] < 0
            # Among near ties the largest pivot is the steadiest.
            out = leaving[((weights[leaving] + LEAST_PIVOT) / parts[leaving]).argmin()]
            step, direction = max(0, weights[out]) / parts[out], inverse[:, out] / parts[out]
            moved = (abs(direction) > NOISE).nonzero()[0]
            inverse[moved] -= direction[moved, None] * parts
            point += direction * short[worst]
            weights -= step * parts
            inverse[:, out], weights[out], self._rows[out], self._limits[out] = direction, step, row, limit
        return self._narrow(low, high, most_cost)

    def _narrow(self, low: Reals, high: Reals, most_cost: float) -> bool:
        """Narrows the bounds, in place, to the whole numbers that the cost allows. False if there are none."""
        slack, prices = self._slack(self._cost, most_cost, self._weights, low, high)
        if slack < 0:
            return False
        reach = np.floor(slack / np.maximum(abs(prices), 1e-30))
        np.fmin(high, low + reach, out=high, where=prices > 0)
        np.fmax(low, high - reach, out=low, where=prices < 0)
        return True

    def _slack(self, row: Reals, limit: float, weights: Reals, low: Reals, high: Reals) -> tuple[float, Reals]:
        """Takes the weighted rows from `row @ point <= limit`. Returns the most that is left to spare, and the row."""
        weights = weights.clip(min=0)
        prices = row - weights @ self._rows
        terms = 1 + abs(limit) + abs(row) @ high + weights @ (abs(self._limits) + abs(self._rows) @ high)
        return limit - weights @ self._limits - np.minimum(prices * low, prices * high).sum() + MARGIN * terms, prices


def _sparse_product(vector: Reals, matrix: Reals) -> Reals:
    """`vector @ matrix`, for a vector that is mostly 0."""
    used = (abs(vector) > NOISE).nonzero()[0]
    product: Reals = vector[used] @ matrix[used]
    return product
