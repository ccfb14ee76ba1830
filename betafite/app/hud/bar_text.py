"""The text of the bars: the level's title and goal at the top, and the status line at the bottom."""

from betafite.app.hud.descriptions import goal
from betafite.text import _, level_words
from components.level import Level
from render.rect import Rect
from render.ui import Column, Ui, theme
from render.ui.widgets import BUTTON_HEIGHT, Button, button_row

STATUS_SIZES = (15, 14, 11)
"""The size of the status text on one line, on two and on three."""


def heading(ui: Ui, rect: Rect, level: Level, button: Button) -> Rect:
    """A button, the level's title and its goal. Returns the rest of the bar, for a strip."""
    row = Rect.around(*rect.centre, rect.width, ui.em(BUTTON_HEIGHT))
    rect = rect.cut_left(row.width - button_row(ui, row, [button]).width + ui.px(4))[1]
    words, rest = rect.cut_left(min(ui.em(232), rect.width * 0.3))
    upper, lower = words.cut_right(ui.px(8))[1].cut_top(words.height * 0.58)
    ui.explain("title", words, _("{title}. {goal}", title=level_words(level.title), goal=goal(level)))
    ui.text(level_words(level.title), upper, theme.TextStyle(20, bold=True), theme.BRASS_LIGHT)
    ui.text(goal(level), lower, theme.TextStyle(14), theme.MUTED)
    return rest


def status_room(ui: Ui, rect: Rect) -> tuple[Rect | None, Rect]:
    """Where large text leaves no room between the buttons, the status line has a row of its own."""
    if not ui.cramped:
        return None, rect
    line, rest = rect.cut_top(ui.line_height(theme.SMALL))
    return line._replace(y=line.y - ui.px(4)), rest


def status_line(ui: Ui, rect: Rect, text: str) -> None:
    """What is too long for one line goes on two or three, smaller, if there is the height for them."""
    rect = rect.inset(ui.px(6), 0)
    for count, size in enumerate(STATUS_SIZES, 1):
        lines = ui.lines_of(text, rect.width, theme.TextStyle(size))
        if len(lines) <= count or rect.height < ui.em(28):
            break
    if len(lines) > count:
        lines = (*lines[: count - 1], " ".join(lines[count - 1 :]))
    height = ui.em(size * 1.2)
    column = Column(ui, rect.x, rect.centre[1] - len(lines) * height / 2, rect.width)
    for line in lines:
        ui.text(line, column.row(height), theme.TextStyle(size))
