"""Rendering, the last system: what the rules did for a command goes to the picture and the sound."""

from collections.abc import Callable, Sequence

import esper

from components.events import Event
from components.position import Position
from components.update import Update
from ecs.snapshots import snapshot

Events = Sequence[Event]


class RenderingSystem(esper.Processor):
    """It only reads the world. Motion and sound then run on the window's clock, and never hold up the next command."""

    def __init__(self, show: Callable[[Position, Events], None], sound: Callable[[Events], None]) -> None:
        self._show = show
        self._sound = sound

    def process(self, update: Update) -> None:
        self._show(snapshot(), update.events)
        self._sound(update.events)
