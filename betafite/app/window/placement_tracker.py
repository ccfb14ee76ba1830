"""Follows the window's place and size, so that they come back after full screen, and when the game is next opened."""

from typing import Any

import pyglet
from pyglet.display.base import Screen as Monitor

from betafite.app.window.native import NativeWindow
from betafite.app.window.placement import Pair, centred, monitor_under
from betafite.saves.records import Settings

SETTLE_S = 0.2
"""A window is measured once it has been still this long, as it may move before the system calls it maximised."""


class PlacementTracker:
    def __init__(self, window: NativeWindow, place: Pair | None, size: Pair, settings: Settings) -> None:
        """Shows the window, as it was left."""
        if place:
            window.set_location(*place)
        window.set_visible()
        self._window, self._place, self._size = window, place or window.get_location(), size
        self._maximised, self.hidden = settings.maximised, False
        if settings.fullscreen:
            window.set_fullscreen(True)
        elif self._maximised:
            window.maximize()

    def switch_full_screen(self) -> None:
        window = self._window
        if window.fullscreen:
            window.set_fullscreen(False, width=self._size[0], height=self._size[1])
            window.set_location(*self._place)
            if self._maximised:
                window.maximize()
        else:
            self._measure()
            window.set_fullscreen(True, self._follow_to_monitor())

    def measure_soon(self) -> None:
        self.stop()
        pyglet.clock.schedule_once(self._measure, SETTLE_S)

    def stop(self) -> None:
        pyglet.clock.unschedule(self._measure)

    def as_settings(self) -> dict[str, Any]:
        self._measure()
        self._follow_to_monitor()
        return {"window_size": self._size, "window_place": self._place, "maximised": self._maximised}

    def _measure(self, dt: float = 0) -> None:
        """Notes the place and size that the window has when it is neither maximised nor in full screen."""
        if not self._window.fullscreen and not self.hidden:
            self._maximised = self._window.maximised
            if not self._maximised:
                self._place, self._size = self._window.get_location(), self._window.size_on_desktop

    def _follow_to_monitor(self) -> Monitor | None:
        """The one that the window is on. The noted place follows it, as a maximised window can be sent to another."""
        monitors = self._window.display.get_screens()
        monitor = monitor_under(self._window.get_location(), self._window.size_on_desktop, monitors)
        if monitor and not self.hidden and monitor is not monitor_under(self._place, self._size, monitors):
            self._place = centred(self._size, monitor)
        return monitor
