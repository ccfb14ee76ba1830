"""Keeps a double-click, or a key tapped twice, from acting twice or on something that has only just appeared."""

from collections.abc import Callable, Hashable
from math import dist, inf

DOUBLE_PRESS_S = 0.4
"""Presses of one key, or clicks on one spot, that come closer together than this are one gesture."""
FASTEST_KEY_S = 0.25
"""Shorter than for the mouse, since a player may well tap a key in rhythm."""
REACTION_S = 0.3
SAME_SPOT = 8

Spot = tuple[float, float]


class DoublePressGuard:
    """It runs on the frames' clock, so the time that a slow handler takes does not part two presses."""

    def __init__(self, context: Callable[[], object]) -> None:
        """`context` gives what is now waiting for input: the screen, and any question on it."""
        self.context = context
        self._now = 0.0
        self._pressed_at = self._acted_at = self._surprised_at = -inf
        self._source: Hashable = None
        self._spot: Spot | None = None
        self._target: object = None

    def advance(self, dt: float) -> None:
        self._now += dt

    def note_surprise(self) -> None:
        """Something came up that the player did not ask for. A press that is already on its way is not meant for it."""
        self._surprised_at = self._now

    def end_gesture(self) -> None:
        """Some other key came between, so the next press is a new one."""
        self._source = None

    def allows(self, source: Hashable, repeats: bool, control: Hashable = None, spot: Spot | None = None) -> bool:
        """Whether a press of this key or mouse button should act. With `repeats`, as on a stepper, each counts."""
        target = self.context(), control
        same_spot = spot is None or self._spot is None or dist(spot, self._spot) <= SAME_SPOT
        again = source == self._source and same_spot and self._now - self._pressed_at < DOUBLE_PRESS_S
        self._source, self._spot, self._pressed_at = source, spot, self._now
        if self._now - self._surprised_at < REACTION_S:
            return False
        too_soon = self._now - self._acted_at <= (DOUBLE_PRESS_S if spot else FASTEST_KEY_S)
        if again and (target != self._target or (too_soon and not repeats)):
            return False
        self._target, self._acted_at = target, self._now
        return True
