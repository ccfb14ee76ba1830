"""Opens the screen for each route. What is slow to import is imported when it is wanted, so the game starts sooner."""

from collections.abc import Iterable

from betafite.app import routes
from betafite.app.app import App
from betafite.app.daily import daily_call
from betafite.app.dialogs.waiting import WaitingScreen
from betafite.app.play.daily_screen import DailyScreen
from betafite.app.play.screen import PlayScreen
from betafite.app.screen import Screen
from betafite.app.screens.days import CalendarScreen
from betafite.app.screens.gallery import GalleryScreen
from betafite.app.screens.help import HelpScreen
from betafite.app.screens.new_level import NewLevelScreen
from betafite.app.screens.quit_warning import QuitWarningScreen
from betafite.app.screens.settings import SettingsScreen
from betafite.app.screens.story.album import AlbumScreen
from betafite.app.screens.story.ending import EndingScreen
from betafite.app.screens.story.pages import StoryScreen
from betafite.app.screens.title import TitleScreen
from betafite.app.watch.clip_screen import ClipOptionsScreen
from betafite.app.watch.saving import save_level_picture, save_print
from betafite.app.watch.screen import WatchScreen
from betafite.progress.level_lists import shipped_level
from betafite.progress.road import next_after
from betafite.saves import SaveStore
from betafite.saves.records import DAILY, GENERATED, LevelSession, day_of_key
from betafite.story.pages import pages_between
from betafite.text import _
from betafite.workers.jobs import Job
from betafite.workers.pool import PoolJob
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
        case routes.Resume() if stored := app.saves.resume_night():
            app.open(routes.NightInPlay(stored))
        case routes.Resume() if session := app.saves.resume():
            _play(app, session)
        case routes.Continue():
            _play(app, _next_session(app.saves))
        case routes.Play(key, level, from_start, record, moves, helped):
            _play(app, app.saves.open_session(key, level, from_start, record), moves, helped)
        case routes.Daily(day) if daily := app.saves.dailies.level(day):
            app.open(routes.Play(f"{DAILY}{day}", daily))
        case routes.Daily(day):
            job = PoolJob(app.workers, daily_call(day))
            _wait_for_level(app, _("Setting the day’s level…"), f"{DAILY}{day}", job)
        case routes.Generated(mode, seed, difficulty):
            from betafite.generator import generate

            key = f"{GENERATED}{mode}:{difficulty}:{seed}"
            _wait_for_level(app, _("Setting the level…"), key, Job(generate, mode, seed, difficulty))
        case routes.Calendar():
            app.push(CalendarScreen(app))
        case routes.NewLevel():
            app.push(NewLevelScreen(app))
        case routes.NightRoute():
            app.push(_night_screen(app, route))
        case routes.PastNights():
            from betafite.app.night.past_nights import PastNightsScreen

            app.push(PastNightsScreen(app))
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
            app.push(ClipOptionsScreen(app, recording))
        case routes.SavePrint(recording):
            save_print(app, recording)
        case routes.SaveLevelPicture(level):
            save_level_picture(app, level)
        case routes.SharingRoute():
            from betafite.app.sharing.navigation import open_sharing

            open_sharing(app, route)
        case routes.QuitWarning() if not isinstance(app.top, QuitWarningScreen):
            app.push(QuitWarningScreen(app))


def _play(app: App, session: LevelSession, moves: Iterable[Command] = (), helped: bool = False) -> None:
    day = day_of_key(session.key)
    app.push(screen := DailyScreen(app, session, day) if day else PlayScreen(app, session))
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


def _night_screen(app: App, route: routes.NightRoute) -> Screen:
    from betafite.app.night.opening import screen_of, screen_of_day
    from betafite.app.night.setup_screen import SetupScreen

    match route:
        case routes.NightInPlay(stored):
            return screen_of(app, stored)
        case routes.NightSetup(code) if code:
            (screen := SetupScreen(app)).take_code(code)
            return screen
        case routes.DailyNight(day):
            return screen_of_day(app, day)
    return screen_of(app, app.saves.nights.current() if isinstance(route, routes.LongNight) else None)


def _wait_for_level(app: App, waiting: str, key: str, job: Job[Level] | PoolJob) -> None:
    app.push(WaitingScreen[Level](app, waiting, job, lambda level: app.open(routes.Play(key, level))))
