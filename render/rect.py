"""A rectangle of framebuffer pixels. All of `render` counts from the top left, with y going down.

A screen's build makes thousands. So these methods compare where they could call `min` or `max`, and make their results
with `_new`, which skips the constructor that `NamedTuple` writes in Python. That halves their time.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import floor
from typing import NamedTuple

_new = tuple.__new__


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return _new(cls, (x - width / 2, y - height / 2, width, height))

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def size(self) -> tuple[int, int]:
        return int(self.width), int(self.height)

    @property
    def corners(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom, as OpenGL takes them."""
        x, y, width, height = self
        return int(x), int(y), int(x + width), int(y + height)

    @property
    def area(self) -> float:
        return self.width * self.height

    def meets(self, other: Sequence[float]) -> bool:
        (x, y, width, height), (left, top, across, down) = self, other
        return left - width < x < left + across and top - height < y < top + down

    def holds(self, x: float, y: float) -> bool:
        left, top, width, height = self
        return left <= x < left + width and top <= y < top + height

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        width, height = self.width - 2 * across, self.height - 2 * down
        return _new(Rect, (self.x + across, self.y + down, width if width > 0 else 0, height if height > 0 else 0))

    def overlap(self, other: "Rect") -> "Rect":
        (x, y, width, height), (left, top, across, down) = self, other
        if left <= x and top <= y and x + width <= left + across and y + height <= top + down and width > 0 < height:
            return self
        right, bottom = min(x + width, left + across), min(y + height, top + down)
        x, y = max(x, left), max(y, top)
        return Rect(x, y, max(0, right - x), max(0, bottom - y))

    def union(self, other: "Rect") -> "Rect":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    @lru_cache(maxsize=4096)  # noqa: B019
    def whole(self) -> "Rect":
        """Snapped to pixels, so that neighbours still meet. Halves go up, as `round` would lose a thin line."""
        x, y, width, height = self
        left, top = floor(x + 0.5), floor(y + 0.5)
        return Rect(left, top, floor(x + width + 0.5) - left, floor(y + height + 0.5) - top)

    def cut_top(self, size: float) -> tuple["Rect", "Rect"]:
        """The part cut off, and the rest. The other three sides work the same way."""
        x, y, width, height = self
        size = height if height < size else size
        return _new(Rect, (x, y, width, size)), _new(Rect, (x, y + size, width, height - size))

    def cut_bottom(self, size: float) -> tuple["Rect", "Rect"]:
        rest, part = self.cut_top(self.height - size if size < self.height else 0)
        return part, rest

    def cut_left(self, size: float) -> tuple["Rect", "Rect"]:
        x, y, width, height = self
        size = width if width < size else size
        return _new(Rect, (x, y, size, height)), _new(Rect, (x + size, y, width - size, height))

    def cut_right(self, size: float) -> tuple["Rect", "Rect"]:
        rest, part = self.cut_left(self.width - size if size < self.width else 0)
        return part, rest

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        width = max(0, self.width - gap * (count - 1)) / count
        return [_new(Rect, (self.x + index * (width + gap), self.y, width, self.height)) for index in range(count)]
