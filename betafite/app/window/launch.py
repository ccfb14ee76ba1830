"""Opens the window, and tells the player what to do if it can't be opened."""

import gc
import sys
from typing import TYPE_CHECKING

import pyglet

from betafite.app import routes
from betafite.app.platforms import HERE
from betafite.saves import SaveStore
from betafite.text import _
from plates.files.reading import CheckFailed
from render.headless import ensure_context

if TYPE_CHECKING:
    from betafite.app.window.game_window import GameWindow


def run_window(saves: SaveStore, first: routes.Route) -> None:
    """Returns when the player quits. Raises `CheckFailed` if there is no way to draw, or what a handler raised."""
    window = open_window(saves)
    try:
        window.run(first)
    except Exception as error:
        if log := window.app.last_log:
            error.add_note(_("Your game is saved, and this log repeats it: {log}", log=log))
        raise


def need_hidden_context() -> None:
    """For drawing with no window. Raises `CheckFailed` where that can't be done."""
    try:
        ensure_context()
    except Exception as error:
        advice = _("It needs EGL too (on Debian: libegl1 and libgl1-mesa-dri).")
        raise _no_opengl(_("Drawing needs OpenGL 3.3 or later."), advice, error) from None


def open_window(saves: SaveStore) -> "GameWindow":
    # pyglet reads its options when its parts are first imported.
    pyglet.options.debug_gl = False
    pyglet.options.shadow_window = HERE.shadow_window
    pyglet.options["dpi_scaling"] = HERE.dpi_scaling
    try:
        screen = pyglet.display.get_display().get_default_screen()
    except Exception as error:  # Each platform has an exception of its own. A missing X11 library is an ImportError.
        advice = _("Run this from a desktop, or set DISPLAY; replay, verify, solve, generate and export need none.")
        raise CheckFailed(" ".join([_("There is no display to open a window on."), advice])) from error
    try:
        from betafite.app.window.game_window import GameWindow, window_with_opengl

        gc.freeze()  # What is imported stays for good, and to search it for garbage would stall a frame.
        window, placement = window_with_opengl(saves.settings, screen)
    except Exception as error:
        advice = _("Or install Mesa (on Debian: libgl1 and libgl1-mesa-dri).")
        raise _no_opengl(_("Betafite needs OpenGL 3.3 or later. Update the graphics driver."), advice, error) from error
    return GameWindow(saves, window, placement)


def _no_opengl(need: str, linux_advice: str, error: Exception) -> CheckFailed:
    return CheckFailed(f"{need} {linux_advice} ({error})" if sys.platform == "linux" else f"{need} ({error})")
