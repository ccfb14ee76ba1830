"""The window on macOS."""

import sys
from ctypes import c_bool, c_int32, c_uint16
from typing import Any

import pyglet
from pyglet.app.cocoa import _AppDelegate_Implementation
from pyglet.libs.darwin import cocoapy
from pyglet.window import key
from pyglet.window.cocoa import CocoaWindow, NSApplication

from betafite.app.window.native.base import GuardedWindow

assert sys.platform == "darwin"

TERMINATE_CANCEL = COMBINED_SESSION = 0
_is_down = cocoapy.quartz.CGEventSourceKeyState
_is_down.restype, _is_down.argtypes = c_bool, [c_int32, c_uint16]


@_AppDelegate_Implementation._AppDelegate.method(cocoapy.NSUIntegerEncoding + b"@")
def applicationShouldTerminate_(delegate: object, sender: object) -> int:
    """Cmd+Q, the menu and the Dock ask as the close button does. Cocoa would end the process on the spot."""
    for window in list(pyglet.app.windows):
        window.dispatch_event("on_close")
    return TERMINATE_CANCEL


class CocoaGameWindow(GuardedWindow, CocoaWindow):
    _command_held = False

    @property
    def maximised(self) -> bool:
        return bool(self._nswindow.isZoomed())

    def dispatch_event(self, *arguments: Any) -> None:
        if arguments[0] not in ("on_key_press", "on_key_release"):
            super().dispatch_event(*arguments)
            return
        # pyglet has dropped the repeats, but gives None for a key that types no ASCII.
        kind, symbol, modifiers = arguments
        scancode = NSApplication.sharedApplication().currentEvent().keyCode() + 1
        self._command_held = bool(modifiers & key.MOD_COMMAND)
        if kind == "on_key_press":
            symbol = self.keys_down[scancode] = symbol or key.user_key(scancode)
        else:
            symbol = self.keys_down.pop(scancode, symbol)
        super().dispatch_event(kind, symbol, modifiers)

    def poll(self) -> None:
        """Cocoa sends no release while Cmd is held, so a tap of Cmd+Z would go on repeating."""
        for scancode in list(self.keys_down) if self._command_held else ():
            if not _is_down(COMBINED_SESSION, scancode - 1):
                super().dispatch_event("on_key_release", self.keys_down.pop(scancode), key.MOD_COMMAND)

    # Cocoa counts up from the foot of the main screen. pyglet turns that over by the height of the window's own.

    def get_location(self) -> tuple[int, int]:
        content = self._nswindow.contentRectForFrameRect_(self._nswindow.frame())
        return int(content.origin.x), int(_main_height() - content.origin.y - content.size.height)

    def set_location(self, x: int, y: int) -> None:
        self._nswindow.setFrameOrigin_(cocoapy.NSPoint(x, _main_height() - y - self._height))

    def _center_window(self) -> None:
        screen = self.screen
        self.set_location(screen.x + (screen.width - self._width) // 2, screen.y + (screen.height - self._height) // 2)


def _main_height() -> float:
    return float(cocoapy.quartz.CGDisplayBounds(cocoapy.quartz.CGMainDisplayID()).size.height)
