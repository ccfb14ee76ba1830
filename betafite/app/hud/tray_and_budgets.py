"""The blocks of a side panel that show the tray, the budgets and the pars."""

from collections.abc import Callable
from functools import partial
from math import ceil

from betafite.app.hud.descriptions import sentences
from betafite.app.hud.layout import TRAY_ACROSS
from betafite.app.hud.measures import measure_label, measure_shown, ticks_of_night
from betafite.app.pad.wording import said
from betafite.text import N_, _, label, ngettext, number
from components.grid import can_turn
from components.level import Plate
from components.position import Position
from components.tables import SHAPES, Mode, PieceKind
from plates.position_report import tray_left
from render.rect import Rect
from render.ui import Column, Control, Ui, theme
from render.ui.widgets import meter, model_picture, tile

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
PRINTS = {
    PieceKind.CRYSTAL: N_("It prints a dot in 3 s, a plus in 12 s and a block in 48 s."),
    PieceKind.PRISM: N_("It prints a dot in 3 s, an X in 12 s and a block in 48 s."),
    PieceKind.NEEDLE: N_("It prints a domino in 3 s, a line of 4 in 12 s and a spindle in 48 s."),
    PieceKind.SALT: N_("It clears a dot in 3 s, a plus in 12 s and a block in 48 s. It adds no dose."),
}
VIGIL_PRINTS = {
    PieceKind.CRYSTAL: N_("It prints a dot in 1 tick, a plus in 4 and a block in 16."),
    PieceKind.PRISM: N_("It prints a dot in 1 tick, an X in 4 and a block in 16."),
    PieceKind.NEEDLE: N_("It prints a domino in 1 tick, a line of 4 in 4 and a spindle in 16."),
    PieceKind.SALT: N_("It clears a dot in 1 tick, a plus in 4 and a block in 16. It adds no dose."),
}
ROOMY_TRAY = 6
"""A list of more kinds than this has lower rows, so that all nine fit a small window."""


def tray(
    column: Column,
    plate: Plate,
    position: Position,
    in_hand: PieceKind | None = None,
    take: Callable[[PieceKind], object] | None = None,
    compact: bool = False,
) -> None:
    """`compact` sets the pieces side by side, without their names."""
    ui, stock = column.ui, tray_left(plate, position)
    across = ceil(len(stock) / ceil(len(stock) / TRAY_ACROSS))
    least = min(ui.em(74), column.width / across - ui.px(5)) if compact else column.width
    height = ui.em(24) + ui.px(22 if compact else 30 if len(stock) <= ROOMY_TRAY else 16)
    cells = column.grid(len(stock), least, height, ui.px(5))
    for (kind, left), rect in zip(stock.items(), cells, strict=True):
        name, count = label(kind), len(SHAPES[kind])
        covers = ngettext("{name}: covers {count} cell.", "{name}: covers {count} cells.", count, name=name)
        prints = (VIGIL_PRINTS if position.automata else PRINTS).get(kind)
        turning = said(ui.buttons, N_("Click it again to turn it.")) if take and can_turn(kind) else None
        stocked = _("{left} of {all} in the tray.", left=left, all=plate.tray[kind])
        tip = sentences(_("{name}: {effect}", name=name, effect=_(prints)) if prints else covers, stocked, turning)
        action = partial(take, kind) if take else None
        tile(ui, kind, rect, ui.add(Control(kind, rect, action, tip, repeats=True)), on=kind == in_hand)
        face, rest = rect.inset(ui.px(3)).cut_left(min(ui.px(40 if compact else 48), rect.width * 0.62, height))
        model_picture(ui, kind, *face.centre, face.width, alpha=1 if left else 0.35)
        ink = theme.TEXT if left else theme.FAINT
        if compact:
            ui.text(str(left), rest, theme.STRONG, ink, "centre")
        else:
            ui.text(name, rest.inset(ui.px(8), 0).cut_right(ui.em(28))[1], theme.STRONG, ink)
            ui.text(f"× {left}", rest.inset(ui.px(8), 0), theme.BODY, ink, "right")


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
        _measure_row(
            ui, words.cut_top(line)[0], measure_label(mode, name), "" if compact else figures, icon, theme.BRASS
        )
        if compact:
            ui.text(figures, words.cut_bottom(line + ui.px(2))[0], theme.SMALL_BOLD)
        share = spent / limit if limit else 1
        meter(ui, track, share, theme.DANGER if share >= NEARLY_SPENT else theme.BRASS)


def _measure_row(ui: Ui, rect: Rect, title: str, figures: str, icon: str, colour: theme.Colour) -> None:
    ui.icon(icon, rect.x + ui.em(7), rect.centre[1], ui.em(14), colour)
    right, left = rect.cut_left(ui.em(20))[1].cut_right(ui.width_of(figures, theme.SMALL_BOLD) + ui.px(4))
    ui.text(title, left, theme.SMALL, theme.MUTED)
    ui.text(figures, right, theme.SMALL_BOLD, align="right")
