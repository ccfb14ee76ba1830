"""The strip of a Darkroom game's phases."""

from collections.abc import Callable, Sequence
from functools import partial

from betafite.app.hud.descriptions import number
from betafite.text.english import counted
from components.level import Phase
from components.tables import COLUMNS, ROWS, PieceKind
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Ui
from render.ui.controls import Control
from render.ui.widgets import Button, tile


def phase_strip(
    ui: Ui,
    rect: Rect,
    phases: Sequence[Phase],
    chosen: int | None = None,
    choose: Callable[[int], object] | None = None,
) -> None:
    """Shows the phases that fit, with arrows to the rest. It scrolls only to show the chosen one, or else the last."""
    ui.explain(
        "phases", rect, "Each run of the clock is a phase. Click one to change it, and the rest are played again"
    )
    if not phases:
        ui.text("Each run of the clock adds a phase here", rect, theme.SMALL, theme.FAINT)
        return
    gap, width = ui.px(4), ui.em(104)
    room = max(1, int((rect.width - 2 * ui.em(26)) // (width + gap)))
    needed = len(phases) - 1 if chosen is None else chosen
    first = min(max(int(ui.memory.offsets.get("phases", 0)), needed - room + 1), needed, max(0, len(phases) - room))
    ui.memory.offsets["phases"] = first
    shown = range(first, min(len(phases), first + room))
    arrows = choose if len(phases) > room else None
    if arrows:
        arrow, rect = rect.cut_left(ui.em(22) + gap)
        earlier = partial(arrows, max(0, first - 1))
        button = Button("Earlier phase", earlier, "left", enabled=first > 0, wordless=True, repeats=True)
        button.place(ui, arrow.cut_right(gap)[1])
    for index in shown:
        slot, rect = rect.cut_left(width + gap)
        _card(ui, slot.cut_right(gap)[1].inset(0, -ui.px(3)), index, phases[index], index == chosen, choose)
    if arrows:
        later, more = partial(arrows, min(shown.stop, len(phases) - 1)), shown.stop < len(phases)
        button = Button("Later phase", later, "right", enabled=more, wordless=True, repeats=True)
        button.place(ui, rect.cut_left(ui.em(22))[0])


def _card(ui: Ui, rect: Rect, index: int, phase: Phase, on: bool, choose: Callable[[int], object] | None) -> None:
    holds = f"{counted(len(phase.crystals), 'crystal')} and {counted(len(phase.friskets), 'frisket')}"
    tip = f"Phase {index + 1}: {holds} for {number(phase.seconds)} s"
    control = Control(("phase", index), rect, tip=tip)
    if choose:
        control.action, control.tip = partial(choose, index), f"{tip}. Click to change it"
    tile(ui, control.id, rect, ui.add(control), on)
    side = max(1, int((rect.height - ui.px(6)) // ROWS))
    glass = Rect(rect.x + ui.px(5), round(rect.centre[1] - side * ROWS / 2), side * COLUMNS, side * ROWS)
    ui.fill(glass, theme.WELL)
    for piece in phase.pieces:
        for cell in piece.cells:
            dot = Rect(glass.x + cell % COLUMNS * side, glass.y + cell // COLUMNS * side, side, side)
            ui.fill(dot, *((theme.GLOW, side) if piece.kind is PieceKind.CRYSTAL else (theme.MUTED, 0)))
    upper, lower = rect.cut_left(glass.width + ui.px(11))[1].inset(0, ui.px(4)).cut_top(rect.height * 0.38)
    ui.text(f"Phase {index + 1}", upper, theme.Type(13), theme.MUTED)
    ui.text(f"{number(phase.seconds)} s", lower, theme.STRONG)
