"""Opens each controller that pyglet finds, now or later. No fault of a device or of the system's stops the game."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pyglet

from betafite.app.pad.reader import PadEvent, PadReader

if TYPE_CHECKING:
    from pyglet.input import Controller, ControllerManager

DEVICES = Path("/dev/input")


def system_manager() -> "ControllerManager":
    from pyglet.input import ControllerManager  # This starts threads on Windows, and loads IOKit on macOS.

    manager = ControllerManager()
    # Linux removes this folder with the last device, and pyglet's own listing would then raise in the main loop.
    manager._get_device_names = lambda: {path.name for path in DEVICES.glob("event*")}  # type: ignore[attr-defined]
    return manager


class Controllers:
    """`on_connect` and `on_disconnect` are pyglet's handlers."""

    def __init__(self, send: Callable[[PadReader, PadEvent], object], lose: Callable[[PadReader], object]) -> None:
        self._send, self._lose = send, lose
        self._manager: ControllerManager | None = None
        self._readers: dict[Controller, PadReader] = {}

    def start(self, dt: float = 0) -> None:
        # With no /dev/input it is an OSError, but each system and each odd device has an exception of its own.
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            self._manager = system_manager()
            self._manager.push_handlers(self)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)

    def stop(self) -> None:
        pyglet.clock.unschedule(self.start)
        pyglet.clock.unschedule(self._close)
        if self._manager:
            self._manager.remove_handlers(self)
        for controller, reader in self._readers.items():
            controller.remove_handlers(reader)
            with suppress(Exception):
                controller.close()
        self._readers.clear()

    def poll(self) -> None:
        """pyglet closes a device that it can no longer read, and may say nothing."""
        for controller in [each for each in self._readers if not each.device.is_open]:
            self.on_disconnect(controller)

    def on_connect(self, controller: "Controller") -> None:
        if controller in self._readers:
            return
        with suppress(Exception):
            if not controller.device.is_open:
                controller.device.open()  # `Controller.open` also sets up rumble, which some devices refuse.
            self._readers[controller] = PadReader(controller, self._send)

    def on_disconnect(self, controller: "Controller") -> None:
        if reader := self._readers.pop(controller, None):
            controller.remove_handlers(reader)
            self._lose(reader)
            # On Linux pyglet may be about to read it, in this same step of the loop, and fails if it is closed.
            pyglet.clock.schedule_once(self._close, 0, controller)

    def _close(self, dt: float, controller: "Controller") -> None:
        if controller not in self._readers:  # Windows hands out the same object when it comes back.
            with suppress(Exception):
                controller.close()
