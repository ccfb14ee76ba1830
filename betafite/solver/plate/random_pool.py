"""Random numbers that are the same on every machine, and cheap enough to draw for every move."""

import random
from functools import cache
from math import prod

import numpy as np

from betafite.solver.plate.problem import Floats, Ints

POOL = 1 << 16


@cache
def _pools() -> tuple[Ints, Floats]:
    """Uniform integers, and exponential noise. Machines differ in `log`, so that is read off the floats' exponents."""
    raw = np.random.PCG64(0).random_raw(POOL)
    mantissa, exponent = np.frexp((raw >> 40).astype(np.float32) + 1)
    return (raw & 0xFFFFFF).astype(np.intp), (26 - exponent - 2 * mantissa).astype(np.float32)


class RandomPool:
    """Each array is a slice of one fixed pool of numbers. The seed decides where the slices start."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random
        self._integers, self._noise = _pools()

    def one(self, limit: int) -> int:
        return int(self._random() * limit)

    def below(self, limit: int, shape: tuple[int, ...]) -> Ints:
        return self._integers[self._window(shape)].reshape(shape) % limit

    def noise(self, shape: tuple[int, ...]) -> Floats:
        """Numbers from 0 up, of which half are above 1, a quarter above 2, and so on."""
        return self._noise[self._window(shape)].reshape(shape)

    def _window(self, shape: tuple[int, ...]) -> slice:
        start = self.one(POOL - (size := prod(shape)))
        return slice(start, start + size)
