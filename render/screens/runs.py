"""The level of the day and the endless run. Their levels are made in another process."""

from datetime import date
from functools import partial

from components.position import Position
from render import routes
from render.app import App
from render.jobs import Job
from render.keeping import ENDLESS, Streak
from render.screens.waiting import WaitingScreen


def open_daily(app: App) -> None:
    from plates.generator import daily

    today = date.today()
    then = partial(routes.open_level, app, f"daily:{today}")
    app.push(WaitingScreen(app, "Setting today’s level…", Job(daily, today), then))


def open_endless(app: App) -> None:
    from plates.generator import endless

    streak = app.keeper.streak
    then = partial(routes.open_level, app, _key_of(streak))
    app.push(WaitingScreen(app, f"Setting level {streak.length + 1}…", Job(endless, streak.run, streak.length), then))


def give_up(app: App) -> None:
    """Starts a new run, on new levels."""
    streak = app.keeper.streak
    app.keeper.save_streak(Streak(streak.run + 1, 0, streak.best))


def note_ending(app: App, key: str, position: Position) -> None:
    """A win on the run's present level lengthens the streak, and a loss ends it."""
    streak = app.keeper.streak
    if key != _key_of(streak):
        return
    if position.won:
        app.keeper.save_streak(Streak(streak.run, streak.length + 1, max(streak.best, streak.length + 1)))
    else:
        give_up(app)
        app.notices.append(f"The endless run is over, with a streak of {streak.length}.")


def _key_of(streak: Streak) -> str:
    return f"{ENDLESS}{streak.run}:{streak.length}"
