"""The frame that the night's pages share: two bars, the clock at the left, and a column that scrolls."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from math import ceil

from betafite.app import routes
from betafite.app.app import App
from betafite.app.hud.bar_text import GOAL, TITLE, status_line, status_room
from betafite.app.hud.layout import bar, lay_out, side_panel
from betafite.app.screen import Screen
from betafite.audio.music.cues import LONG_NIGHT, Scene
from betafite.text import _
from components.tables import Mode
from render.rect import Rect
from render.ui import Button, Column, Ui, theme
from render.ui.widgets import BUTTON_HEIGHT, button_row

SIDE_SHARE, WIDEST_SIDE = 0.29, 400
SKY = theme.mixed(theme.NIGHT, (0.1, 0.155, 0.235, 1), 0.75)
NOTE = theme.TextStyle(14)
Filler = Callable[[Column, Rect], None]
"""Fills one of a row of cards: its rectangle, and a column inside it whose length decides the row's height."""


class Page(Screen):
    help_page = "night"

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app

    @property
    def scene(self) -> Scene:
        return Scene(LONG_NIGHT)

    def build(self, ui: Ui) -> None:
        top, bottom = lay_out(ui, Mode.ESCAPEMENT)[:2]
        middle = Rect(top.x, top.bottom, top.width, max(0, bottom.y - top.bottom))
        left, main = middle.cut_left(min(ui.px(WIDEST_SIDE), round(middle.width * SIDE_SHARE)))
        with bar(ui, top) as room:
            self._build_top(ui, room)
        with side_panel(ui, "side", left) as column:
            self._build_side(column)
        with ui.panel(main):
            ui.fill(main, SKY, to=theme.NIGHT)
            with ui.column(self._main_key, main, ui.px(14)) as column:
                self._build_main(column)
        with bar(ui, bottom) as room:
            own_row, row = status_room(ui, room)
            between = button_row(ui, row, self._buttons(ui), from_right=True)
        status_line(ui, own_row or between, ui.tip or self._prompt())

    def on_action(self, action: str) -> bool:
        if action == "cancel":
            self._corner_button().action()
        return action == "cancel"

    @property
    def _main_key(self) -> Hashable:
        """Each key has its own scrolling, so a page that changes its key starts at the top."""
        return "main"

    def _build_top(self, ui: Ui, room: Rect) -> None:
        row = Rect.around(*room.centre, room.width, ui.em(BUTTON_HEIGHT))
        rest = button_row(ui, row, [self._corner_button()])
        upper, lower = room.cut_right(rest.width - ui.px(4))[0].cut_top(room.height * 0.58)
        title, subtitle = self._headings()
        ui.text(title, upper, TITLE, theme.BRASS_LIGHT)
        ui.text(subtitle, lower, GOAL, theme.MUTED)

    def _corner_button(self) -> Button:
        title = partial(self._app.open, routes.Title())
        return Button("", title, "left", _("Title screen"), wordless=True, key="back")

    def _headings(self) -> tuple[str, str]:
        raise NotImplementedError

    def _build_side(self, column: Column) -> None:
        raise NotImplementedError

    def _build_main(self, column: Column) -> None:
        raise NotImplementedError

    def _buttons(self, ui: Ui) -> list[Button]:
        return []

    def _prompt(self) -> str:
        """What the bottom bar says while nothing is pointed at."""
        return ""


def card_rows(column: Column, key: str, fillers: Sequence[Filler], least: float, widest: float, pad: float) -> None:
    """Cards of one size, centred, in as few rows as will hold them. Widths are given for text at 100%."""
    ui, gap, pad = column.ui, column.ui.px(10), column.ui.px(pad)
    rows = ceil(len(fillers) / max(1, int((column.width + gap) // (ui.em(least) + gap))))
    across = ceil(len(fillers) / rows)
    width = max(1, int(min(ui.em(widest), (column.width + gap) / across - gap)))
    lengths, height = [], ui.length_of(("cards", key))
    for first in range(0, len(fillers), across):
        row, these = column.row(height, gap), fillers[first : first + across]
        row = Rect.around(*row.centre, len(these) * (width + gap) - gap, height)
        for fill, rect in zip(these, row.columns(len(these), gap), strict=True):
            inner = Column(ui, round(rect.x + pad), rect.y + pad, max(1, width - 2 * pad))
            fill(inner, rect.whole())
            lengths.append(round(inner.y + pad - rect.y))
    if max(lengths) != height:
        ui.memory.lengths["cards", key], ui.settled = max(lengths), False


def to_foot(column: Column, rect: Rect, height: float) -> Rect:
    """A card's last row. It lies at the card's foot, so that those of a row of cards line up."""
    pad = column.x - rect.x
    return column.row(height)._replace(y=rect.bottom - pad - height)
