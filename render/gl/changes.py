"""Finds what must be drawn again, given what was drawn last and what is wanted now."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from render.rect import Rect

Item = TypeVar("Item", bound=Hashable)
FEW = 40
"""With more changes than this, it is worth asking whether the items have only moved along."""


def changed_items(before: Sequence[Item], after: Sequence[Item]) -> list[Item]:
    """Those that came, went, or changed places with another."""
    if len(before) == len(after):  # As in most frames. To compare layers is far quicker than to hash them.
        changed = [item for was, now in zip(before, after, strict=True) if was != now for item in (was, now)]
        if len(changed) <= FEW:
            return changed
    old, new = set(before), set(after)
    old_order, new_order = [each for each in before if each in new], [each for each in after if each in old]
    if len(old_order) != len(new_order):
        return [*before, *after]
    return [*(old ^ new), *(was for was, now in zip(old_order, new_order, strict=True) if was != now)]


def disjoint(rects: Iterable[Rect]) -> list[Rect]:
    """Rectangles that hold all of these and don't overlap."""
    found: list[Rect] = []
    for rect in (each for each in rects if each.area):
        while touched := next(filter(rect.meets, found), None):
            found.remove(touched)
            rect = rect.union(touched)
        found.append(rect)
    return found
