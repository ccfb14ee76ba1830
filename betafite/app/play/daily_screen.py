"""The level of a day in play, which shows its date."""

from datetime import date

from betafite.app.app import App
from betafite.app.hud.layout import ScreenLayout, side_header
from betafite.app.play.screen import PlayScreen
from betafite.saves.records import LevelSession
from betafite.text import _
from betafite.text.dates import date_words
from render.ui import Ui, theme


class DailyScreen(PlayScreen):
    def __init__(self, app: App, session: LevelSession, day: date) -> None:
        super().__init__(app, session)
        self._day = day

    def _build_sides(self, ui: Ui, layout: ScreenLayout) -> None:
        with side_header(ui, layout, ui.em(26)) as (room, rest):
            ui.explain("date", room, _("The level of the day for {date}", date=date_words(self._day)))
            ui.text(date_words(self._day), room, theme.STRONG, theme.COOL, "centre")
        super()._build_sides(ui, rest)
