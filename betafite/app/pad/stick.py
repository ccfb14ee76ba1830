"""A stick's motion between two frames. pyglet reports its axes one at a time, so each report alone may mislead."""

from math import hypot

Toward = tuple[float, float]
HOLDS_DIRECTION = 1.3
"""How much further the other axis must go, so that a stick held near a diagonal does not flicker."""


class Stick:
    def __init__(self) -> None:
        self.is_new = True
        """Nothing of this push has been taken yet."""
        self.direction: str | None = None
        self._latest: Toward | None = None
        self._furthest: Toward = (0, 0)

    def move(self, toward: Toward) -> None:
        self._latest = toward
        if hypot(*toward) >= hypot(*self._furthest):
            self._furthest = toward

    def come_back(self) -> None:
        """A flick that was over within a frame still counts, at its furthest. The way back does not."""
        self._latest = self._furthest if self.is_new and self._latest else None

    def take(self) -> Toward | None:
        """Where it has moved to since the last call, if anywhere. Brings `direction` up to date."""
        toward, self._latest = self._latest, None
        if toward:
            x, y = toward
            reach = {"left": -x, "right": x, "up": -y, "down": y}
            self.direction = max(reach, key=lambda way: reach[way] * (HOLDS_DIRECTION if way == self.direction else 1))
            self.is_new = False
        return toward
