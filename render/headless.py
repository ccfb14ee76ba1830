"""An OpenGL context with no window to be seen."""

import sys
from functools import cache

import pyglet


def ensure_context() -> None:
    """Keeps the context that is current, or else makes one: through EGL on Linux, and with a hidden window elsewhere.

    Call it before anything imports `pyglet.gl`, which is when pyglet chooses its platform for the whole process.
    """
    if "pyglet.gl" not in sys.modules:
        pyglet.options.headless = sys.platform == "linux"
        pyglet.options.shadow_window = pyglet.options.debug_gl = False
    if pyglet.gl.current_context is None:
        _hidden_window().switch_to()


@cache
def _hidden_window() -> "pyglet.window.BaseWindow":
    # Left to choose, EGL offers 16-bit colour first.
    config = pyglet.gl.Config(red_size=8, green_size=8, blue_size=8, alpha_size=8, major_version=3, minor_version=3)  # type: ignore[abstract]
    window: pyglet.window.BaseWindow = pyglet.window.Window(16, 16, visible=False, config=config)
    return window
