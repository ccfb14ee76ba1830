"""Rendering, the last system: what the rules did in a beat goes to the picture and the sound."""

from collections.abc import Callable, Sequence

import esper

from components.beat import Beat
from components.events import Event
from components.position import Position
from ecs.snapshots import snapshot


class RenderingSystem(esper.Processor):
    """It only reads the world. Motion and sound then run on the window's clock, and never hold up the next command."""

    def __init__(
        self, show: Callable[[Position, Sequence[Event]], None], sound: Callable[[Sequence[Event]], None]
    ) -> None:
        self._show = show
        self._sound = sound

    def process(self, beat: Beat) -> None:
        self._show(snapshot(), beat.events)
        self._sound(beat.events)
