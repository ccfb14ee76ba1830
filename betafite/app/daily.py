"""Making a day's level before it is asked for."""

from datetime import date

from betafite.app.app import App
from betafite.workers.pool import Call


def daily_call(day: date) -> Call:
    from betafite.generator import daily  # It is slow to import.

    return Call(daily, day)


def make_ahead(app: App, day: date) -> None:
    """For every frame of a screen from which that level may soon be opened."""
    if app.saves.dailies.level(day) is None:
        app.workers.ask([], [call := daily_call(day)])
        if level := app.workers.results.get(call):
            app.saves.dailies.keep(day, level)
