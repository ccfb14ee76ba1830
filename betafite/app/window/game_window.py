"""The main loop: it turns the window's events into calls on the app, and draws a frame only when one is needed."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyglet
from pyglet.display.base import Screen
from pyglet.event import EVENT_HANDLED
from pyglet.window import key, mouse

from betafite.app.app import App
from betafite.app.navigation import open_route
from betafite.app.pad.reader import PadEvent, PadReader
from betafite.app.platforms import HERE
from betafite.app.routes import OpenFiles, Route
from betafite.app.window.controllers import Controllers
from betafite.app.window.frame_timer import FrameTimer, put_off_full_collections
from betafite.app.window.icon import game_icon
from betafite.app.window.native import NativeWindow
from betafite.app.window.placement import opening
from betafite.app.window.placement_tracker import PlacementTracker
from betafite.saves import SaveStore
from betafite.saves.records import Settings
from render.gl.speed import measure_speed
from render.ui import Pointer

ICON_SIDE = 48
FIND_CONTROLLERS_AFTER_S = 0.3
"""So that the first frame, and a key that is pressed at once, do not wait for it."""


def _on_signals(handler: Callable[..., object]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handler)


def _icon() -> pyglet.image.ImageData:
    return pyglet.image.ImageData(ICON_SIDE, ICON_SIDE, "RGBA", game_icon(ICON_SIDE).tobytes(), -4 * ICON_SIDE)


def _open_in_file_manager(folder: Path) -> None:
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):  # A download puts its own libraries first, and they are not for other programs.
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    subprocess.Popen([HERE.file_manager, folder], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def window_with_opengl(settings: Settings, screen: Screen) -> tuple[NativeWindow, PlacementTracker]:
    """Raises whatever pyglet does on this system if there is no OpenGL 3.3."""
    monitor, place, size = opening(settings, screen.display.get_screens(), screen)
    config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore[abstract]
    window = NativeWindow(
        *size, "Betafite", resizable=True, visible=False, file_drops=True, config=config, screen=monitor
    )
    # On Windows an old driver gives whatever version it has, and the game would fail at some later call.
    if not (driver := window.context.get_info()).have_version(3, 3):
        raise pyglet.gl.ContextException(f"OpenGL {driver.get_version_string()}")
    # On macOS pyglet has just taken these, to end the process with nothing closed.
    _on_signals(signal.default_int_handler)
    return window, PlacementTracker(window, place, size, settings)


class GameWindow:
    """pyglet gives the mouse in framebuffer pixels on every system, so nothing here scales for HiDPI."""

    def __init__(self, saves: SaveStore, window: NativeWindow, placement: PlacementTracker) -> None:
        self.window, self._placement = window, placement
        self.window.set_icon(_icon())
        self.window.activate()
        measure_speed()
        put_off_full_collections()
        self.app = App(saves, self.window, open_route)
        self.app.file_manager = _open_in_file_manager
        self._timer = FrameTimer(pyglet.clock.get_default(), self._frame)
        self.window.before_event = self._timer.wake
        self.window.push_handlers(self)
        self._active, self._pointer_shown = True, True
        self._controllers = Controllers(
            partial(self.window.guard, self._on_pad_event), partial(self.window.guard, self._on_pad_lost)
        )
        self._has_drawn = False

    def run(self, first: Route) -> None:
        """Returns when the app is done. Raises what a handler raised, and `KeyboardInterrupt` after a signal."""
        try:
            self.app.open(first)
            _on_signals(self._interrupt)
            self._timer.start()
            pyglet.app.run(HERE.loop_interval_s)
            self.app.change_settings(**self._placement.as_settings())
            if self.window.failure:
                raise self.window.failure
        finally:
            _on_signals(signal.default_int_handler)
            self._timer.stop()
            self._controllers.stop()
            self._placement.stop()
            self.window.remove_handlers(self)
            self.app.close()
            self.window.close()

    def on_resize(self, width: int, height: int) -> None:
        self.app.resize(*self.window.get_framebuffer_size())
        self._placement.measure_soon()

    def on_scale(self, scale: float, dpi: int) -> None:
        self.on_resize(*self.window.get_size())

    def on_move(self, x: int, y: int) -> None:
        self._placement.measure_soon()

    def on_expose(self) -> None:
        self.app.refresh()

    def on_hide(self) -> None:
        self._placement.hidden = True
        self.app.let_go()

    def on_show(self) -> None:
        self._placement.hidden = False
        self.app.refresh()

    def on_activate(self) -> None:
        self._active = True

    def on_deactivate(self) -> None:
        self._active = False
        self.app.let_go()

    def on_close(self) -> bool:
        self.app.quit()
        return EVENT_HANDLED

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self.app.open(OpenFiles(tuple(map(Path, paths))))

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        self.app.key_press(symbol, modifiers)
        return EVENT_HANDLED  # Or else pyglet closes the window on Esc.

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        self.app.key_release(symbol)

    def on_text(self, text: str) -> None:
        if text.isprintable():
            self.app.text(text)

    def on_text_motion(self, motion: int) -> None:
        if motion == key.MOTION_BACKSPACE:
            self.app.text("\b")

    on_text_motion_select = on_text_motion

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.app.mouse_move(x, self.app.size[1] - y)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.app.mouse_press(Pointer(x, self.app.size[1] - y, button == mouse.LEFT))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.app.mouse_release(Pointer(x, self.app.size[1] - y, button == mouse.LEFT))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.app.mouse_wheel(scroll_y)

    def _on_pad_event(self, pad: PadReader, event: PadEvent) -> None:
        """A controller is heard whichever window has the focus. While another has, only its releases count."""
        if not self.app.done and (self._active or not event.begins):
            self._timer.wake()
            self.app.pad.take(pad, event)

    def _on_pad_lost(self, pad: PadReader) -> None:
        self._timer.wake()
        self.app.lose_pad(pad)

    def _interrupt(self, number: int, frame: object) -> None:
        """Notes a signal, as an exception could be lost in a ctypes callback. A second one raises at once."""
        self.window.failure = self.window.failure or KeyboardInterrupt()
        _on_signals(signal.default_int_handler)

    def _frame(self, dt: float) -> None:
        if not self.app.done:
            self.window.guard(self._advance, dt)
        if self.app.done or self.window.failure:
            pyglet.app.exit()

    def _advance(self, dt: float) -> None:
        self.window.poll()
        self._controllers.poll()
        if self.window.fullscreen != self.app.settings.fullscreen:
            self._switch_full_screen()
        if self._pointer_shown != (self.app.pad.in_use is None):
            self._pointer_shown = not self._pointer_shown
            self.window.set_mouse_visible(self._pointer_shown)
        if self.app.advance(dt) and not self._placement.hidden:
            self._timer.wake()
            self.app.draw()
            self.window.flip()  # type: ignore[no-untyped-call]
            if not self._has_drawn:
                self._has_drawn = True
                pyglet.clock.schedule_once(self._controllers.start, FIND_CONTROLLERS_AFTER_S)

    def _switch_full_screen(self) -> None:
        self._placement.switch_full_screen()
        self.window.set_icon(_icon())
        self.window.activate()
        self._active = True  # X11 makes a new window, and pyglet may throw away the event that says it has the focus.
        self.app.let_go()
        self.on_resize(*self.window.get_size())
