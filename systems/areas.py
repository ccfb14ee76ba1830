"""The cells that a unit could move over. No others matter to its paths, so caches are told only of these."""

from collections.abc import Mapping
from functools import lru_cache

from components.data import Data
from components.machine import Place
from systems.geometry import BIT, Mask, Ways, mask_of, paths

Paths = Mapping[tuple[int, int], tuple[Place, ...]]


class Area(Data, eq=False):
    ways: Ways
    start: Place
    stride: int
    cells: tuple[Place, ...]
    """Those that a path could touch, other than `start`."""
    mask: Mask

    def paths(self, filled: Mask, halts: Mask = 0) -> dict[Place, tuple[Place, ...]]:
        return paths(self.start, self.stride, self.ways, self._among(filled), self._among(halts))

    def _among(self, mask: Mask) -> set[Place]:
        return {cell for cell in self.cells if BIT[cell] & mask} if mask else set()


@lru_cache(maxsize=1 << 14)
def area_of(ways: Ways, start: Place, stride: int) -> Area:
    _, *cells = paths(start, stride, ways, ())
    return Area(ways, start, stride, tuple(cells), mask_of(cells))


@lru_cache(maxsize=1 << 12)
def walks(area: Area, filled: Mask) -> Paths:
    """The paths that lead away from the start, by the cell at which each ends."""
    return {path[-1]: path for path in area.paths(filled).values() if len(path) > 1}
