"""Which screen a night is on."""

from datetime import date

from betafite.app.app import App
from betafite.app.night.closing_screen import ClosingScreen
from betafite.app.night.fight_screen import FightScreen
from betafite.app.night.hours_screen import HoursScreen
from betafite.app.night.setup_screen import SetupScreen
from betafite.app.screen import Screen
from betafite.night.codes import day_of, seed_of_day
from betafite.night.records import Stage
from betafite.saves.nights import StoredNight
from components.tables import Outcome


def screen_of(app: App, stored: StoredNight | None, seed: str | None = None) -> Screen:
    """With no night, the screen that starts one."""
    if stored is None:
        return SetupScreen(app, seed)
    app.saves.note_night_opened(stored)
    if stored.night.stage is Stage.OVER:
        return ClosingScreen(app, stored.night)
    return FightScreen(app, stored) if stored.night.stage is Stage.FIGHT else HoursScreen(app, stored)


def screen_of_day(app: App, day: date) -> Screen:
    nights = app.saves.nights
    begun = (each for each in nights.listed() if each.outcome is Outcome.PLAYING and day_of(each.seed) == day)
    return screen_of(app, next((nights.open(each.name) for each in begun), None), seed_of_day(day))
