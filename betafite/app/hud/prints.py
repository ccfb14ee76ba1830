"""A level's print on the screen: covered, developing or done."""

from functools import partial

from betafite.story.pictures import drawing_of, print_name
from components.level import Level, Plate
from render.prints import ASPECT, STAGES, print_picture, target_picture
from render.rect import Rect
from render.ui import Ui, theme

DEVELOP_S = 2.4
NAMED_FROM = 0.8
"""The share of the developing after which the name fades in."""


def show_print(ui: Ui, level: Level, x: float, y: float, height: float, developed: bool, alpha: float = 1) -> None:
    """One that is not `developed` is an empty mount, which gives nothing away."""
    sheet = Rect.around(x, y, round(height * ASPECT), round(height))
    if developed:
        _show_stage(ui, level, sheet, STAGES - 1, alpha)
    else:
        ui.fill(sheet, theme.faded(theme.IRON, alpha), to=theme.faded(theme.PANEL, alpha))
        ui.outline(sheet.inset(height * 0.06), theme.faded(theme.EDGE, alpha))


def develop_print(ui: Ui, level: Level, sheet: Rect, share: float) -> Rect:
    """As `share` goes from 0 to 1 each stage fades into the next, and then the name comes. Returns what it fills."""
    stage, onward = divmod(share * (STAGES - 1), 1)
    _show_stage(ui, level, sheet, int(stage), 1)
    if onward:
        _show_stage(ui, level, sheet, int(stage) + 1, onward)
    name, bottom = print_name(level), sheet.bottom
    colour = theme.faded(theme.PAPER, max(0, (share - NAMED_FROM) / (1 - NAMED_FROM)))
    for line in ui.lines_of(name, sheet.width)[:2] if name else ():
        row = Rect(sheet.x, bottom + ui.px(6), sheet.width, ui.line_height())
        ui.text(line, row, theme.BODY, colour, "centre")
        bottom += row.height
    return sheet._replace(height=bottom - sheet.y)


def show_target(ui: Ui, plate: Plate, x: float, y: float, height: int) -> None:
    ui.picture(("target", plate.target, height), partial(target_picture, plate, height), x, y)


def _show_stage(ui: Ui, level: Level, sheet: Rect, stage: int, alpha: float) -> None:
    if ui.shows(sheet):
        pixels, drawing = max(2, round(sheet.height)), drawing_of(level)
        key = level.plate.target if level.plate else level.machine, level.mode, level.title, drawing, pixels, stage
        make = partial(print_picture, level, pixels, drawing, stage)
        ui.picture(key, make, *sheet.centre, theme.faded(theme.WHITE, alpha))
