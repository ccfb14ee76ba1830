"""The level of the day and the endless run. Their levels are made in another process."""

from datetime import date
from functools import partial

from msgspec.structs import replace

from render import routes
from render.app import App
from render.jobs import Job
from render.keeping import Sitting, Streak
from render.screens.waiting import WaitingScreen


def open_daily(app: App) -> None:
    from plates.generator import daily

    today = date.today()
    then = partial(routes.open_level, app, f"daily:{today}")
    app.push(WaitingScreen(app, "Setting today’s level…", Job(daily, today), then))


def open_endless(app: App) -> None:
    from plates.generator import endless

    streak = app.keeper.streak
    then = partial(routes.open_level, app, streak.level_key)
    app.push(WaitingScreen(app, f"Setting level {streak.level + 1}…", Job(endless, streak.run, streak.level), then))


def go_on(app: App, sitting: Sitting) -> None:
    """From a won level of the run to the next. One that was won with help is passed, and not counted."""
    streak = app.keeper.streak
    if sitting.key == streak.level_key:
        app.keeper.save_streak(replace(streak, passed=streak.passed + 1))
    open_endless(app)


def give_up(app: App) -> None:
    """Starts a new run, on new levels."""
    streak = app.keeper.streak
    app.keeper.save_streak(Streak(streak.run + 1, 0, streak.best))


def note_ending(app: App, sitting: Sitting) -> None:
    """A win without help on the run's present level lengthens the streak, and a loss ends it."""
    streak = app.keeper.streak
    if sitting.key != streak.level_key:
        return
    if not sitting.game.position.won:
        give_up(app)
        app.notices.append(f"The endless run is over, with a streak of {streak.length}.")
    elif not sitting.helped:
        app.keeper.save_streak(replace(streak, length=streak.length + 1, best=max(streak.best, streak.length + 1)))
