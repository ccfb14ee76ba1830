"""Boxes of whole pixels, and the few that cover whatever changed between two frames."""

from collections.abc import Iterable
from typing import NamedTuple


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    @property
    def area(self) -> int:
        return max(0, self.right - self.left) * max(0, self.bottom - self.top)

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


def cover(boxes: Iterable[Box]) -> list[Box]:
    """Boxes that hold all of these and don't overlap."""
    found: list[Box] = []
    for box in boxes:
        while touched := next((other for other in found if other.meets(box)), None):
            found.remove(touched)
            box = box.joined(touched)
        if box.area:
            found.append(box)
    return found
