"""The ways from one screen to another. Each screen is imported when it is first wanted, so the game opens sooner."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from betafite.app.watch.recording import Recording
from betafite.saves.records import LevelSession
from components.level import Level

if TYPE_CHECKING:
    from betafite.app.app import App


def add_shortcuts(app: "App") -> None:
    app.ask_before_quitting = lambda: ask_before_quitting(app)
    app.shortcuts["help"] = lambda: help_pages(app)
    app.shortcuts["fullscreen"] = lambda: app.change_settings(fullscreen=not app.settings.fullscreen)


def resume(app: "App") -> None:
    """The game where the player left it, or the title if there is none."""
    session = app.saves.resume()
    if session:
        play(app, lambda: session)
    else:
        title(app)


def title(app: "App") -> None:
    from betafite.app.screens.title import TitleScreen

    app.go(lambda: TitleScreen(app))


def gallery(app: "App", key: str | None = None) -> None:
    """The gallery, turned to the level with this key."""
    from betafite.app.screens.gallery import GalleryScreen

    app.go(lambda: GalleryScreen(app, key))


def play(app: "App", open_session: Callable[[], LevelSession]) -> None:
    from betafite.app.play.screen import PlayScreen

    app.go(lambda: PlayScreen(app, open_session()))


def open_level(app: "App", key: str, level: Level) -> None:
    """A level's own game, as it was left."""
    play(app, lambda: app.saves.open_session(key, level))


def settings(app: "App") -> None:
    from betafite.app.screens.settings import SettingsScreen

    app.push(SettingsScreen(app))


def help_pages(app: "App") -> None:
    from betafite.app.screens.help import HelpScreen

    app.push(HelpScreen(app))


def watch(app: "App", recording: Recording) -> None:
    """Shows a log over the present screen."""
    from betafite.app.watch.screen import WatchScreen

    app.push(WatchScreen(app, recording))


def edit(app: "App", path: Path | None = None) -> None:
    from betafite.app.editor.screen import EditorScreen

    app.go(lambda: EditorScreen(app, path))


def save_clip(app: "App", recording: Recording) -> None:
    """Makes a GIF of a log in the player's clips folder, with a progress bar, and says where it is."""
    from betafite.app.watch.clip_screen import ClipScreen

    app.push(ClipScreen(app, recording))


def ask_before_quitting(app: "App") -> None:
    from betafite.app.screens import quitting

    quitting.ask_before_quitting(app)
