"""A rectangle of framebuffer pixels. All of `render` counts from the top left, with y going down."""

from math import floor
from typing import NamedTuple


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls(x - width / 2, y - height / 2, width, height)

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

    def meets(self, other: "Rect") -> bool:
        (x, y, width, height), (left, top, across, down) = self, other
        return left - width < x < left + across and top - height < y < top + down

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, max(0, self.width - 2 * across), max(0, self.height - 2 * down))

    def overlap(self, other: "Rect") -> "Rect":
        (x, y, width, height), (left, top, across, down) = self, other
        right, bottom = min(x + width, left + across), min(y + height, top + down)
        x, y = max(x, left), max(y, top)
        return Rect(x, y, max(0, right - x), max(0, bottom - y))

    def union(self, other: "Rect") -> "Rect":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def whole(self) -> "Rect":
        """Snapped to pixels, so that neighbours still meet. Halves go up, as `round` would lose a thin line."""
        x, y, width, height = self
        left, top = floor(x + 0.5), floor(y + 0.5)
        return Rect(left, top, floor(x + width + 0.5) - left, floor(y + height + 0.5) - top)

    def cut_top(self, size: float) -> tuple["Rect", "Rect"]:
        """The part cut off, and the rest. The other three sides work the same way."""
        size = min(size, self.height)
        return Rect(self.x, self.y, self.width, size), Rect(self.x, self.y + size, self.width, self.height - size)

    def cut_bottom(self, size: float) -> tuple["Rect", "Rect"]:
        rest, part = self.cut_top(max(0, self.height - size))
        return part, rest

    def cut_left(self, size: float) -> tuple["Rect", "Rect"]:
        size = min(size, self.width)
        return Rect(self.x, self.y, size, self.height), Rect(self.x + size, self.y, self.width - size, self.height)

    def cut_right(self, size: float) -> tuple["Rect", "Rect"]:
        rest, part = self.cut_left(max(0, self.width - size))
        return part, rest

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        width = max(0, self.width - gap * (count - 1)) / count
        return [Rect(self.x + index * (width + gap), self.y, width, self.height) for index in range(count)]
