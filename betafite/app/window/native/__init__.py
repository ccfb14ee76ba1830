"""pyglet's window for this system, with what it lacks or gets wrong there."""

import sys

if sys.platform == "darwin":
    from betafite.app.window.native.cocoa import NativeWindow
elif sys.platform == "win32":
    from betafite.app.window.native.win32 import NativeWindow
else:
    from betafite.app.window.native.x11 import NativeWindow

__all__ = ["NativeWindow"]
