"""The list of nights, ended or still in progress, each of which can be opened."""

from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.night.pictures import CRACK_ICON
from betafite.app.night.tallies import terms_of
from betafite.app.screen import Screen
from betafite.saves.nights import Summary
from betafite.text import N_, _
from betafite.text.dates import date_words
from components.tables import Outcome
from render.ui import Button, Column, Control, Ui, theme, widgets

OUTCOMES = {
    Outcome.WON: (N_("Dawn"), "star", theme.BRASS_LIGHT),
    Outcome.LOST: (N_("Lost at hour {hour}"), CRACK_ICON, theme.DANGER),
    Outcome.PLAYING: (N_("In progress, at hour {hour}"), "clock", theme.COOL),
}


class PastNightsScreen(Screen):
    covers = False

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._nights = app, app.saves.nights.listed()

    def build(self, ui: Ui) -> None:
        with widgets.dialog(ui, "past nights", 640) as column:
            close = Button(_("Close"), self._app.pop, primary=True, key="close")
            rest = widgets.button_row(ui, column.row(ui.em(34), ui.px(8)), [close], from_right=True)
            ui.text(_("Past nights"), rest, theme.HEADING, theme.BRASS_LIGHT)
            if best := self._app.saves.streak.best:
                column.text(_("Your best streak in the endless run was {best}.", best=best), theme.SMALL, theme.GLOW)
                column.gap(8)
            for summary in self._nights:
                self._build_row(column, summary)
            if not self._nights:
                column.text(_("No night has been played yet."), colour=theme.MUTED)

    def _build_row(self, column: Column, summary: Summary) -> None:
        ui, key = column.ui, ("night", summary.name)
        rect = column.row(ui.em(44) + ui.px(8), ui.px(5))
        lit = ui.add(Control(key, rect, partial(self._open, summary.name)))
        if not ui.shows(rect):
            return
        widgets.tile(ui, key, rect, lit)
        text, icon, colour = OUTCOMES[summary.outcome]
        badge, words = rect.inset(ui.px(8), ui.px(4)).cut_left(ui.px(42))
        ui.icon(icon, badge.x + ui.px(15), badge.centre[1], ui.px(28), colour)
        upper, lower = words.cut_top(words.height * 0.54)
        day = date_words(summary.date)
        right, left = upper.cut_right(min(upper.width * 0.45, ui.width_of(day, theme.SMALL) + ui.px(4)))
        ui.text(_(text, hour=summary.hour), left, theme.STRONG, colour)
        ui.text(day, right, theme.SMALL, theme.MUTED, "right")
        ui.text(terms_of(summary.seed, summary.crew, summary.rank), lower, theme.SMALL)

    def _open(self, name: str) -> None:
        if stored := self._app.saves.nights.open(name):
            self._app.open(routes.NightInPlay(stored))
