"""What a screen's `build` is handed: a draw list that also collects controls, and lays out scrolling columns."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from render.rect import Rect
from render.ui import theme
from render.ui.atlas import Atlas
from render.ui.controls import Control, Pointer, UiMemory
from render.ui.draw_list import Align, DrawList
from render.ui.theme import Colour, TextStyle

T = TypeVar("T")

CRAMPED_WIDTH = 1000
WHEEL_STEP = 48


class Ui(DrawList):
    def __init__(self, atlas: Atlas, size: tuple[int, int], text_scale: float) -> None:
        super().__init__(atlas, size, text_scale)
        self.controls: list[Control] = []
        self.keep_clear: list[Rect] = []
        """The cards and lines built so far, which no bubble may cover."""
        self.memory = UiMemory()
        self.mouse: tuple[float, float] | None = None
        self.hovered: Hashable = None
        self.held: Hashable = None
        self.focus: Hashable = None
        """The focused control, while the keyboard is in use."""
        self.buttons: Mapping[str, str] = {}
        """The glyphs of each action's buttons, while a controller is in use."""
        self.tip = ""
        """One line on what is hovered over or focused. A screen shows it after building all else."""
        self.settled = True
        """False asks for another build at once, since a length was learned in this one."""
        self._lengths_used: set[Hashable] = set()

    @property
    def cramped(self) -> bool:
        """Whether large text leaves so little room that buttons should drop their words."""
        return self.size[0] < self.em(CRAMPED_WIDTH)

    def add(self, control: Control) -> bool:
        """Makes a control live, over those before it. Returns whether it is hovered over or focused."""
        control.visible = control.rect.overlap(self.clip)
        self.controls.append(control)
        lit = control.id in (self.hovered, self.focus)
        if lit and control.tip:
            self.tip = control.tip
        return lit

    def explain(self, key: Hashable, rect: Rect, tip: str) -> bool:
        """Gives a part of the picture a line to show when it is hovered over."""
        return self.add(Control(key, rect, tip=tip))

    def picked(self, key: Hashable, pick: Callable[[float, float], T | None]) -> T | None:
        """What `pick` finds under the mouse, while that is over this control."""
        return pick(*self.mouse) if self.mouse and self.hovered == key else None

    def focus_ring(self, key: Hashable, rect: Rect) -> None:
        if key == self.focus:
            self.outline(rect.inset(-self.px(3)), theme.COOL, self.px(7), 2)

    def length_of(self, key: Hashable) -> float:
        """How long a column came out in the last build, for sizing what holds it."""
        self._lengths_used.add(key)
        return self.memory.lengths.get(key, 0)

    @contextmanager
    def column(self, key: Hashable, rect: Rect, padding: float = 0) -> Iterator["Column"]:
        """Rows laid one under another, which scroll where they do not fit even with the bottom padding used up."""
        memory, step = self.memory, self.em(WHEEL_STEP)
        overflow = memory.lengths.get(key, 0) - rect.height
        room = overflow if overflow > padding else 0
        wanted = max(memory.offsets.get(key, 0), 0)
        if self.mouse and rect.holds(*self.mouse):
            # A column that has shrunk would scroll back, and slide its controls under the mouse.
            room = max(room, min(wanted, memory.offsets.get(("shown", key), 0)))
        offset = memory.offsets[key] = memory.offsets["shown", key] = min(wanted, room)

        def scroll(clicks: float) -> None:
            memory.offsets[key] -= clicks * step

        self.add(Control(("wheel", key), rect, wheel=scroll))
        first = len(self.controls)
        column = Column(self, rect.x + padding, rect.y + padding - round(offset), max(1, rect.width - 2 * padding))
        with self.clipped(rect):
            yield column
        length = round(column.y + round(offset) + padding - rect.y)
        if memory.lengths.get(key) != length:
            memory.lengths[key] = length
            # A column that fits, and on which nothing is sized, would come out the same in another build.
            if key in self._lengths_used or max(overflow, length - rect.height) > padding:
                self.settled = False
        if room:
            self._reveal_focus(key, rect.inset(padding), self.controls[first:])
            self._scroll_bar(key, rect, offset, room)

    def _reveal_focus(self, key: Hashable, window: Rect, controls: list[Control]) -> None:
        for control in controls:
            if self.memory.reveal_focus and control.id == self.memory.focus:
                shift = min(control.rect.y - window.y, max(0, control.rect.bottom - window.bottom))
                self.memory.offsets[key] += shift
                self.memory.reveal_focus, self.settled = False, False

    def _scroll_bar(self, key: Hashable, rect: Rect, offset: float, room: float) -> None:
        track, memory = rect.cut_right(self.px(10))[0], self.memory
        length = max(self.px(24), rect.height * rect.height / (rect.height + room))
        travel = max(1, rect.height - length)

        def follow(pointer: Pointer) -> None:
            memory.offsets[key] = (pointer.y - rect.y - length / 2) / travel * room

        def nudge(by: int) -> None:
            memory.offsets[key] += by * rect.height / 2

        def page() -> None:
            memory.offsets[key] = 0 if offset >= room else offset + rect.height * 0.8

        lit = self.add(Control(("bar", key), track, page, press=follow, drag=follow, nudge=nudge))
        thumb = Rect(track.x, rect.y + travel * offset / room, track.width, length).inset(self.px(2))
        self.fill(thumb, theme.COOL if lit else theme.BRASS_DARK, self.px(3))


class Column:
    """Hands out rows, from the top down."""

    def __init__(self, ui: Ui, x: float, y: float, width: float) -> None:
        self.ui, self.x, self.y, self.width = ui, x, y, width

    def row(self, height: float, gap: float = 0) -> Rect:
        """The next row, with `gap` left under it."""
        rect = Rect(self.x, self.y, self.width, height)
        self.y += height + gap
        return rect

    def gap(self, length: float) -> None:
        self.y += self.ui.px(length)

    def text(
        self, text: str, style: TextStyle = theme.BODY, colour: Colour = theme.TEXT, align: Align = "left"
    ) -> None:
        """A paragraph, on as many lines as it needs."""
        for line in self.ui.lines_of(text, self.width, style):
            self.ui.text(line, self.row(self.ui.line_height(style)), style, colour, align)

    def caption(self, text: str) -> None:
        """A small heading with a rule beside it."""
        ui = self.ui
        rect = self.row(ui.line_height(theme.TINY), ui.px(5))
        ui.text(text, rect, theme.TINY, theme.BRASS)
        _, rest = rect.cut_left(ui.width_of(text, theme.TINY) + ui.px(8))
        ui.fill(Rect(rest.x, rest.centre[1], rest.width, ui.px(1)), theme.EDGE)

    def grid(self, count: int, least_width: float, height: float, gap: float) -> list[Rect]:
        """Cells for `count` things, as many to a row as fit."""
        across = max(1, int((self.width + gap) // (least_width + gap)))
        rows = [self.row(height, gap).columns(across, gap) for _ in range(-(-count // across))]
        return [cell for row in rows for cell in row][:count]
