"""Opening the window. pyglet reads its options when its parts are first imported, so they are set here, before."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pyglet

from render.keeping import Keeper

if TYPE_CHECKING:
    from render.app import App


def run_window(keeper: Keeper, open_first_screen: Callable[["App"], None]) -> None:
    """Returns when the player quits."""
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    pyglet.options.dpi_scaling = "real"
    from render import routes
    from render.window import GameWindow

    window = GameWindow(keeper)
    routes.add_shortcuts(window.app)
    window.run(open_first_screen)
