"""The tray, the budgets and the pars."""

from collections.abc import Callable, Mapping
from functools import partial

from betafite.app.hud.descriptions import MEASURES, number
from betafite.text.english import counted
from components.level import Plate
from components.position import Position
from components.tables import SHAPES, PieceKind
from plates.report import tray_left
from render.ui import theme
from render.ui.builder import Column
from render.ui.controls import Control
from render.ui.widgets import likeness, meter, tile

NEARLY_SPENT = 0.85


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
    least = min(ui.em(74), column.width / max(1, len(stock)) - ui.px(5)) if compact else column.width
    cells = column.grid(len(stock), least, ui.em(24) + ui.px(22 if compact else 30), ui.px(5))
    for (kind, left), rect in zip(stock.items(), cells, strict=True):
        does = "exposes the plate" if kind is PieceKind.CRYSTAL else f"masks {counted(len(SHAPES[kind]), 'cell')}"
        tip = f"{kind.capitalize()}: {does}. {left} of {plate.tray[kind]} in the tray"
        action = partial(take, kind) if take else None
        tile(ui, kind, rect, ui.add(Control(kind, rect, action, tip, repeats=True)), on=kind == in_hand)
        face, rest = rect.inset(ui.px(3)).cut_left(min(ui.px(40 if compact else 48), rect.width * 0.62))
        likeness(ui, kind, *face.centre, face.width, alpha=1 if left else 0.35)
        ink = theme.TEXT if left else theme.FAINT
        if compact:
            ui.text(str(left), rest, theme.STRONG, ink, "centre")
        else:
            ui.text(kind.capitalize(), rest.inset(ui.px(8), 0), theme.STRONG, ink)
            ui.text(f"× {left}", rest.inset(ui.px(8), 0), theme.BODY, ink, "right")


def budgets(column: Column, plate: Plate, position: Position, compact: bool = False) -> None:
    ui, used = column.ui, position.ledger
    rows = (
        ("moon", "Night", used.ms / 1000, plate.night, "seconds run. Reach the end without the picture, and you lose"),
        ("dose", "Dose", used.dose / 1000, plate.dose, "each crystal adds 1 a second. Go past the limit, and you lose"),
        ("lay", "Lays", used.lays, plate.lays, "each piece laid counts, and so does each move. Lifting is free"),
    )
    gap, line = ui.px(10), ui.line_height(theme.SMALL)
    least = column.width / len(rows) - gap if compact else column.width
    cells = column.grid(len(rows), least, (2 * line if compact else line) + ui.px(8), gap)
    for (icon, name, spent, limit, meaning), rect in zip(rows, cells, strict=True):
        ui.explain(("budget", name), rect, f"{name}, {number(spent)} of {number(limit)}: {meaning}")
        track, words = rect.cut_bottom(ui.px(6))
        badge, label = words.cut_top(line)[0].cut_left(ui.em(20))
        ui.icon(icon, badge.x + ui.em(7), badge.centre[1], ui.em(14), theme.BRASS)
        figures = f"{number(spent)} / {number(limit)}"
        room = label if compact else label.cut_right(ui.width_of(figures, theme.SMALL_BOLD) + ui.px(4))[1]
        ui.text(name, room, theme.SMALL, theme.MUTED)
        ui.text(figures, words.cut_bottom(line + ui.px(2))[0], theme.SMALL_BOLD, align="left" if compact else "right")
        meter(ui, track, spent / limit, theme.DANGER if spent / limit >= NEARLY_SPENT else theme.BRASS)


def par_table(column: Column, par: Mapping[str, float], now: Mapping[str, float], earned: frozenset[str]) -> None:
    ui = column.ui
    if par:
        column.caption("So far / par")
    for name, limit in par.items():
        rect = column.row(ui.line_height(theme.SMALL), ui.px(2))
        state = "You have this medal" if name in earned else "Match or beat it for a medal"
        ui.explain(("par", name), rect, f"{MEASURES[name]}: {number(now[name])} so far, par {number(limit)}. {state}")
        badge, label = rect.cut_left(ui.em(20))
        icon, colour = ("star", theme.BRASS_LIGHT) if name in earned else ("minus", theme.FAINT)
        ui.icon(icon, badge.x + ui.em(7), badge.centre[1], ui.em(14), colour)
        figures = f"{number(now[name])} / {number(limit)}"
        figure, label = label.cut_right(ui.width_of(figures, theme.SMALL_BOLD) + ui.px(4))
        ui.text(MEASURES[name], label, theme.SMALL, theme.MUTED)
        ui.text(figures, figure, theme.SMALL_BOLD, align="right")
