"""The strip of a Darkroom game's phases."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from betafite.app.hud.descriptions import sentences
from betafite.app.hud.measures import length_text
from betafite.app.pad.wording import said
from betafite.text import N_, _
from components.level import Phase
from components.tables import COLUMNS, MINERALS, ROWS, SHINING, Mode, PieceKind
from render.rect import Rect
from render.ui import Action, Control, Pointer, Ui, theme
from render.ui.widgets import Button, tile

RULER_HEIGHT = 13
DOT_COLOURS = dict.fromkeys(SHINING, theme.GLOW) | {PieceKind.SALT: theme.WHITE}


class PlanControls(NamedTuple):
    """What the strip has in play, and not in the level editor."""

    played: int
    reached: int
    """How many phases are played already, and how many can be."""
    share: float
    """How much of the chosen phase is shown as run."""
    add: Action
    move: Callable[[int, int], object]
    seek: Callable[[int, float], object]
    scrub: Callable[[int], object]


class _Slots(NamedTuple):
    """Where the cards lie. Those that are scrolled out of sight lie beyond the ends."""

    first: Rect
    pitch: float
    shown: range
    total: int

    def rect(self, index: int) -> Rect:
        return self.first._replace(x=self.first.x + (index - self.shown.start) * self.pitch)

    def at(self, x: float) -> tuple[int, float]:
        """The nearest phase, and how far along its card this is."""
        index = min(max(0, self.shown.start + int((x - self.first.x) // self.pitch)), self.total - 1)
        return index, min(1, max(0, (x - self.rect(index).x) / self.first.width))


def phase_strip(
    ui: Ui,
    rect: Rect,
    phases: Sequence[Phase],
    chosen: int | None,
    choose: Callable[[int], object],
    plan: PlanControls | None = None,
    mode: Mode = Mode.DARKROOM,
) -> None:
    """Shows the phases that fit, with arrows to the rest. It scrolls only to show the chosen one, or the present."""
    ui.explain("phases", rect, said(ui.buttons, N_("Each run of the clock is a phase. Click one to change it")))
    gap, width, arrow_width = ui.px(4), ui.em(104), ui.em(22)
    add_width = ui.em(30) if plan else 0
    room = max(1, int((rect.width - 2 * (arrow_width + gap) - add_width) // (width + gap)))
    latest = max(0, min(plan.played if plan else len(phases), len(phases) - 1))
    needed = latest if chosen is None else chosen
    first = min(max(int(ui.memory.offsets.get("phases", 0)), needed - room + 1), needed, max(0, len(phases) - room))
    ui.memory.offsets["phases"] = first
    shown, scrolls = range(first, min(len(phases), first + room)), len(phases) > room
    row = rect.inset(0, -ui.px(3))
    if plan and phases:
        row = row._replace(y=row.y - ui.px(2), height=row.height - ui.px(RULER_HEIGHT - 6))
    slots = _Slots(row._replace(x=row.x + (arrow_width + gap) * scrolls, width=width), width + gap, shown, len(phases))

    def arrow(x: float, key: str, name: str, icon: str, index: int) -> None:
        action, enabled = partial(choose, min(max(0, index), len(phases) - 1)), 0 <= index < len(phases)
        button = Button(name, action, icon, enabled=enabled, wordless=True, repeats=True, key=key)
        button.place(ui, row._replace(x=x, width=arrow_width))

    if scrolls:
        arrow(rect.x, "earlier phase", _("Earlier phase"), "left", first - 1)
    for index in shown:
        _card(ui, slots, index, phases[index], index == chosen, partial(choose, index), plan, mode)
    after = slots.rect(shown.stop).x
    if scrolls:
        arrow(after, "later phase", _("Later phase"), "right", shown.stop)
        after += arrow_width + gap
    if plan:
        tip = _("Plans a phase, without playing it")
        add = Button(_("Plan a phase"), plan.add, "plus", tip, wordless=bool(phases), key="add phase")
        add.place(ui, row._replace(x=after, width=add_width if phases else add.width(ui)))
        if phases:
            _ruler(ui, slots, chosen, plan)
    elif not phases:
        ui.text(_("Each run of the clock adds a phase here"), rect, theme.SMALL, theme.FAINT)


def _card(
    ui: Ui, slots: _Slots, index: int, phase: Phase, on: bool, choose: Action, plan: PlanControls | None, mode: Mode
) -> None:
    """A small picture of the phase's board, with its number and its length. A planned one is flat, with a pencil."""
    rect, planned = slots.rect(index), bool(plan and index >= plan.played)
    length = length_text(mode, phase.seconds)
    title = _("Phase {number}: {length}.", number=index + 1, length=length)
    control = Control(("phase", index), rect, choose, sentences(title, said(ui.buttons, N_("Click to change it."))))
    if plan:
        unreached = index >= plan.reached
        state = _("It is never reached.") if unreached else _("It is planned.") if planned else ""
        control.tip = sentences(title, state, said(ui.buttons, N_("Click to change it, or drag it.")))
        control.release = lambda pointer: plan.move(index, slots.at(pointer.x)[0])
    tile(ui, control.id, rect, ui.add(control), on)
    if planned:
        ui.fill(rect.inset(ui.px(2)), theme.mixed(theme.WELL, theme.COOL, 0.12), ui.px(4))
    side = max(1, int((rect.height - ui.px(1)) // ROWS))
    glass = Rect(rect.x + ui.px(5), round(rect.centre[1] - side * ROWS / 2), side * COLUMNS, side * ROWS)
    ui.fill(glass.overlap(rect.inset(ui.px(2))), theme.WELL)
    for piece in phase.pieces:
        for cell in piece.cells:
            dot = Rect(glass.x + cell % COLUMNS * side, glass.y + cell // COLUMNS * side, side, side)
            ui.fill(dot, DOT_COLOURS.get(piece.kind, theme.MUTED), side if piece.kind in MINERALS else 0)
    upper, lower = rect.cut_left(glass.width + ui.px(9))[1].inset(0, ui.px(3)).cut_top(rect.height * 0.38)
    ui.text(_("Phase {number}", number=index + 1), upper, theme.TextStyle(13), theme.COOL if planned else theme.MUTED)
    ui.text(length, lower, theme.STRONG)
    if plan and (planned or unreached):
        icon, colour = ("warning", theme.DANGER) if unreached else ("pencil", theme.COOL)
        ui.icon(icon, rect.right - ui.em(10), lower.centre[1], ui.em(13), colour)


def _ruler(ui: Ui, slots: _Slots, chosen: int | None, plan: PlanControls) -> None:
    """Runs under the cards. Its knob is at the moment that the plate shows."""
    cards = slots.first.union(slots.rect(slots.shown[-1]))
    rect = Rect(cards.x, cards.bottom, cards.width, ui.px(RULER_HEIGHT))

    def seek(pointer: Pointer) -> None:
        plan.seek(*slots.at(pointer.x))

    tip = said(ui.buttons, N_("Drag along here to see the plate at any moment"))
    step = partial(plan.scrub, 1)
    lit = ui.add(Control("scrub", rect, step, tip, press=seek, drag=seek, nudge=plan.scrub, repeats=True))
    for index in slots.shown:
        track = Rect.around(slots.rect(index).centre[0], rect.centre[1], slots.first.width, ui.px(3))
        ui.fill(track, theme.BRASS_DARK if index < plan.played else theme.mixed(theme.EDGE, theme.COOL, 0.4))
    x = slots.rect(plan.played if chosen is None else chosen).x + plan.share * slots.first.width
    knob = Rect.around(min(max(x, rect.x), rect.right), rect.centre[1], ui.px(11), ui.px(11))
    ui.fill(knob, theme.WHITE if lit else theme.BRASS_LIGHT, knob.width)
    ui.focus_ring("scrub", rect)
    dragged = next((index for index in slots.shown if ui.held == ("phase", index)), None)
    if dragged is not None and ui.mouse and (to := slots.at(ui.mouse[0])[0]) != dragged:
        ui.outline(slots.rect(dragged), theme.WHITE, ui.px(5), 2)
        edge = slots.rect(to).x + (slots.pitch if to > dragged else 0) - ui.px(4)
        ui.fill(Rect(min(max(edge, cards.x - ui.px(4)), cards.right), cards.y, ui.px(4), cards.height), theme.WHITE)
