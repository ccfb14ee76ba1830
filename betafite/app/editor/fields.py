"""The editor's own controls: a number to step or type, a line of text to change, and a box of tools."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from PIL import Image, ImageDraw

from betafite.app.app import App
from betafite.app.dialogs.text_prompt import DIGITS, TextPrompt
from betafite.app.hud.descriptions import number
from plates.files.reading import BadInput
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.controls import Action, Control
from render.ui.widgets import likeness, tile

T = TypeVar("T", bound=str)
ROW_HEIGHT = 25
POINTER = "pointer"
POINTER_OUTLINE = ((14, 10), (14, 31), (19, 26.5), (22.5, 34), (26, 32.4), (22.6, 25), (29, 25))


@dataclass
class Stepper:
    """Its id is its label. The arrow keys step it, and pressing the number asks for one to be typed."""

    label: str
    value: float
    change: Callable[[Any], object]
    low: float
    high: float
    tip: str
    step: float = 1
    grain: float = 1
    """A typed number is rounded to a multiple of this. With 1, `change` is given an int."""
    locked: bool | None = None
    """None for a number that can't be locked. One that can always has room for the lock."""
    enabled: bool = True
    """One that is not keeps its place, with no number in it."""

    def place(self, app: App, column: Column) -> None:
        ui = column.ui
        side = ui.px(13) + ui.em(11)
        width = 2 * side + ui.em(42)
        label = self.label if self.locked is None else f"{self.label}     "
        if ui.width_of(label, theme.SMALL) > column.width - width:
            words = column.row(ui.line_height(theme.SMALL))
            box = column.row(ui.em(ROW_HEIGHT), ui.px(4))
        else:
            box, words = column.row(ui.em(ROW_HEIGHT), ui.px(4)).cut_right(width)
        ui.explain(("about", self.label), words, self.tip)
        ui.text(self.label, words, theme.SMALL, theme.MUTED if self.enabled else theme.FAINT)
        if not self.enabled:
            ui.fill(box, theme.WELL, ui.px(5))
            return
        if self.locked:
            x = words.x + ui.width_of(self.label, theme.SMALL) + ui.em(10)
            ui.icon("lock", x, words.centre[1], ui.em(12), theme.BRASS)
        lit = ui.add(Control(self.label, box, partial(self._ask, app), self.tip, nudge=self._nudge))
        ui.fill(box, theme.IRON if lit else theme.WELL, ui.px(5))
        ui.text(number(self.value).replace("-", "−"), box.inset(side, 0), theme.SMALL_BOLD, align="centre")
        self._arrow(app, ui, box.cut_left(side)[0], -1, self.value > self.low)
        self._arrow(app, ui, box.cut_right(side)[0], 1, self.value < self.high)
        ui.focus_ring(self.label, box)

    def _arrow(self, app: App, ui: Ui, rect: Rect, by: int, usable: bool) -> None:
        def press(_: object) -> None:
            app.sounds.play("click")
            self._nudge(by)

        lit = ui.add(Control((self.label, by), rect, tip=self.tip, press=press, repeats=True))
        ink = tile(ui, (self.label, by), rect, lit and usable)
        ui.icon("plus" if by > 0 else "minus", *rect.centre, ui.em(13), ink if usable else theme.FAINT)

    def _nudge(self, by: int) -> None:
        if (self.high - self.value if by > 0 else self.value - self.low) > 0:
            self._set(min(self.high, max(self.low, self.value + by * self.step)))

    def _set(self, value: float) -> None:
        self.change(round(value) if self.grain == 1 else round(round(value / self.grain) * self.grain, 1))

    def _ask(self, app: App) -> None:
        app.push(TextPrompt(app, self.label, self.tip, f"{self.value:.10g}", self._take, DIGITS))

    def _take(self, text: str) -> None:
        complaint = BadInput(f"Give a number from {number(self.low)} to {number(self.high)}")
        try:
            value = float(text)
        except ValueError:
            raise complaint from None
        if not self.low <= value <= self.high:
            raise complaint
        self._set(value)


def text_field(column: Column, key: Hashable, text: str, blank: str, change: Action) -> None:
    """Shows some lines of a text, and is pressed to change it."""
    ui, pad = column.ui, column.ui.px(8)
    lines = ui.lines_of(text or blank, column.width - 2 * pad - ui.em(24))[:3] or ("",)
    rect = column.row(len(lines) * ui.line_height() + 2 * pad, ui.px(12))
    lit = ui.add(Control(key, rect, change))
    ui.fill(rect, theme.WELL, ui.px(4))
    ui.outline(rect, theme.BRASS if lit else theme.EDGE, ui.px(4))
    ui.focus_ring(key, rect)
    ui.icon("pencil", rect.right - pad - ui.em(8), rect.centre[1], ui.em(16), theme.BRASS)
    inside = Column(ui, rect.x + pad, rect.y + pad, rect.width - 2 * pad)
    for line in lines:
        ui.text(line, inside.row(ui.line_height()), colour=theme.TEXT if text else theme.FAINT)


def tool_box(
    column: Column, tips: Mapping[T, str], in_hand: str, take: Callable[[T], object], icons: Mapping[str, str] = {}
) -> None:
    """A tile for each tool, with its icon or else its model."""
    ui, style = column.ui, theme.Type(13)
    face = ui.px(38)
    cells = column.grid(len(tips), ui.em(60), face + ui.line_height(style) + ui.px(2), ui.px(4))
    for (name, tip), rect in zip(tips.items(), cells, strict=True):
        control = Control(name, rect, partial(take, name), tip, repeats=True)
        ink = tile(ui, name, rect, ui.add(control), on=name == in_hand)
        picture, words = rect.cut_top(face)
        if icons.get(name) == POINTER:
            ui.picture((POINTER, face), partial(_pointer, face), *picture.centre, theme.BRASS_LIGHT)
        elif name in icons:
            ui.icon(icons[name], picture.centre[0], picture.centre[1] + ui.px(3), face * 0.6, theme.BRASS_LIGHT)
        else:
            likeness(ui, name, picture.centre[0], picture.centre[1] + ui.px(2), face)
        ui.text(name.capitalize(), words.cut_bottom(ui.px(3))[1], style, ink, "centre")


def _pointer(side: int) -> Image.Image:
    """The outline is on a grid of 40, and is drawn at four times the size for smooth edges."""
    picture = Image.new("L", (side * 4, side * 4))
    ImageDraw.Draw(picture).polygon([(x * side / 10, y * side / 10) for x, y in POINTER_OUTLINE], 255)
    return picture.reduce(4)
