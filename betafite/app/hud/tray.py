"""The tray in a side panel: each kind of piece, how many are left, and what it prints."""

from collections.abc import Callable
from functools import partial
from math import ceil

from betafite.app.hud.descriptions import sentences
from betafite.app.hud.layout import TRAY_ACROSS
from betafite.app.pad.wording import said
from betafite.text import N_, _, label, ngettext
from components.grid import can_turn
from components.level import Plate
from components.position import Position
from components.tables import SHAPES, PieceKind
from plates.position_report import tray_left
from render.ui import Column, Control, theme
from render.ui.widgets import model_picture, tile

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
    if not stock:
        return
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
