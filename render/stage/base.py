"""What the machine's stage and the plate's have in common: a viewport, a camera, a timeline and a renderer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial
from math import inf

from PIL import Image

from components.events import Event
from components.position import Position
from render.gl.backdrop import Backdrop
from render.gl.layers import Layer, Scene, View
from render.gl.scene_renderer import SceneRenderer
from render.rect import Rect
from render.stage.camera import Camera
from render.stage.timing import TimedEvent, schedule

SHARPENING_FRAMES = 8


class Stage(ABC):
    """A 3D view of a position, which animates the events that lead to the next."""

    def __init__(self, camera: Camera, backdrop: Backdrop) -> None:
        self.camera = camera
        self.reduced_motion = False
        self.coarse = False
        """For a slow renderer: the picture is rougher while the camera moves, and then sharpens over a few frames."""
        self._renderer = SceneRenderer(backdrop)
        self._viewport = Rect(0, 0, 0, 0)
        self._surface_height = 0
        self._position: Position | None = None
        self._before: Position | None = None
        self._timeline: list[TimedEvent] = []
        self._elapsed = 0.0
        self._idle_time = 0.0
        self._just_moved = False
        self._sharpened = 0
        """The frames since the camera came to rest, or the stage was opened."""

    @property
    def moving(self) -> bool:
        """It stays true for the frame in which motion ends, so that the last picture drawn is the still one."""
        return self._changing or self._just_moved

    @property
    def has_pins(self) -> bool:
        """Whether anything has been placed by this view, and so must be placed again when the camera moves."""
        return bool(self.view.located)

    @property
    def view(self) -> View:
        return self.camera.view((max(1, int(self._viewport.width)), max(1, int(self._viewport.height))))

    def frame(self, viewport: Rect, surface: tuple[int, int]) -> None:
        """Says where to draw, in a target of this size."""
        self._viewport, self._surface_height = viewport.whole(), surface[1]

    def show(self, position: Position, events: Iterable[Event] = ()) -> None:
        """Finishes any motion at once, and then moves to `position` by way of the events that led to it."""
        self._before, self._position, self._elapsed = self._position, position, 0
        self._timeline = self._schedule(tuple(events)) if self._before and not self.reduced_motion else []

    def bring_into_view(self, x: float, y: float) -> None:
        if not self._viewport.holds(x, y):
            self.camera.pull_back()

    def advance(self, dt: float, idle: bool = True) -> None:
        self._just_moved = self._changing
        if self.camera.moving:
            self._sharpened = 0
        elif self._timeline:
            self._sharpened = SHARPENING_FRAMES  # Or the rows that are still rough would miss the motion.
        elif self._sharp_share < 1:
            self._sharpened += 1
        self.camera.advance(inf if self.reduced_motion else dt)
        self._elapsed += dt
        if self.reduced_motion or all(timed.end <= self._elapsed for timed in self._timeline):
            self._timeline = []
        if idle and not self.reduced_motion:
            self._idle_time += dt

    def draw(self) -> None:
        """Draws into the bound framebuffer. Leaves it bound, with depth test, culling, scissor and blending off."""
        if self._viewport.area > 0:
            self._renderer.draw(self.scene(), self._viewport.x, self._surface_height - self._viewport.y)

    def image(self) -> Image.Image:
        """What `draw` would put in the viewport."""
        return self._renderer.image(self.scene()).convert("RGB")

    def scene(self) -> Scene:
        """All that there is to draw, as it stands now."""
        symmetric, background = self._background()
        foreground = partial(self._foreground, self._position) if self._position else tuple
        return Scene(self.view, background, foreground, self._in_motion, symmetric, self.coarse, self._sharp_share)

    def delete(self) -> None:
        self._renderer.delete()

    @property
    def _sharp_share(self) -> float:
        return self._sharpened / SHARPENING_FRAMES if self.coarse and not self.reduced_motion else 1

    @property
    def _in_motion(self) -> bool:
        """Whether all of the picture is drawn as for a moving camera."""
        return self.camera.moving or not self._sharp_share

    @property
    def _changing(self) -> bool:
        return bool(self._timeline) or self.camera.moving or self._sharp_share < 1

    def _schedule(self, events: Sequence[Event]) -> list[TimedEvent]:
        return schedule(events)

    def _pixel(self, x: float, y: float, z: float = 0) -> tuple[float, float]:
        across, down = self.view.locate((x, y, z))
        return self._viewport.x + across, self._viewport.y + down

    def _on_floor(self, x: float, y: float) -> tuple[float, float] | None:
        viewport = self._viewport
        return self.view.on_floor(x - viewport.x, y - viewport.y) if viewport.holds(x, y) else None

    @abstractmethod
    def _background(self) -> tuple[Sequence[Layer], Sequence[Layer]]:
        """The scene's `symmetric` layers, and its `background`."""

    @abstractmethod
    def _foreground(self, position: Position) -> Sequence[Layer]: ...
