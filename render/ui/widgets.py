"""Buttons, sliders, chips, bubbles and dialogs."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from math import ceil

from PIL import Image

from render.rect import Rect
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.controls import Action, Control, Pointer
from render.ui.placement import clear_place, kept_inside
from render.ui.theme import Colour, TextStyle

BUTTON_HEIGHT = 34
ICON_SIZE = 18
BUBBLE_WIDTHS = (440, 280, 180, 1280)
"""Each is tried in turn, until one finds a clear place."""


@dataclass
class Button:
    """`key` is its id, which no language changes. One that is not `enabled` looks dim, and may still say why."""

    label: str
    action: Action
    icon: str = ""
    tip: str = ""
    primary: bool = False
    on: bool = False
    enabled: bool = True
    wordless: bool = False
    key: Hashable = field(kw_only=True)
    repeats: bool = False
    hold: tuple[Action, Action] | None = None
    """What to do as the mouse goes down and comes up, in place of `action`."""

    def width(self, ui: Ui) -> float:
        if self.wordless:
            return ui.em(BUTTON_HEIGHT + 2)
        icon = ui.em(ICON_SIZE + 6) if self.icon else 0
        return ui.width_of(self.label, theme.STRONG) + icon + ui.px(26)

    def place(self, ui: Ui, rect: Rect) -> bool:
        """Returns whether it is hovered over or focused."""
        key = self.key
        control = Control(key, rect, self.action, self.tip, default=self.primary, repeats=self.repeats)
        if self.hold:
            down, up = self.hold
            control.press, control.release = lambda _: down(), lambda _: up()
        lit = ui.add(control)
        colour = tile(ui, key, rect, lit and self.enabled, self.on, self.primary and self.enabled)
        colour = colour if self.enabled else theme.FAINT
        words = 0 if self.wordless else ui.width_of(self.label, theme.STRONG)
        icon = ui.em(ICON_SIZE + (6 if words else 0)) if self.icon else 0
        x, y = rect.centre
        inner = Rect.around(x, y, min(icon + words + 1, rect.width - ui.px(6)), rect.height)
        if self.icon:
            ui.icon(self.icon, inner.x + ui.em(ICON_SIZE) / 2, y, ui.em(ICON_SIZE), colour)
        if words:
            ui.text(self.label, inner.cut_left(icon)[1], theme.STRONG if self.primary else theme.BODY, colour, "centre")
        return lit


def tile(ui: Ui, key: Hashable, rect: Rect, lit: bool, on: bool = False, brass: bool = False) -> Colour:
    """The background of anything that can be pressed. Returns the colour to write on it in."""
    radius, pressed = ui.px(5), key == ui.held
    if brass:
        top = theme.BRASS_LIGHT if lit else theme.mixed(theme.BRASS, theme.WHITE, 0.1)
        bottom = theme.BRASS if lit else theme.BRASS_DARK
    else:
        top = theme.mixed(theme.IRON, theme.BRASS, 0.2 * on + 0.14 * lit)
        bottom = theme.mixed(top, theme.NIGHT, 0.3)
    ui.fill(rect, bottom if pressed else top, radius, to=top if pressed else bottom)
    plain_edge = theme.BRASS_DARK if lit else theme.EDGE
    ui.outline(rect, theme.BRASS_LIGHT if on or brass else plain_edge, radius, 2 if on else 1)
    ui.focus_ring(key, rect)
    return theme.INK if brass else theme.TEXT


def button_row(ui: Ui, rect: Rect, buttons: Sequence[Button], from_right: bool = False) -> Rect:
    """Places buttons side by side, each as wide as it needs, and returns what is left of the row."""
    gap = ui.px(6)
    length = sum(button.width(ui) + gap for button in buttons)
    used, rest = rect.cut_right(length) if from_right else rect.cut_left(length)
    x = used.x + gap if from_right else used.x
    for button in buttons:
        button.place(ui, Rect(x, rect.y, button.width(ui), rect.height))
        x += button.width(ui) + gap
    return rest


def button_grid(
    column: Column, buttons: Sequence[Button], stacked: bool = False, height: float = BUTTON_HEIGHT + 4
) -> None:
    """Buttons of one width, which fill as many rows as they need."""
    ui = column.ui
    gap = ui.px(8)
    widest = max(button.width(ui) for button in buttons)
    least = column.width if stacked else max(widest, (column.width + gap) / len(buttons) - gap - 1)
    for button, rect in zip(buttons, column.grid(len(buttons), least, ui.em(height), gap), strict=True):
        button.place(ui, rect)


def slider(ui: Ui, key: Hashable, rect: Rect, share: float, change: Callable[[float], object], step: float) -> None:
    """A value from 0 to 1. The arrow keys move it by `step`."""
    knob = ui.px(18)
    track = Rect.around(*rect.centre, max(1, rect.width - knob), ui.px(5))

    def follow(pointer: Pointer) -> None:
        change(min(1, max(0, (pointer.x - track.x) / track.width)))

    def nudge(by: int) -> None:
        change(min(1, max(0, share + by * step)))

    lit = ui.add(Control(key, rect, partial(nudge, 1), press=follow, drag=follow, nudge=nudge, repeats=True))
    meter(ui, track, share, theme.BRASS)
    handle = Rect.around(track.x + track.width * share, track.centre[1], knob, knob)
    ui.fill(handle, theme.WHITE if lit else theme.BRASS_LIGHT, knob, to=theme.BRASS)
    ui.focus_ring(key, rect)


def meter(ui: Ui, rect: Rect, share: float, colour: Colour) -> None:
    ui.fill(rect, theme.EDGE, rect.height)
    ui.fill(rect._replace(width=rect.width * min(1, max(0, share))), colour, rect.height)


def model_picture(ui: Ui, kind: str, x: float, y: float, size: float, seized: bool = False, alpha: float = 1) -> None:
    """A picture of a unit or a piece, from its own model."""
    side = max(4, round(size))
    if ui.shows(Rect.around(x, y, side, side)):
        make = partial(_portrait, kind, side, seized)
        ui.picture((kind, side, seized), make, x, y, theme.faded(theme.WHITE, alpha))


def _portrait(kind: str, side: int, seized: bool) -> Image.Image:
    from render.stage.portraits import portrait  # It imports OpenGL, which must wait for a context.

    return portrait(kind, side, seized)


def chip(
    ui: Ui, text: str, x: float, y: float, colour: Colour, background: Colour = theme.NIGHT, icon: str = ""
) -> Rect:
    """A few characters on a dark pill, legible over a stage."""
    height = ui.line_height(theme.TINY)
    icon_width = height * 0.85 if icon else 0
    rect = Rect.around(x, y, max(height, ui.width_of(text, theme.TINY) + icon_width + height * 0.6), height)
    ui.fill(rect, theme.faded(background, 0.9), height)
    ui.outline(rect, theme.faded(colour, 0.75), height)
    if icon:
        ui.icon(icon, rect.x + height * 0.62, y, height * 0.7, colour)
    ui.text(text, rect.cut_left(icon_width)[1], theme.TINY, colour, "centre")
    return rect


def card(ui: Ui, rect: Rect, edge: Colour = theme.BRASS_DARK, background: Colour = theme.PANEL) -> None:
    ui.keep_clear.append(rect)
    ui.fill(rect, theme.mixed(background, theme.WHITE, 0.03), ui.px(6), to=background)
    ui.outline(rect, edge, ui.px(6))


def bubble(ui: Ui, text: str, x: float, y: float, danger: bool = False, style: TextStyle = theme.BODY) -> None:
    """A message that takes no input. It stands above a point, or as near as it can without covering anything."""
    pad = ui.px(10)
    rect = _bubble_place(ui, text, x, y, style, pad)
    card(ui, rect, *((theme.DANGER, theme.DANGER_DARK) if danger else (theme.BRASS, theme.PANEL)))
    Column(ui, rect.x + pad, rect.y + pad / 2, rect.width - 2 * pad).text(text, style, align="centre")


def _bubble_place(ui: Ui, text: str, x: float, y: float, style: TextStyle, pad: int) -> Rect:
    """Where the window has no clear place, buttons are covered sooner than cards."""
    bounds, shapes = ui.whole.inset(pad / 2), []
    for widest in BUBBLE_WIDTHS:
        lines = ui.lines_of(text, min(ui.em(widest), bounds.width - 3 * pad), style) or ("",)
        width = ceil(max(ui.width_of(line, style) for line in lines)) + 2 * pad + 2
        height = len(lines) * ui.line_height(style) + pad
        shapes.append(Rect(x - width / 2, y - height - pad, width, height))
    buttons = [control.visible for control in ui.controls if control.action and control.visible.area]
    tries = product((ui.keep_clear + buttons, ui.keep_clear), shapes)
    places = (clear_place(shape, bounds, obstacles, pad / 2) for obstacles, shape in tries)
    return next(filter(None, places), kept_inside(shapes[-1], bounds))


@contextmanager
def dialog(ui: Ui, key: Hashable, width: float, least_height: float = 1, grows: bool = False) -> Iterator[Column]:
    """A card in the middle of a dimmed window, as tall as what it holds. One that `grows` hangs from the top."""
    ui.fill(ui.whole, theme.faded(theme.NIGHT, 0.62))
    room = ui.whole.inset(ui.px(16))
    height = max(ui.length_of(key), ui.em(least_height))
    rect = Rect.around(*room.centre, min(ui.em(width), room.width), min(height, room.height)).whole()
    if grows:
        top = room.y + (0 if ui.cramped else round(room.height / 5))
        rect = rect._replace(y=top).overlap(room)
    with ui.panel(rect):
        ui.outline(rect, theme.BRASS_DARK, width=2)
        ui.outline(rect.inset(ui.px(6)), theme.EDGE)
        with ui.column(key, rect, ui.px(26)) as column:
            yield column
