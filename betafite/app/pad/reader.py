"""Turns a pyglet controller's events into presses and pushes, and keeps the noise of its axes to itself."""

from collections.abc import Callable
from math import hypot
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # Importing pyglet's input starts threads on some systems, which must not delay the first frame.
    from pyglet.input import Controller
    from pyglet.math import Vec2

STICK_PUSHED, STICK_LET_GO = 0.6, 0.45
TRIGGER_PULLED, TRIGGER_LET_GO = 0.65, 0.55
"""Both are past the middle, where a stick rests if an unknown device's is taken for a trigger."""
SONY = "4c05"
"""Its vendor id, as it stands in a controller's GUID."""


class Press(NamedTuple):
    button: str
    begins: bool
    """False as it comes up."""


class Push(NamedTuple):
    stick: str
    toward: tuple[float, float] | None
    """Across and down, as on the screen. None when the stick has come back."""

    @property
    def begins(self) -> bool:
        return self.toward is not None


PadEvent = Press | Push


class PadReader:
    """Its methods are pyglet's handlers. The D-pad's directions and the triggers come out as buttons."""

    def __init__(self, controller: "Controller", send: Callable[["PadReader", PadEvent], object]) -> None:
        self._send = send
        self.has_shapes = (controller.guid or "")[8:12] == SONY
        """Whether its buttons bear shapes, and not letters."""
        self._down: set[str] = set()
        self._pushed: set[str] = set()
        controller.push_handlers(self)

    def on_button_press(self, controller: "Controller", button: str) -> None:
        self._set(button, True)

    def on_button_release(self, controller: "Controller", button: str) -> None:
        self._set(button, False)

    def on_trigger_motion(self, controller: "Controller", trigger: str, value: float) -> None:
        self._set(trigger, value > (TRIGGER_LET_GO if trigger in self._down else TRIGGER_PULLED))

    def on_dpad_motion(self, controller: "Controller", vector: "Vec2") -> None:
        for direction, amount in (("left", -vector.x), ("right", vector.x), ("up", vector.y), ("down", -vector.y)):
            self._set(direction, amount > 0.5)

    def on_stick_motion(self, controller: "Controller", stick: str, vector: "Vec2") -> None:
        """On its way back a stick wobbles, so between the two thresholds it says nothing."""
        length = hypot(vector.x, vector.y)
        if length >= STICK_PUSHED:
            self._pushed.add(stick)
            self._send(self, Push(stick, (vector.x, -vector.y)))
        elif length < STICK_LET_GO and stick in self._pushed:
            self._pushed.remove(stick)
            self._send(self, Push(stick, None))

    def _set(self, button: str, down: bool) -> None:
        if down != (button in self._down) and button != "guide":  # That one is the system's.
            self._down ^= {button}
            self._send(self, Press(button, down))
