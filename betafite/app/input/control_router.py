"""Routes the mouse and the keyboard's focus to the controls that the screen last declared."""

from collections.abc import Callable, Hashable, Iterator

from betafite.app.input.double_presses import DoublePressGuard
from render.ui import Control, Pointer, UiMemory
from render.ui.controls import nearest_toward

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class ControlRouter:
    def __init__(self, double_presses: DoublePressGuard, on_click: Callable[[], None]) -> None:
        self.double_presses, self._on_click = double_presses, on_click
        self.controls: list[Control] = []
        self._memory = UiMemory()
        self.mouse: tuple[float, float] | None = None
        self.by_keys = False
        """True from a key that moves the focus or a cursor until the mouse moves. Nothing is hovered meanwhile."""
        self.stops_on_tips = False
        """A controller has no pointer, so its focus also goes to what can only be pointed at."""
        self.held: Control | None = None
        self._held_primary = True

    @property
    def hovered(self) -> Hashable:
        return None if self.by_keys else next((control.id for control in self._under_mouse()), None)

    @property
    def focused(self) -> Control | None:
        return next((control for control in self.focusable() if control.id == self._memory.focus), None)

    def use(self, controls: list[Control], memory: UiMemory) -> None:
        """Takes the controls of a new build. A focus on one that has gone is dropped."""
        self.controls, self._memory = controls, memory
        if self.focused is None:
            memory.focus = None

    def move(self, x: float, y: float) -> bool:
        """Returns whether the interface may have changed."""
        self.mouse, self.by_keys = (x, y), False
        return not (self.held and self.held.drag and self.held.drag(Pointer(x, y, self._held_primary)))

    def press(self, pointer: Pointer) -> None:
        self.move(pointer.x, pointer.y)
        control = next(self._under_mouse(), None)
        repeats = bool(control and control.repeats) or not pointer.primary
        if self.double_presses.allows(pointer.primary, repeats, self.hovered, pointer[:2]) and not self.held:
            self._memory.focus, self.held, self._held_primary = None, control, pointer.primary
            if control and control.press:
                control.press(pointer)

    def release(self, pointer: Pointer) -> None:
        if self.held is None or pointer.primary != self._held_primary:
            return
        held, self.held, self.mouse = self.held, None, (pointer.x, pointer.y)
        under = next(self._under_mouse(), None)
        if held.release:
            held.release(pointer)
        elif not held.press and pointer.primary and under and under.id == held.id:
            self._activate(under)

    def wheel(self, clicks: float) -> None:
        if scroll := next((control.wheel for control in self._under_mouse() if control.wheel), None):
            scroll(clicks)

    def tab(self, by: int) -> None:
        controls, focused = self.focusable(), self.focused
        if focused:
            self.focus(controls[(controls.index(focused) + by) % len(controls)])
        elif controls:
            self.focus(max(controls, key=lambda control: control.default))

    def arrow(self, name: str) -> None:
        across, down = ARROWS[name]
        focused = self.focused
        if focused is None:
            self.tab(1)
        elif across and focused.nudge:
            self.by_keys = True
            focused.nudge(across)
        else:
            self.focus(nearest_toward(self.focusable(), focused, across, down))

    def enter(self) -> None:
        """Presses the focused control, or with none the screen's main button."""
        if control := self.focused or next((each for each in self.focusable() if each.default), None):
            self._activate(control)

    def focus(self, control: Control) -> None:
        self._memory.focus, self._memory.reveal_focus, self.by_keys = control.id, True, True

    def focusable(self) -> list[Control]:
        return [control for control in self.controls if control.action or (self.stops_on_tips and control.tip)]

    def _activate(self, control: Control) -> None:
        if control.action:
            self._on_click()
            control.action()

    def _under_mouse(self) -> Iterator[Control]:
        """Topmost first."""
        return (control for control in reversed(self.controls) if self.mouse and control.visible.holds(*self.mouse))
