"""The meters of a plate's night, dose and lays."""

from functools import partial

from betafite.app.hud.measures import measure_label, measure_shown, ticks_of_night
from betafite.text import N_, _, number
from components.level import Plate
from components.position import Position
from components.tables import Mode
from render.rect import Rect
from render.ui import Column, Ui, theme
from render.ui.widgets import meter

NEARLY_SPENT = 0.85
BUDGETS = {
    "seconds": ("moon", N_("Night, {spent} of {limit} s. Reach the end without the picture, and you lose")),
    "dose": (
        "dose",
        N_("Dose, {spent} of {limit}: each piece that shines adds 1 a second. Go past the limit, and you lose"),
    ),
    "lays": ("lay", N_("Lays, {spent} of {limit}: each piece laid counts, and so does each move. Lifting is free")),
}
"""The icon and the tip of each."""
VIGIL_TIPS = {
    "seconds": N_("Ticks, {spent} of {limit}. If the picture is not done when the last one ends, you lose"),
    "dose": N_("Dose, {spent} of {limit}: each piece that shines adds 1 a tick. Go past the limit, and you lose"),
}


def budgets(column: Column, plate: Plate, position: Position, compact: bool = False, ids: str = "budget") -> None:
    ui, used, mode = column.ui, position.ledger, Mode.VIGIL if position.automata else Mode.DARKROOM
    shown, tips = partial(measure_shown, mode), VIGIL_TIPS if mode is Mode.VIGIL else {}
    amounts = (
        (shown("seconds", used.ms / 1000), ticks_of_night(plate) if mode is Mode.VIGIL else plate.night),
        (shown("dose", used.dose / 1000), shown("dose", plate.dose)),
        (used.lays, plate.lays),
    )
    gap, line = ui.px(10), ui.line_height(theme.SMALL)
    least = column.width / len(BUDGETS) - gap if compact else column.width
    cells = column.grid(len(BUDGETS), least, (2 * line if compact else line) + ui.px(8), gap)
    for (name, (icon, tip)), (spent, limit), rect in zip(BUDGETS.items(), amounts, cells, strict=True):
        ui.explain((ids, name), rect, _(tips.get(name, tip), spent=spent, limit=limit))
        track, words = rect.cut_bottom(ui.px(6))
        figures = f"{number(spent)} / {number(limit)}"
        _measure_row(ui, words.cut_top(line)[0], measure_label(mode, name), "" if compact else figures, icon)
        if compact:
            ui.text(figures, words.cut_bottom(line + ui.px(2))[0], theme.SMALL_BOLD)
        share = spent / limit if limit else 1
        meter(ui, track, share, theme.DANGER if share >= NEARLY_SPENT else theme.BRASS)


def _measure_row(ui: Ui, rect: Rect, title: str, figures: str, icon: str) -> None:
    ui.icon(icon, rect.x + ui.em(7), rect.centre[1], ui.em(14), theme.BRASS)
    right, left = rect.cut_left(ui.em(20))[1].cut_right(ui.width_of(figures, theme.SMALL_BOLD) + ui.px(4))
    ui.text(title, left, theme.SMALL, theme.MUTED)
    ui.text(figures, right, theme.SMALL_BOLD, align="right")
