"""The calendar: which days' nights and levels are won, and the way to today's or to any earlier one."""

from calendar import Calendar
from datetime import date, timedelta
from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.daily import make_ahead
from betafite.app.screen import Screen
from betafite.text import _
from betafite.text.dates import WEEKDAYS, date_words, month_words
from render.rect import Rect
from render.ui import Button, Column, Control, Ui, theme, widgets

FIRST_DAY = date(2000, 1, 1)
WEEKS = 6
NIGHT_ICON, LEVEL_ICON = "moon", "star"


class CalendarScreen(Screen):
    covers = False

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._today = app, date.today()
        self._nights, self._levels = app.saves.nights.days_won(), app.saves.dailies_won()
        self.day = self._today

    @property
    def pages(self) -> str:
        return _("Months")

    def turn_page(self, by: int) -> None:
        self._go_to(self._months_beside()[by > 0])

    def advance(self, dt: float, idle: bool) -> bool:
        make_ahead(self._app, self.day)
        return False

    def build(self, ui: Ui) -> None:
        app, day = self._app, self.day
        with widgets.dialog(ui, "calendar", 600) as column:
            close = Button("", app.pop, "cross", wordless=True, key="close")
            rest = widgets.button_row(ui, column.row(ui.em(34), ui.px(10)), [close], from_right=True)
            today = _("Today, {date}", date=date_words(day))
            ui.text(today if day == self._today else date_words(day), rest, theme.HEADING, theme.BRASS_LIGHT)
            night, level = partial(app.open, routes.DailyNight(day)), partial(app.open, routes.Daily(day))
            buttons = [
                Button(_("Night of the day"), night, NIGHT_ICON, on=True, key="night"),
                Button(_("Level of the day"), level, LEVEL_ICON, primary=True, key="daily"),
            ]
            widgets.button_grid(column, buttons)
            column.gap(8)
            self._build_month(column)
            column.gap(4)
            column.text(_("A moon marks a night that was won, and a star a level."), theme.SMALL, theme.MUTED, "centre")

    def _build_month(self, column: Column) -> None:
        ui, first, gap = column.ui, self.day.replace(day=1), column.ui.px(4)
        before, after = self._months_beside()
        stepper = partial(Button, "", wordless=True, repeats=True)
        earlier = stepper(partial(self._go_to, before), "left", enabled=before >= FIRST_DAY, key="earlier")
        later = stepper(partial(self._go_to, after), "right", enabled=after <= self._today, key="later")
        row = widgets.button_row(ui, widgets.button_row(ui, column.row(ui.em(30), gap), [earlier]), [later], True)
        ui.text(month_words(first), row, theme.STRONG, align="centre")
        for name, cell in zip(WEEKDAYS, column.row(ui.em(22)).columns(7, gap), strict=True):
            ui.text(_(name), cell, theme.TINY, theme.BRASS, "centre")
        # Every month has as many rows, so that the arrows stay under the pointer.
        cells = [cell for _week in range(WEEKS) for cell in column.row(ui.em(24) + ui.px(24), gap).columns(7, gap)]
        for day, cell in zip(Calendar().itermonthdates(first.year, first.month), cells, strict=False):
            if day.month == first.month:
                self._build_day(ui, day, cell)

    def _months_beside(self) -> tuple[date, date]:
        """The last day of the month before, and the first of the next."""
        first = self.day.replace(day=1)
        return first - timedelta(days=1), (first + timedelta(days=31)).replace(day=1)

    def _build_day(self, ui: Ui, day: date, rect: Rect) -> None:
        key, (marks, figure) = ("day", day), rect.inset(ui.px(2)).cut_bottom(ui.px(20))
        if day > self._today:
            ui.text(str(day.day), figure, theme.BODY, theme.FAINT, "centre")
            return
        widgets.tile(ui, key, rect, ui.add(Control(key, rect, partial(self._go_to, day))), on=day == self.day)
        ui.text(str(day.day), figure, theme.STRONG, theme.COOL if day == self._today else theme.TEXT, "centre")
        for icon, won, side in ((NIGHT_ICON, self._nights, -1), (LEVEL_ICON, self._levels, 1)):
            if day in won:
                ui.icon(icon, marks.centre[0] + side * ui.px(11), marks.centre[1], ui.px(18), theme.BRASS_LIGHT)

    def _go_to(self, day: date) -> None:
        if FIRST_DAY <= day <= self._today:
            self.day = day
