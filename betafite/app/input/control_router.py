"""Routes the mouse and the keyboard's focus to the controls of the last build."""

from collections.abc import Callable, Hashable

from render.ui.controls import Control, Pointer, UiMemory, nearest_toward

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class ControlRouter:
    def __init__(self, clicked: Callable[[], None]) -> None:
        self.controls: list[Control] = []
        self.memory = UiMemory()
        self.mouse: tuple[float, float] | None = None
        self.by_keys = False
        self.held: Control | None = None
        self._held_primary = True
        self._clicked = clicked

    @property
    def hovered_control(self) -> Control | None:
        return None if self.by_keys else next(iter(self._under_mouse()), None)

    @property
    def hovered(self) -> Hashable:
        control = self.hovered_control
        return control.id if control else None

    @property
    def focused(self) -> Control | None:
        return next((control for control in self._focusable() if control.id == self.memory.focus), None)

    def move(self, x: float, y: float) -> None:
        self.mouse, self.by_keys = (x, y), False
        if self.held and self.held.drag:
            self.held.drag(Pointer(x, y, self._held_primary))

    def press(self, pointer: Pointer) -> None:
        if self.held:
            return
        self.memory.focus = None
        self.held, self._held_primary = self.hovered_control, pointer.primary
        if self.held and self.held.press:
            self.held.press(pointer)

    def release(self, pointer: Pointer) -> None:
        if self.held is None or pointer.primary != self._held_primary:
            return
        held, self.held, self.mouse = self.held, None, (pointer.x, pointer.y)
        under = self._under_mouse()
        if held.release:
            held.release(pointer)
        elif not held.press and pointer.primary and under and under[0].id == held.id:
            self._activate(under[0])

    def wheel(self, clicks: float) -> None:
        for control in self._under_mouse():
            if control.wheel:
                control.wheel(clicks)
                return

    def tab(self, by: int) -> None:
        controls, focused = self._focusable(), self.focused
        if controls:
            self._focus(controls[(controls.index(focused) + by) % len(controls)] if focused else self._first())

    def arrow(self, name: str) -> None:
        across, down = ARROWS[name]
        focused = self.focused
        if focused is None:
            self.tab(1)
        elif across and focused.nudge:
            self.by_keys = True
            focused.nudge(across)
        else:
            self._focus(nearest_toward(self._focusable(), focused, across, down))

    def enter(self) -> None:
        """Presses the focused control, or with none the screen's main button."""
        control = self.focused or next((each for each in self._focusable() if each.default), None)
        if control:
            self._activate(control)

    def _first(self) -> Control:
        return max(self._focusable(), key=lambda control: control.default)

    def _focus(self, control: Control) -> None:
        self.memory.focus, self.memory.reveal_focus, self.by_keys = control.id, True, True

    def _activate(self, control: Control) -> None:
        if control.action:
            self._clicked()
            control.action()

    def _focusable(self) -> list[Control]:
        return [control for control in self.controls if control.action]

    def _under_mouse(self) -> list[Control]:
        """Topmost first."""
        mouse = self.mouse
        return [control for control in reversed(self.controls) if mouse and control.visible.holds(*mouse)]
