"""pyglet's window for this system, with what it lacks or gets wrong there."""

import sys

if sys.platform == "darwin":
    from betafite.app.window.native.cocoa import CocoaGameWindow as NativeWindow
elif sys.platform == "win32":
    from betafite.app.window.native.win32 import Win32GameWindow as NativeWindow
else:
    from betafite.app.window.native.x11 import X11GameWindow as NativeWindow

__all__ = ["NativeWindow"]
