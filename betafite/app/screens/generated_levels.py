"""The level of the day and the endless run. Their levels are made in another process."""

from datetime import date
from functools import partial

from msgspec.structs import replace

from betafite.app import routes
from betafite.app.app import App
from betafite.app.dialogs.waiting import WaitingScreen
from betafite.saves.records import LevelSession, Streak
from betafite.workers.jobs import Job


def open_daily(app: App) -> None:
    from betafite.generator import daily

    today = date.today()
    then = partial(routes.open_level, app, f"daily:{today}")
    app.push(WaitingScreen(app, "Setting today’s level…", Job(daily, today), then))


def open_endless(app: App) -> None:
    from betafite.generator import endless

    streak = app.saves.streak
    then = partial(routes.open_level, app, streak.level_key)
    app.push(WaitingScreen(app, f"Setting level {streak.level + 1}…", Job(endless, streak.run, streak.level), then))


def go_on(app: App, session: LevelSession) -> None:
    """From a won level of the run to the next. One that was won with help is passed, and not counted."""
    streak = app.saves.streak
    if session.key == streak.level_key:
        app.saves.save_streak(replace(streak, passed=streak.passed + 1))
    open_endless(app)


def give_up(app: App) -> None:
    """Starts a new run, on new levels."""
    streak = app.saves.streak
    app.saves.save_streak(Streak(streak.run + 1, 0, streak.best))


def note_ending(app: App, session: LevelSession) -> None:
    """A win without help on the run's present level lengthens the streak, and a loss ends it."""
    streak = app.saves.streak
    if session.key != streak.level_key:
        return
    if not session.game.position.won:
        give_up(app)
        app.notices.append(f"The endless run is over, with a streak of {streak.length}.")
    elif not session.helped:
        app.saves.save_streak(replace(streak, length=streak.length + 1, best=max(streak.best, streak.length + 1)))
