"""Where the window opens, and how large. All is in the desktop's units, with y downward."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from betafite.saves.records import Settings

if TYPE_CHECKING:
    from pyglet.display.base import Screen as Monitor

SMALLEST_START = (640, 400)
USUAL_SCREEN = (1920, 1080)
GRIP = 100
"""How much of a window must be on a monitor, across and down from its top, for the player to get hold of it."""

Pair = tuple[int, int]


def monitor_under(place: Pair, size: Pair, monitors: Sequence[Monitor]) -> Monitor | None:
    """The one that shows the most of a window, if any shows it at all."""

    def area(monitor: Monitor) -> int:
        across, down = _overlap(place, size, monitor)
        return across * down

    return max(filter(area, monitors), key=area, default=None)


def opening(settings: Settings, monitors: Sequence[Monitor], main: Monitor) -> tuple[Monitor, Pair | None, Pair]:
    """The monitor, the place and the size. With no place the system chooses one."""
    place, size = settings.window_place, settings.window_size
    monitor = (monitor_under(place, size, monitors) if place else None) or main
    if place is None and size == Settings().window_size:
        scale = max(1.0, min(monitor.width / USUAL_SCREEN[0], monitor.height / USUAL_SCREEN[1]))
        size = round(size[0] * scale), round(size[1] * scale)
    size = min(max(size[0], SMALLEST_START[0]), monitor.width), min(max(size[1], SMALLEST_START[1]), monitor.height)
    if place and not any(place[1] >= each.y and min(_overlap(place, size, each)) >= GRIP for each in monitors):
        place = centred(size, monitor)
    return monitor, place, size


def centred(size: Pair, monitor: Monitor) -> Pair:
    return monitor.x + max(0, monitor.width - size[0]) // 2, monitor.y + max(0, monitor.height - size[1]) // 2


def _overlap(place: Pair, size: Pair, monitor: Monitor) -> Pair:
    across = min(place[0] + size[0], monitor.x + monitor.width) - max(place[0], monitor.x)
    down = min(place[1] + size[1], monitor.y + monitor.height) - max(place[1], monitor.y)
    return max(0, across), max(0, down)
