"""The last page of a night, won or lost: the crew, the road with its prints, the seed and the code."""

from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.hud.prints import show_print
from betafite.app.night.crew import crew_tiles, tray_row
from betafite.app.night.dial import dial, of_fought
from betafite.app.night.page import NOTE, Page, card_rows
from betafite.app.night.pictures import CRACK_ICON, show_reward
from betafite.app.night.tallies import name_of_night, terms_of, top_tallies
from betafite.app.pad.wording import said
from betafite.night.night import Night
from betafite.night.records import Fought
from betafite.night.words import kind_name, reward_name
from betafite.progress.night_unlocks import open_ranks
from betafite.text import N_, _, ngettext
from plates.log_playback import Recording
from plates.logs import parse_log
from render.prints import ASPECT
from render.rect import Rect
from render.ui import Button, Column, Control, Ui, theme, widgets


class ClosingScreen(Page):
    def __init__(self, app: App, night: Night) -> None:
        super().__init__(app)
        self.night, self._copied = night, False
        self._next_rank_open = night.outcome == "won" and night.rank + 1 in open_ranks(app.saves)

    def _headings(self) -> tuple[str, str]:
        night = self.night
        return _("The Long Night"), terms_of(night.seed, night.crew_name, night.rank)

    def _build_top(self, ui: Ui, room: Rect) -> None:
        super()._build_top(ui, top_tallies(ui, room, self.night))

    def _build_side(self, column: Column) -> None:
        dial(column, self.night)
        column.caption(_("Tray"))
        tray_row(column, self.night.tray)
        column.gap(6)
        column.caption(_("Share this night"))
        column.text(name_of_night(self.night.seed), NOTE, theme.MUTED)
        column.text(self.night.code, theme.HEADING, theme.BRASS_LIGHT)
        column.gap(6)
        name, icon = (_("Copied"), "check") if self._copied else (_("Copy"), "")
        copy = Button(name, self._copy, icon, _("Puts the code on the clipboard"), key="copy")
        widgets.button_grid(column, [copy], height=32)

    def _build_main(self, column: Column) -> None:
        night, won = self.night, self.night.outcome == "won"
        column.gap(6)
        heading = _("Dawn") if won else _("The clock has stopped")
        column.text(heading, theme.TextStyle(46, bold=True), theme.BRASS_LIGHT if won else theme.DANGER, "centre")
        column.text(self._summary(), colour=theme.MUTED, align="centre")
        column.gap(20)
        if night.road:
            column.caption(_("The road"))
            card_rows(column, "road", [partial(self._build_hour, each) for each in night.road], 108, 150, pad=6)
        column.gap(6)
        column.caption(_("Crew"))
        crew_tiles(column, night.crew)

    def _summary(self) -> str:
        night = self.night
        won, spent = sum(each.won for each in night.road), sum(each.rewinds_spent for each in night.road)
        said = [
            ngettext("{count} fight was won.", "{count} fights were won.", won),
            ngettext("{count} rewind was spent.", "{count} rewinds were spent.", spent),
        ]
        return " ".join(said + [_("Rank {rank} is open.", rank=night.rank + 1)] * self._next_rank_open)

    def _build_hour(self, fought: Fought, column: Column, rect: Rect) -> None:
        ui, key = column.ui, ("watch", fought.hour)
        tip = " ".join((of_fought(fought), said(ui.buttons, N_("Click to watch it."))))
        lit = ui.add(Control(key, rect, partial(self._watch, fought), tip))
        widgets.tile(ui, key, rect, lit)
        column.text(_("Hour {hour}", hour=fought.hour), theme.TINY, theme.BRASS, "centre")
        row = column.row(min(round(column.width / ASPECT), ui.px(170)), ui.px(4))
        sheet = Rect.around(*row.centre, row.height * ASPECT, row.height)
        show_print(ui, fought.level, *sheet.centre, sheet.height, developed=fought.won)
        if not fought.won:
            ui.icon(CRACK_ICON, *sheet.centre, sheet.width * 0.5, theme.DANGER)
        play = Rect.around(sheet.right - ui.px(17), sheet.bottom - ui.px(17), ui.px(24), ui.px(24))
        ui.fill(play, theme.BRASS_LIGHT if lit else theme.faded(theme.NIGHT, 0.8), play.width)
        ui.icon("play", *play.centre, ui.px(14), theme.INK if lit else theme.TEXT)
        column.text(kind_name(fought.card.kind), theme.TextStyle(13), align="centre")
        if reward := fought.reward:
            show_reward(ui, reward, *column.row(ui.px(44)).centre, ui.px(40))
            column.text(reward_name(reward), theme.TextStyle(13), theme.MUTED, "centre")

    def _buttons(self, ui: Ui) -> list[Button]:
        app = self._app
        return [
            Button(_("Past nights"), partial(app.open, routes.PastNights()), "grid", key="past"),
            Button(_("A new night"), partial(app.open, routes.NightSetup()), "moon", primary=True, key="new night"),
        ]

    def _copy(self) -> None:
        self._app.clipboard.set_clipboard_text(self.night.code)
        self._copied = True

    def _watch(self, fought: Fought) -> None:
        self._app.open(routes.Watch(Recording(parse_log(fought.log))))
