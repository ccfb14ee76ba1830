"""The focus under a controller. A menu always has one, and it also stops on whatever has a tip."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from betafite.app.input.control_router import ARROWS, ControlRouter
from betafite.app.screen import Screen
from render.rect import Rect
from render.ui import Control
from render.ui.controls import nearest_toward

SCROLL_CLICKS = 1.5


class PadFocus:
    def __init__(self, screens: Sequence[Screen], controls: ControlRouter) -> None:
        self._screens, self._controls = screens, controls
        self._placed: tuple[Screen, Hashable] | None = None
        """A focus that the player has not moved or pressed. It follows the screen, as when cards arrive."""
        self._left_at: Hashable = None

    def place(self) -> None:
        """After each layout."""
        screen = self._screens[-1]
        unmoved = screen.memory.focus is None or self._placed == (screen, screen.memory.focus)
        if screen.is_menu and unmoved and (first := self._first(lambda each: each.default)):
            if first.id != screen.memory.focus:
                self._controls.focus(first)
            self._placed = screen, first.id

    def move(self, direction: str) -> None:
        """Past the last control, up and down scroll, so that text with no control under it can be read."""
        (across, down), focused, self._placed = ARROWS[direction], self._controls.focused, None
        if focused and across and focused.nudge:
            focused.nudge(across)
            # A slider keeps the focus. A strip moves it along, and lets it out at its ends.
            if focused.repeats or self._screens[-1].memory.focus != focused.id:
                return
        if focused and (found := toward(self.stops(), focused, across, down)) is not focused:
            self._controls.focus(found)
        else:
            self.scroll(down)

    def step(self, by: int) -> None:
        """In the order of building, as Tab does."""
        stops, focused, self._placed = self.stops(), self._controls.focused, None
        if focused in stops:
            self._controls.focus(stops[(stops.index(focused) + by) % len(stops)])

    def press(self) -> None:
        """Over a board the focus then goes back to it, unless the control is likely to be pressed again."""
        screen, focused, self._placed = self._screens[-1], self._controls.focused, None
        if focused and focused.action:
            self._controls.enter()
            if not (screen.is_menu or focused.repeats or screen.question):
                self.leave_panels(screen)

    def enter_panels(self) -> None:
        wanted = self._screens[-1].panel_start or self._left_at
        if found := self._first(lambda each: each.id == wanted):
            self._controls.focus(found)

    def leave_panels(self, screen: Screen) -> None:
        self._left_at, screen.memory.focus = screen.memory.focus, None

    def scroll(self, down: float) -> None:
        """The column that has the focus, if it is too long, and otherwise the largest that is."""
        controls, focused = self._controls.controls, self._controls.focused
        too_long = [("wheel", each.id[1]) for each in controls if isinstance(each.id, tuple) and is_scroll_bar(each)]
        columns = [each for each in controls if each.id in too_long]
        x = focused.rect.centre[0] if focused else -1
        column = max(columns, key=lambda each: (each.rect.x <= x <= each.rect.right, each.rect.area), default=None)
        if column and column.wheel:
            column.wheel(-down * SCROLL_CLICKS)

    def stops(self) -> list[Control]:
        screen = self._screens[-1]
        return [each for each in self._controls.focusable() if not is_scroll_bar(each) and screen.takes_focus(each.id)]

    def _first(self, is_best: Callable[[Control], bool]) -> Control | None:
        """With no best one, the first that can be pressed in the largest column."""
        best, stops = list(filter(is_best, self.stops())), [each for each in self.stops() if each.action]
        columns = [each.rect for each in self._controls.controls if each.wheel and not each.press]
        main = max(columns, key=lambda rect: rect.area, default=Rect(0, 0, 0, 0))
        in_main = [each for each in stops if main.x <= each.rect.x < main.right and each.rect.y >= main.y]
        return next(iter(best or in_main or stops), None)


def is_scroll_bar(control: Control) -> bool:
    return isinstance(control.id, tuple) and control.id[0] == "bar"


def toward(stops: Sequence[Control], start: Control, across: int, down: int) -> Control:
    """Down goes into a control that holds others, such as an automaton with its fittings, and up comes out."""
    inside = [each for each in stops if _encloses(start.rect, each.rect)]
    around = [each for each in stops if _encloses(each.rect, start.rect)]
    if down and (nested := inside if down > 0 else around):
        return nested[0]
    outermost = [stops[index] for index in _outermost(tuple(each.rect for each in stops))]
    siblings = [each for each in stops if around and _encloses(around[0].rect, each.rect)]
    found = nearest_toward(siblings, start, across, down)
    if found is start:
        found = nearest_toward(outermost, around[0] if around else start, across, down)
    # A slider takes left and right, so in the last row it would shut off what is beyond it.
    return nearest_toward(outermost, start, -1, 0) if found is start and start.nudge and down > 0 else found


@lru_cache(maxsize=1)
def _outermost(rects: tuple[Rect, ...]) -> list[int]:
    """Kept, as it compares every pair, and the layout seldom changes between two presses."""
    return [index for index, rect in enumerate(rects) if not any(_encloses(other, rect) for other in rects)]


def _encloses(outer: Rect, inner: Rect) -> bool:
    return outer.area > inner.area and outer.holds(*inner.centre)
