"""The editor's own widgets: a number to step or type, a box of tools, a switch, and a paragraph with an icon."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from betafite.app.app import App
from betafite.app.dialogs.text_prompt import DIGITS, TextPrompt
from betafite.text import _, number
from betafite.text.numbers import typed_number, with_marks
from plates.files.reading import BadInput
from render.ui import Action, Column, Control, Pointer, theme
from render.ui.widgets import Button, model_picture, tile

POINTER = "pointer"
POINTER_OUTLINE = ((14, 10), (14, 31), (19, 26.5), (22.5, 34), (26, 32.4), (22.6, 25), (29, 25))


@dataclass
class Stepper:
    """A labelled number. Its buttons and the arrow keys step it, and pressing the number asks for one to be typed."""

    key: str
    label: str
    low: float
    high: float
    tip: str
    step: float = 1
    grain: float = 1
    """A typed number is rounded to a multiple of this. With 1, `change` is given an int."""
    locked: bool | None = None
    """None for a number that can't be locked. One that can always has room for the lock."""
    model: str = ""
    """A kind whose picture stands in for the label in a narrow place."""

    def place(self, app: App, column: Column, value: float | None, change: Callable[[Any], object]) -> None:
        """With no value it is disabled, but keeps its place."""
        ui = column.ui
        side, label_width = ui.px(13) + ui.em(11), ui.width_of(self.label, theme.SMALL)
        width = 2 * side + ui.em(42)
        pictured = bool(self.model) and column.width < ui.em(150)
        if pictured:
            caption, box = column.row(ui.em(25), ui.px(4)).cut_left(ui.em(26))
        elif label_width + (0 if self.locked is None else ui.em(18)) > column.width - width:
            caption, box = column.row(ui.line_height(theme.SMALL)), column.row(ui.em(25), ui.px(4))
        else:
            box, caption = column.row(ui.em(25), ui.px(4)).cut_right(width)
        ui.explain(("about", self.key), caption, self.tip)
        if pictured:
            model_picture(ui, self.model, *caption.centre, caption.width * 1.2)
        else:
            ui.text(self.label, caption, theme.SMALL, theme.FAINT if value is None else theme.MUTED)
        if value is None:
            ui.fill(box, theme.WELL, ui.px(5))
            return
        if self.locked:
            x = caption.right - ui.em(5) if pictured else caption.x + label_width + ui.em(10)
            ui.icon("lock", x, caption.centre[1] + ui.em(6) * pictured, ui.em(12), theme.BRASS)
        can_step = {-1: value > self.low, 1: value < self.high}

        def nudge(by: int) -> None:
            if can_step[by]:
                change(self._rounded(min(self.high, max(self.low, value + by * self.step))))

        def press(by: int, pointer: Pointer) -> None:
            app.sounds.play("click")
            nudge(by)

        def ask() -> None:
            typed = with_marks(f"{value:.10g}")
            app.push(TextPrompt(app, self.label, self.tip, typed, lambda text: change(self._parsed(text)), DIGITS))

        lit = ui.add(Control(self.key, box, ask, self.tip, nudge=nudge))
        ui.fill(box, theme.IRON if lit else theme.WELL, ui.px(5))
        ui.text(number(value).replace("-", "−"), box.inset(side, 0), theme.SMALL_BOLD, align="centre")
        for by, icon, rect in ((-1, "minus", box.cut_left(side)[0]), (1, "plus", box.cut_right(side)[0])):
            lit = ui.add(Control((self.key, by), rect, tip=self.tip, press=partial(press, by), repeats=True))
            ink = tile(ui, (self.key, by), rect, lit and can_step[by])
            ui.icon(icon, *rect.centre, ui.em(13), ink if can_step[by] else theme.FAINT)
        ui.focus_ring(self.key, box)

    def _rounded(self, value: float) -> float:
        return round(value) if self.grain == 1 else round(round(value / self.grain) * self.grain, 1)

    def _parsed(self, text: str) -> float:
        with suppress(ValueError):
            if self.low <= typed_number(text) <= self.high:
                return self._rounded(typed_number(text))
        raise BadInput(_("Give a number from {low} to {high}", low=number(self.low), high=number(self.high)))


def stepper_grid(column: Column, count: int) -> list[Column]:
    """Places for steppers that have a `model`, two to a row where they fit."""
    ui = column.ui
    return [Column(ui, rect.x, rect.y, rect.width) for rect in column.grid(count, ui.em(100), ui.em(25), ui.px(4))]


class Tool(NamedTuple):
    label: str
    tip: str
    icon: str = ""
    """With none, the tool's id is a kind of unit or piece, and its model is shown."""


def tool_box(column: Column, tools: Mapping[Any, Tool], chosen: str | None, choose: Callable[[Any], object]) -> None:
    ui, style = column.ui, theme.TextStyle(13)
    side = ui.px(38)
    cells = column.grid(len(tools), ui.em(60), side + ui.line_height(style) + ui.px(2), ui.px(4))
    for (key, tool), rect in zip(tools.items(), cells, strict=True):
        lit = ui.add(Control(key, rect, partial(choose, key), tool.tip, repeats=True))
        ink = tile(ui, key, rect, lit, on=key == chosen)
        picture, caption = rect.cut_top(side)
        x, y = picture.centre
        if tool.icon == POINTER:
            ui.picture((POINTER, side), partial(_pointer, side), x, y, theme.BRASS_LIGHT)
        elif tool.icon:
            ui.icon(tool.icon, x, y + ui.px(3), side * 0.6, theme.BRASS_LIGHT)
        else:
            model_picture(ui, key, x, y + ui.px(2), side)
        ui.text(tool.label, caption.cut_bottom(ui.px(3))[1], style, ink, "centre")


def switch(column: Column, name: str, tip: str, on: bool, toggle: Action, key: str) -> None:
    """A button that shows a tick while it is on."""
    ui = column.ui
    Button(name, toggle, "check" if on else "", tip, on=on, key=key).place(ui, column.row(ui.em(28), ui.px(5)))


def icon_paragraph(column: Column, icon: str, colour: theme.Colour, text: str) -> None:
    ui, indent = column.ui, column.ui.em(21)
    ui.icon(icon, column.x + ui.em(7), column.y + ui.line_height(theme.SMALL) / 2, ui.em(14), colour)
    beside = Column(ui, column.x + indent, column.y, max(1, column.width - indent))
    beside.text(text, theme.SMALL)
    column.y = beside.y + ui.px(2)


def _pointer(side: int) -> Image.Image:
    """The outline is on a grid of 40, and is drawn at four times the size for smooth edges."""
    picture = Image.new("L", (side * 4, side * 4))
    ImageDraw.Draw(picture).polygon([(x * side / 10, y * side / 10) for x, y in POINTER_OUTLINE], 255)
    return picture.reduce(4)
