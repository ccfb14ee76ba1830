"""Finds a place for something that floats over a screen."""

from collections.abc import Sequence
from heapq import heappop, heappush
from math import dist

from render.rect import Rect


def kept_inside(rect: Rect, bounds: Rect) -> Rect:
    x = max(bounds.x, min(rect.x, bounds.right - rect.width))
    return rect._replace(x=x, y=max(bounds.y, min(rect.y, bounds.bottom - rect.height)))


def clear_place(wanted: Rect, bounds: Rect, obstacles: Sequence[Rect], gap: float) -> Rect | None:
    """A place near `wanted` that meets no obstacle. From each that it meets, it tries the four sides, nearest first."""
    if wanted.width > bounds.width or wanted.height > bounds.height:
        return None
    first = kept_inside(wanted, bounds)
    queue, seen = [(0.0, first)], {first}
    while queue:
        rect = heappop(queue)[1]
        hit = next(filter(rect.meets, obstacles), None)
        if hit is None:
            return rect
        beside = [rect._replace(x=x) for x in (hit.x - gap - rect.width, hit.right + gap)]
        beside += [rect._replace(y=y) for y in (hit.y - gap - rect.height, hit.bottom + gap)]
        for moved in {kept_inside(each, bounds) for each in beside} - seen:
            seen.add(moved)
            heappush(queue, (dist(moved.centre, wanted.centre), moved))
    return None
