"""The ways from one screen to another. Each screen is imported when it is first wanted, so the game opens sooner."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from components.level import Level
from render.keeping import Sitting
from render.watch.reel import Reel

if TYPE_CHECKING:
    from render.app import App


def add_shortcuts(app: "App") -> None:
    app.ask_before_quitting = lambda: ask_before_quitting(app)
    app.shortcuts["help"] = lambda: help_pages(app)
    app.shortcuts["fullscreen"] = lambda: app.change_settings(fullscreen=not app.settings.fullscreen)


def resume(app: "App") -> None:
    """The game where the player left it, or the title if there is none."""
    sitting = app.keeper.resume()
    if sitting:
        play(app, lambda: sitting)
    else:
        title(app)


def title(app: "App") -> None:
    from render.screens.title import TitleScreen

    app.go(lambda: TitleScreen(app))


def gallery(app: "App", key: str | None = None) -> None:
    """The gallery, turned to the level with this key."""
    from render.screens.gallery import GalleryScreen

    app.go(lambda: GalleryScreen(app, key))


def play(app: "App", sit: Callable[[], Sitting]) -> None:
    from render.play.screen import PlayScreen

    app.go(lambda: PlayScreen(app, sit()))


def open_level(app: "App", key: str, level: Level) -> None:
    """A level's own game, as it was left."""
    play(app, lambda: app.keeper.sit(key, level))


def settings(app: "App") -> None:
    from render.screens.settings import SettingsScreen

    app.push(SettingsScreen(app))


def help_pages(app: "App") -> None:
    from render.screens.help import HelpScreen

    app.push(HelpScreen(app))


def watch(app: "App", reel: Reel) -> None:
    """Shows a log over the present screen."""
    from render.watch.screen import WatchScreen

    app.push(WatchScreen(app, reel))


def edit(app: "App", path: Path | None = None) -> None:
    from render.editor.screen import EditorScreen

    app.go(lambda: EditorScreen(app, path))


def save_clip(app: "App", reel: Reel) -> None:
    """Makes a GIF of a log in the player's clips folder, with a progress bar, and says where it is."""
    from render.watch.clip_screen import ClipScreen

    app.push(ClipScreen(app, reel))


def ask_before_quitting(app: "App") -> None:
    from render.screens import quitting

    quitting.ask_before_quitting(app)
