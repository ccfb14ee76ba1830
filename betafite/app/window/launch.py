"""Opening the window, and saying what to do where it can't be opened."""

import sys
import traceback
from pathlib import Path
from typing import TYPE_CHECKING

import pyglet

from betafite.app import routes
from betafite.app.platforms import HERE
from betafite.saves import SaveStore
from plates.files.reading import BadInput, CheckFailed
from render.headless import ensure_context

if TYPE_CHECKING:
    from betafite.app.window.game_window import GameWindow

ON_LINUX = sys.platform == "linux"
OR_MESA = ", or install Mesa (on Debian: libgl1 and libgl1-mesa-dri)" if ON_LINUX else ""
NO_DISPLAY = (
    "There is no display to open a window on. Run this from a desktop, or set DISPLAY; "
    "replay, verify, solve, generate and export need none."
)


def run_window(saves: SaveStore, first: routes.Route) -> None:
    """Returns when the player quits. Raises `CheckFailed` if there is no way to draw, or if a handler fails."""
    window = open_window(saves)
    try:
        window.run(first)
    except (BadInput, CheckFailed):
        raise
    except Exception as error:
        where, log = traceback.extract_tb(error.__traceback__)[-1], window.app.last_log
        fault = f"Betafite stopped on an error: {error!r}, at {Path(where.filename).name} line {where.lineno}."
        raise CheckFailed(f"{fault} Your game is saved, and this log repeats it: {log}" if log else fault) from error


def need_hidden_context() -> None:
    """For drawing with no window. Raises `CheckFailed` where that can't be done."""
    try:
        ensure_context()
    except Exception as error:
        advice = ", with EGL (on Debian: libegl1 and libgl1-mesa-dri)" if ON_LINUX else ""
        raise CheckFailed(f"Drawing needs OpenGL 3.3 or later{advice}: {error}") from None


def open_window(saves: SaveStore) -> "GameWindow":
    # pyglet reads its options when its parts are first imported.
    pyglet.options.debug_gl = False
    pyglet.options.shadow_window = HERE.shadow_window
    pyglet.options["dpi_scaling"] = HERE.dpi_scaling
    try:
        screen = pyglet.display.get_display().get_default_screen()
    except Exception:  # Each platform has an exception of its own, and a missing X11 library is an ImportError.
        raise CheckFailed(NO_DISPLAY) from None
    try:
        from betafite.app.window.game_window import GameWindow

        return GameWindow(saves, screen)
    except Exception as error:
        raise CheckFailed(
            f"Betafite needs OpenGL 3.3 or later. Update the graphics driver{OR_MESA}. ({error})"
        ) from None
