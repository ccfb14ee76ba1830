"""Opens the screen for each route. What is slow to import is imported when it is wanted, so the game starts sooner."""

from collections.abc import Callable, Iterable
from datetime import date

from betafite.app import routes
from betafite.app.app import App
from betafite.app.dialogs.waiting import WaitingScreen
from betafite.app.play.screen import PlayScreen
from betafite.app.screens.gallery import GalleryScreen
from betafite.app.screens.help import HelpScreen
from betafite.app.screens.quit_warning import QuitWarningScreen
from betafite.app.screens.settings import SettingsScreen
from betafite.app.screens.story.album import AlbumScreen
from betafite.app.screens.story.ending import EndingScreen
from betafite.app.screens.story.pages import StoryScreen
from betafite.app.screens.title import TitleScreen
from betafite.app.watch.clip_screen import ClipScreen
from betafite.app.watch.screen import WatchScreen
from betafite.progress.level_lists import shipped_level
from betafite.progress.road import next_after
from betafite.saves import SaveStore
from betafite.saves.records import LevelSession
from betafite.story.pages import pages_between
from betafite.text import _
from betafite.workers.jobs import Job
from components.commands import Command
from components.level import Level
from plates.campaign import shipped


def open_route(app: App, route: routes.Route) -> None:
    left = _level_in_play(app)
    if route.replaces_all:
        # First, as the old screens hold files that the new one may need.
        app.close_screens()
    _push_screen(app, route)
    told = app.settings.story and route.waits_for_the_story
    if told and (pages := pages_between(app.saves, left, _level_in_play(app))):
        app.push(StoryScreen(app, pages))


def _level_in_play(app: App) -> str | None:
    return next((screen.session.key for screen in app.screens if isinstance(screen, PlayScreen)), None)


def _push_screen(app: App, route: routes.Route) -> None:
    match route:
        case routes.Resume() if session := app.saves.resume():
            _play(app, session)
        case routes.Continue():
            _play(app, _next_session(app.saves))
        case routes.Play(key, level, from_start, record, moves, helped):
            _play(app, app.saves.open_session(key, level, from_start, record), moves, helped)
        case routes.Daily():
            from betafite.generator import daily

            today = date.today()
            _generate(app, _("Setting today’s level…"), f"daily:{today}", daily, today)
        case routes.Title() | routes.Resume():
            app.push(TitleScreen(app))
        case routes.Gallery(chosen):
            app.push(GalleryScreen(app, chosen))
        case routes.Editor(path):
            from betafite.app.editor.screen import EditorScreen

            app.push(EditorScreen(app, path))
        case routes.SettingsDialog():
            app.push(SettingsScreen(app))
        case routes.Album():
            app.push(AlbumScreen(app))
        case routes.Ending():
            app.push(EndingScreen(app))
        case routes.Help():
            app.push(HelpScreen(app))
        case routes.Watch(recording, can_take_over):
            app.push(WatchScreen(app, recording, can_take_over))
        case routes.SaveClip(recording):
            app.push(ClipScreen(app, recording))
        case routes.QuitWarning() if not isinstance(app.top, QuitWarningScreen):
            app.push(QuitWarningScreen(app))


def _play(app: App, session: LevelSession, moves: Iterable[Command] = (), helped: bool = False) -> None:
    app.push(screen := PlayScreen(app, session))
    if helped:
        session.mark_helped()
    for command in moves:
        screen.sender.give(command)


def _next_session(saves: SaveStore) -> LevelSession:
    first = next(iter(shipped()))
    session = saves.resume() or saves.open_session(first, shipped_level(first))
    if session.game.position.won and (following := next_after(saves, session.key)):
        session.close()
        return saves.open_session(following.key, following.level)
    return session


def _generate(app: App, waiting: str, key: str, make: Callable[..., Level], *arguments: object) -> None:
    app.push(WaitingScreen(app, waiting, Job(make, *arguments), lambda level: app.open(routes.Play(key, level))))
