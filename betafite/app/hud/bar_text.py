"""The text of the bars: the level's title and goal at the top, and the status line at the bottom."""

from typing import Literal

from betafite.app.hud.descriptions import goal
from betafite.text import _, level_words
from betafite.text.credits import credited_title
from components.level import Level
from render.font.lines import SMALLEST_SHARE
from render.rect import Rect
from render.ui import Column, Ui, theme
from render.ui.widgets import BUTTON_HEIGHT, Button, bubble, button_row, card

TITLE, GOAL = theme.TextStyle(20, bold=True), theme.TextStyle(14)
STATUS_SIZES = (15, 14, 11)
"""The size of the status text on one line, on two and on three."""


def heading(ui: Ui, rect: Rect, level: Level, button: Button) -> Rect:
    """A button, the level's title and its goal. Returns the rest of the bar, for a strip."""
    row = Rect.around(*rect.centre, rect.width, ui.em(BUTTON_HEIGHT))
    rect = rect.cut_left(row.width - button_row(ui, row, [button]).width + ui.px(4))[1]
    title = level_words(level.title)
    by = _("by {author}", author=level.author) if level.author else ""
    by_width = ui.width_of(by, GOAL) + ui.px(10) if by else 0
    needed = max(ui.width_of(title, TITLE) + by_width / SMALLEST_SHARE, ui.width_of(goal(level), GOAL)) * SMALLEST_SHARE
    words, rest = rect.cut_left(max(min(ui.em(232), rect.width * 0.3), min(needed + ui.px(20), rect.width * 0.5)))
    upper, lower = words.cut_right(ui.px(8))[1].cut_top(words.height * 0.58)
    ui.explain("title", words, _("{title}. {goal}", title=credited_title(level), goal=goal(level)))
    if by:
        upper, after = upper.cut_left(min(ui.width_of(title, TITLE) + 1, max(upper.width - by_width, upper.width / 2)))
        ui.text(by, after.cut_left(ui.px(8))[1], GOAL, theme.BRASS)
    ui.text(title, upper, TITLE, theme.BRASS_LIGHT)
    ui.text(goal(level), lower, GOAL, theme.MUTED)
    return rest


def byline(column: Column, level: Level, align: Literal["left", "centre"] = "left") -> None:
    """The author, under a title."""
    if level.author:
        column.text(_("by {author}", author=level.author), theme.SMALL, theme.BRASS, align)


def status_room(ui: Ui, rect: Rect) -> tuple[Rect | None, Rect]:
    """Where large text leaves no room between the buttons, the status line has a row of its own."""
    if not ui.cramped:
        return None, rect
    buttons, line = rect.cut_bottom(ui.em(BUTTON_HEIGHT))
    return line._replace(y=line.y - ui.px(4)), buttons


def status_line(ui: Ui, rect: Rect, text: str, danger: bool = False) -> None:
    """What is too long for one line goes on two or three, smaller. What is longer still stands over the bar."""
    inner = rect.inset(ui.px(6), 0)
    for count, size in enumerate(STATUS_SIZES, 1):
        if len(lines := ui.lines_of(text, inner.width, theme.TextStyle(size))) <= count:
            break
    else:
        bubble(ui, text, rect.centre[0], rect.y - ui.px(4), danger, theme.SMALL)
        return
    if danger:
        card(ui, rect, theme.DANGER, theme.DANGER_DARK)
    elif text:
        ui.keep_clear.append(rect)
    height = ui.em(size * 1.2)
    column = Column(ui, inner.x, rect.centre[1] - len(lines) * height / 2, inner.width)
    for line in lines:
        ui.text(line, column.row(height), theme.TextStyle(size))
