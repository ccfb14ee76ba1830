"""pyglet's window for this system, with what it lacks or gets wrong there."""

import sys

if sys.platform == "darwin":
    from render.native.cocoa import NativeWindow
elif sys.platform == "win32":
    from render.native.win32 import NativeWindow
else:
    from render.native.x11 import NativeWindow

__all__ = ["NativeWindow"]
