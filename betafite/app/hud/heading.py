"""The left end of the top bar, and the line of description in the bottom one."""

from betafite.app.hud.descriptions import goal
from components.level import Level
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Ui
from render.ui.widgets import BUTTON_HEIGHT, Button, button_row


def heading(ui: Ui, rect: Rect, level: Level, button: Button) -> Rect:
    """A button, the level's title and its goal. Returns the rest of the bar, for a strip."""
    row = Rect.around(*rect.centre, rect.width, ui.em(BUTTON_HEIGHT))
    _, rect = rect.cut_left(row.width - button_row(ui, row, [button]).width + ui.px(4))
    words, rest = rect.cut_left(min(ui.em(232), rect.width * 0.3))
    title, aim = words.cut_right(ui.px(8))[1].cut_top(words.height * 0.58)
    ui.explain("title", words, f"{level.title}: {goal(level).lower()}")
    ui.text(level.title, title, theme.Type(20, bold=True), theme.BRASS_LIGHT)
    ui.text(goal(level), aim, theme.Type(14), theme.MUTED)
    return rest


def status_room(ui: Ui, rect: Rect) -> tuple[Rect | None, Rect]:
    """Where large text leaves no room between the buttons, the description has a row of its own."""
    if not ui.cramped:
        return None, rect
    line, rest = rect.cut_top(ui.line_height(theme.SMALL))
    return line._replace(y=line.y - ui.px(4)), rest


def status_line(ui: Ui, rect: Rect, text: str) -> None:
    """One line. What is too long for the bar goes on two, smaller."""
    rect = rect.inset(ui.px(6), 0)
    small = theme.Type(14)
    if ui.width_of(text, theme.SMALL) <= rect.width or rect.height < 1.8 * ui.line_height(small):
        ui.text(text, rect, theme.SMALL)
        return
    first, *others = ui.lines_of(text, rect.width, small)
    for line, half in zip((first, " ".join(others)), rect.cut_top(rect.height / 2), strict=True):
        ui.text(line, half, small)
