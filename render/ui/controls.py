"""What can be pointed at or given the keyboard's focus, and what the interface remembers between builds."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from render.rect import Rect

Action = Callable[[], object]


class Pointer(NamedTuple):
    x: float
    y: float
    primary: bool = True
    """False for the right and middle buttons."""


@dataclass(slots=True)
class Control:
    """One with an `action` can take the focus. One with `press`, `drag` or `release` handles the mouse itself.

    No handler should hold the `Ui`, which holds the controls: that cycle would leave each build to the collector.
    """

    id: Hashable
    rect: Rect
    action: Action | None = None
    tip: str = ""
    press: Callable[[Pointer], object] | None = None
    drag: Callable[[Pointer], bool | None] | None = None
    """It returns True if the interface need not be built again."""
    release: Callable[[Pointer], object] | None = None
    wheel: Callable[[float], object] | None = None
    nudge: Callable[[int], object] | None = None
    """Takes the left and right arrows while it has the focus."""
    default: bool = False
    repeats: bool = False
    """Each of several quick presses counts, as on a stepper. Otherwise a double-click acts once."""
    visible: Rect = field(default=Rect(0, 0, 0, 0))


@dataclass
class UiMemory:
    """One screen's focus, and each scrolling column's offset and length."""

    focus: Hashable = None
    reveal_focus: bool = False
    offsets: dict[Hashable, float] = field(default_factory=dict)
    lengths: dict[Hashable, float] = field(default_factory=dict)


def nearest_toward(controls: Sequence[Control], start: Control, across: int, down: int) -> Control:
    """The control that an arrow key leads to. Straying sideways counts for more than distance."""

    def cost(control: Control) -> float:
        here, there = start.rect, control.rect
        dx, dy = there.centre[0] - here.centre[0], there.centre[1] - here.centre[1]
        if across:
            ahead, astray = dx * across, max(0, there.y - here.bottom, here.y - there.bottom)
            clear = ahead > max(here.width, there.width) / 2
        else:
            ahead, astray = dy * down, max(0, there.x - here.right, here.x - there.right)
            clear = ahead > max(here.height, there.height) / 2
        return ahead + (8 if across else 0.3) * astray + 0.01 * abs(dx + dy) if clear else float("inf")

    return min([start, *controls], key=cost)
