"""What the windows of all three systems share."""

from collections.abc import Callable
from typing import Any

from pyglet.window import BaseWindow


class GuardedWindow(BaseWindow):
    """A window that keeps the first error of any handler, for the main loop to raise."""

    _width: int
    _height: int
    failure: BaseException | None = None
    """Windows and macOS call handlers through ctypes, which would swallow the error."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self.keys_down: dict[int, int | None] = {}
        """By scancode, the symbol that was reported for the press, if any was."""
        self.before_event: Callable[[], None] = lambda: None
        super().__init__(*arguments, **options)

    @property
    def maximised(self) -> bool:
        raise NotImplementedError

    @property
    def size_on_desktop(self) -> tuple[int, int]:
        """In the units of screens and places, which on macOS are points. `get_size` gives pixels."""
        return self._width, self._height

    def guard(self, call: Callable[..., object], *arguments: object) -> None:
        if self.failure is None:
            try:
                call(*arguments)
            except BaseException as error:
                self.failure = error

    def dispatch_event(self, *arguments: Any) -> None:
        self.guard(self.before_event)
        self.guard(super().dispatch_event, *arguments)

    def draw(self, dt: float) -> None:
        """Does nothing. pyglet would flip an undrawn frame here, as it does all through a drag on Windows."""

    def poll(self) -> None:
        """Called each frame, for what the system sends no event about."""
