"""The strip of a Darkroom game's phases."""

from collections.abc import Callable, Sequence
from functools import partial

from betafite.app.hud.descriptions import sentences
from betafite.text import _
from components.level import Phase
from components.tables import COLUMNS, ROWS, PieceKind
from render.rect import Rect
from render.ui import Control, Ui, theme
from render.ui.widgets import Button, tile


def phase_strip(
    ui: Ui, rect: Rect, phases: Sequence[Phase], chosen: int | None, choose: Callable[[int], object]
) -> None:
    """Shows the phases that fit, with arrows to the rest. It scrolls only to show the chosen one, or else the last."""
    tip = _("Each run of the clock is a phase. Click one to change it, and the rest are played again")
    ui.explain("phases", rect, tip)
    if not phases:
        ui.text(_("Each run of the clock adds a phase here"), rect, theme.SMALL, theme.FAINT)
        return
    gap, width = ui.px(4), ui.em(104)
    room = max(1, int((rect.width - 2 * ui.em(26)) // (width + gap)))
    needed = len(phases) - 1 if chosen is None else chosen
    first = min(max(int(ui.memory.offsets.get("phases", 0)), needed - room + 1), needed, max(0, len(phases) - room))
    ui.memory.offsets["phases"] = first
    end, scrolls = min(len(phases), first + room), len(phases) > room
    row = partial(Rect, y=rect.y, height=rect.height)

    def arrow(x: float, key: str, name: str, icon: str, index: int) -> None:
        action, enabled = partial(choose, min(max(0, index), len(phases) - 1)), 0 <= index < len(phases)
        button = Button(name, action, icon, enabled=enabled, wordless=True, repeats=True, key=key)
        button.place(ui, row(x, width=ui.em(22)))

    left = rect.x + (ui.em(22) + gap) * scrolls
    if scrolls:
        arrow(rect.x, "earlier phase", _("Earlier phase"), "left", first - 1)
    for index in range(first, end):
        slot = row(left + (index - first) * (width + gap), width=width).inset(0, -ui.px(3))
        _card(ui, slot, index, phases[index], index == chosen, partial(choose, index))
    if scrolls:
        arrow(left + room * (width + gap), "later phase", _("Later phase"), "right", end)


def _card(ui: Ui, rect: Rect, index: int, phase: Phase, on: bool, choose: Callable[[], object]) -> None:
    """A small picture of the phase's board, with its number and its length."""
    title = _("Phase {number} lasts {seconds} s.", number=index + 1, seconds=phase.seconds)
    pieces = _(
        "Crystals: {crystals}. Friskets: {friskets}.", crystals=len(phase.crystals), friskets=len(phase.friskets)
    )
    control = Control(("phase", index), rect, choose, sentences(title, pieces, _("Click to change it.")))
    tile(ui, control.id, rect, ui.add(control), on)
    side = max(1, int((rect.height - ui.px(6)) // ROWS))
    glass = Rect(rect.x + ui.px(5), round(rect.centre[1] - side * ROWS / 2), side * COLUMNS, side * ROWS)
    ui.fill(glass, theme.WELL)
    for piece in phase.pieces:
        for cell in piece.cells:
            dot = Rect(glass.x + cell % COLUMNS * side, glass.y + cell // COLUMNS * side, side, side)
            ui.fill(dot, *((theme.GLOW, side) if piece.kind is PieceKind.CRYSTAL else (theme.MUTED, 0)))
    upper, lower = rect.cut_left(glass.width + ui.px(11))[1].inset(0, ui.px(4)).cut_top(rect.height * 0.38)
    ui.text(_("Phase {number}", number=index + 1), upper, theme.TextStyle(13), theme.MUTED)
    ui.text(_("{seconds} s", seconds=phase.seconds), lower, theme.STRONG)
