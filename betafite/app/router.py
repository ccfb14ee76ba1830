"""Opens the screen for each route. Each is imported when it is first wanted, so the game starts sooner."""

from collections.abc import Callable, Iterable
from datetime import date

from betafite.app import routes
from betafite.app.app import App
from betafite.progress.level_lists import next_after, shipped_level
from betafite.saves import SaveStore
from betafite.saves.records import LevelSession
from betafite.text import _
from betafite.workers.jobs import Job
from components.commands import Command
from components.level import Level
from plates.campaign import shipped


def open_route(app: App, route: routes.Route) -> None:
    match route:
        case routes.Resume():
            session = app.saves.resume()
            if session:
                _play(app, lambda: session)
            else:
                app.open(routes.Title())
        case routes.Continue():
            _play(app, lambda: _next_session(app.saves))
        case routes.Play(key, level, from_start, record, moves, helped):
            _play(app, lambda: app.saves.open_session(key, level, from_start, record), moves, helped)
        case routes.Daily():
            from betafite.generator import daily

            today = date.today()
            _generate(app, _("Setting today’s level…"), f"daily:{today}", daily, today)
        case routes.Endless():
            from betafite.generator import endless

            streak = app.saves.streak
            waiting = _("Setting level {number}…", number=streak.level + 1)
            _generate(app, waiting, streak.level_key, endless, streak.run, streak.level)
        case routes.Title():
            from betafite.app.screens.title import TitleScreen

            app.go(lambda: TitleScreen(app))
        case routes.Gallery(chosen):
            from betafite.app.screens.gallery import GalleryScreen

            app.go(lambda: GalleryScreen(app, chosen))
        case routes.Editor(path):
            from betafite.app.editor.screen import EditorScreen

            app.go(lambda: EditorScreen(app, path))
        case routes.Settings():
            from betafite.app.screens.settings import SettingsScreen

            app.push(SettingsScreen(app))
        case routes.Help():
            from betafite.app.screens.help import HelpScreen

            app.push(HelpScreen(app))
        case routes.Watch(recording):
            from betafite.app.watch.screen import WatchScreen

            app.push(WatchScreen(app, recording))
        case routes.SaveClip(recording):
            from betafite.app.watch.clip_screen import ClipScreen

            app.push(ClipScreen(app, recording))
        case routes.QuitWarning():
            from betafite.app.screens.quitting import ask_before_quitting

            ask_before_quitting(app)


def _play(
    app: App, open_session: Callable[[], LevelSession], moves: Iterable[Command] = (), helped: bool = False
) -> None:
    from betafite.app.play.screen import PlayScreen

    app.go(lambda: PlayScreen(app, open_session()))
    assert isinstance(app.top, PlayScreen)
    if helped:
        app.top.play.session.mark_helped()
    for command in moves:
        app.top.play.give(command)


def _next_session(saves: SaveStore) -> LevelSession:
    first = next(iter(shipped()))
    session = saves.resume() or saves.open_session(first, shipped_level(first))
    if session.game.position.won and (following := next_after(saves, session.key)):
        session.close()
        return saves.open_session(following.key, following.level)
    return session


def _generate(app: App, waiting: str, key: str, make: Callable[..., Level], *arguments: object) -> None:
    from betafite.app.dialogs.waiting import WaitingScreen

    app.push(WaitingScreen(app, waiting, Job(make, *arguments), lambda level: app.open(routes.Play(key, level))))
