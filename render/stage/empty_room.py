"""A room with no board in it, to stand behind the story's pages."""

from collections.abc import Sequence

from components.position import Position
from render.gl.layers import Layer
from render.stage.base import Stage
from render.stage.camera import Camera
from render.stage.scenery.background import background_layer, shadow_layers
from render.stage.scenery.rooms import Room
from render.stage.shapes.solids import circle, raised

ELEVATION, DISTANCE = 63, 14


class EmptyRoom(Stage):
    def __init__(self, room: Room) -> None:
        super().__init__(Camera(raised(circle(24, 1.08), -0.1), ELEVATION, DISTANCE), room.backdrop)
        self.room = room

    def _background(self) -> tuple[Sequence[Layer], Sequence[Layer]]:
        return (), [*shadow_layers(1, self.room), background_layer(1, self.room)]

    def _foreground(self, position: Position) -> Sequence[Layer]:
        return ()
