"""What the machine's stage and the plate's have in common: a viewport, a camera, a clock and a canvas."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from math import inf

import numpy as np
from PIL import Image

from components.events import Event
from components.position import Position
from render.gl.layers import Layer, View
from render.gl.mesh import Colour
from render.gl.scene_renderer import Scene, SceneRenderer
from render.rect import Rect
from render.stage.camera import Camera
from render.stage.cues import Cue, cues_for


class Stage(ABC):
    def __init__(self, camera: Camera, ground: tuple[Colour, Colour]) -> None:
        self.camera = camera
        self.reduced_motion = False
        self._renderer = SceneRenderer(ground)
        self._viewport = Rect(0, 0, 0, 0)
        self._surface_height = 0
        self._position: Position | None = None
        self._before: Position | None = None
        self._cues: list[Cue] = []
        self._elapsed = 0.0
        self._idle_time = 0.0
        self._just_moved = False

    @property
    def moving(self) -> bool:
        """It stays true for the frame in which motion ends, so that the last picture drawn is the still one."""
        return bool(self._cues) or self.camera.moving or self._just_moved

    @property
    def view(self) -> View:
        return self.camera.view((max(1, int(self._viewport.width)), max(1, int(self._viewport.height))))

    def frame(self, viewport: Rect, surface: tuple[int, int]) -> None:
        """Says where to draw, in a target of this size."""
        self._viewport, self._surface_height = viewport.whole(), surface[1]

    def show(self, position: Position, events: Iterable[Event] = ()) -> None:
        """Finishes any motion at once, and then moves to `position` by way of the events that led to it."""
        self._before, self._position, self._elapsed = self._position, position, 0
        self._cues = self._cues_for(tuple(events)) if self._before and not self.reduced_motion else []

    def bring_into_view(self, x: float, y: float) -> None:
        if not self._viewport.holds(x, y):
            self.camera.pull_back()

    def advance(self, dt: float, idle: bool = True) -> None:
        self._just_moved = bool(self._cues) or self.camera.moving
        self.camera.advance(inf if self.reduced_motion else dt)
        self._elapsed += dt
        if self.reduced_motion or all(cue.end <= self._elapsed for cue in self._cues):
            self._cues = []
        if idle and not self.reduced_motion:
            self._idle_time += dt

    def draw(self) -> None:
        """Draws into the bound framebuffer. Leaves it bound, with depth test, culling, scissor and blending off."""
        x, y, width, height = map(int, self._viewport)
        if width > 0 and height > 0:
            self._renderer.draw(self.scene(), x, self._surface_height - y)

    def image(self) -> Image.Image:
        """What `draw` would put in the viewport."""
        return self._renderer.image(self.scene()).convert("RGB")

    def scene(self) -> Scene:
        """All that there is to draw, as it stands now."""
        position, (turned, scenery) = self._position, map(self._drafted, self._scenery())
        return Scene(self.view, scenery, lambda: self._cast(position) if position else (), self.camera.moving, turned)

    def delete(self) -> None:
        self._renderer.delete()

    def _drafted(self, layers: Sequence[Layer]) -> Sequence[Layer]:
        """While the camera moves, no sprite would outlast its frame, so what is opaque is drawn without one."""
        if not self.camera.moving:
            return layers
        return [layer._replace(sharpness=0) if layer.opacity == 1 else layer for layer in layers]

    def _cues_for(self, events: Sequence[Event]) -> list[Cue]:
        return cues_for(events)

    def _pixel(self, x: float, y: float, z: float = 0) -> tuple[float, float]:
        across, down = self.view.project(np.array([(x, y, z)]))[:, 0]
        return self._viewport.x + float(across), self._viewport.y + float(down)

    def _on_floor(self, x: float, y: float) -> tuple[float, float] | None:
        viewport = self._viewport
        return self.view.on_floor(x - viewport.x, y - viewport.y) if viewport.holds(x, y) else None

    @abstractmethod
    def _scenery(self) -> tuple[Sequence[Layer], Sequence[Layer]]:
        """What a scene sets apart as turned, and the rest."""

    @abstractmethod
    def _cast(self, position: Position) -> Sequence[Layer]: ...
