"""Where the bars, panels and stages of a level lie in the window."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import NamedTuple

from components.level import Level
from components.tables import COLUMNS, ROWS, Mode
from render.rect import Rect
from render.ui import Column, Ui, theme
from render.ui.widgets import BUTTON_HEIGHT

TOP_HEIGHT = 58
SIDE_WIDTH = 206
UNDER_PLATE_HEIGHT = 138
TRAY_ACROSS, TRAY_ROW_HEIGHT = 5, 51
"""The tray under Vigil's plate has up to this many kinds in a row."""


class ScreenLayout(NamedTuple):
    top: Rect
    bottom: Rect
    left: Rect
    right: Rect
    """Darkroom's budgets, or in Vigil the tray and budgets under the plate. It may have no room at all."""
    stage: Rect
    flat_plate: Rect


def layout_of(ui: Ui, level: Level) -> ScreenLayout:
    """For a level that is played or watched."""
    return lay_out(ui, level.mode, ceil(len(level.plate.tray) / TRAY_ACROSS) if level.plate else 1)


def lay_out(ui: Ui, mode: Mode, tray_rows: int = 1) -> ScreenLayout:
    top, rest = ui.whole.cut_top(ui.em(TOP_HEIGHT - 8) + ui.px(8))
    status_row = 2 * ui.line_height(theme.SMALL) if ui.cramped else 0
    bottom, rest = rest.cut_bottom(ui.em(BUTTON_HEIGHT) + ui.px(16) + status_row)
    side = min(ui.em(SIDE_WIDTH), round(rest.width * 0.28))
    left, rest = rest.cut_left(side)
    right = flat_plate = Rect(rest.right, rest.y, 0, 0)
    if mode is Mode.DARKROOM:
        right, rest = rest.cut_right(side)
    elif mode is Mode.VIGIL:
        under = 0 if ui.text_scale > 1.25 else ui.em(UNDER_PLATE_HEIGHT + (tray_rows - 1) * TRAY_ROW_HEIGHT)
        width = min((rest.height - under) * (COLUMNS + 0.5) / (ROWS + 0.5), rest.width * 0.4)
        column, rest = rest.cut_right(round(width))
        right, flat_plate = column.cut_bottom(under)
    return ScreenLayout(top, bottom, left, right, rest, flat_plate)


@contextmanager
def bar(ui: Ui, rect: Rect) -> Iterator[Rect]:
    """The top or bottom bar, with a brass rule along its inner edge. Gives the room inside it."""
    with ui.panel(rect):
        ui.fill((rect.cut_top if rect.y > ui.whole.y else rect.cut_bottom)(ui.px(1))[0], theme.BRASS_DARK)
        yield rect.inset(ui.px(10), ui.px(8))


@contextmanager
def side_header(ui: Ui, layout: ScreenLayout, height: float) -> Iterator[tuple[Rect, ScreenLayout]]:
    """A strip over the left panel, which does not scroll with it. Gives the room in it, and the layout that is left."""
    strip, rest = layout.left.cut_top(height + ui.px(6))
    with ui.panel(strip):
        ui.fill(strip.cut_right(ui.px(1))[0], theme.EDGE)
        yield strip.cut_top(ui.px(6))[1].inset(ui.px(6), 0), layout._replace(left=rest)


@contextmanager
def side_panel(ui: Ui, key: str, rect: Rect) -> Iterator[Column]:
    with ui.panel(rect):
        ui.fill((rect.cut_left if rect.x else rect.cut_right)(ui.px(1))[0], theme.EDGE)
        with ui.column(key, rect, ui.px(11)) as column:
            yield column
