"""The window on Windows."""

import sys

from pyglet.libs.win32 import _user32, constants
from pyglet.window.win32 import Win32Window

from betafite.app.window.native.base import GuardedWindow

assert sys.platform == "win32"


class Win32GameWindow(GuardedWindow, Win32Window):
    @property
    def maximised(self) -> bool:
        return bool(_user32.GetWindowLongW(self._hwnd, constants.GWL_STYLE) & constants.WS_MAXIMIZE)
