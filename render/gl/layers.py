"""What a renderer is asked to draw. Parts and layers are hashable values, so that it can tell what has changed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from render.gl.mesh import Array, Colour, Mesh, Pose, matrix_of

ShaderName = Literal["metal", "rough", "paint", "emulsion", "shadow"]
SOLID = "metal", "rough"
"""The shaders that are lit, and use depth."""
TRANSPARENT: Colour = (0, 0, 0, 0)


class Part(NamedTuple):
    """A mesh in its place."""

    mesh: Mesh
    poses: tuple[Pose, ...] = ()
    tone: Colour = TRANSPARENT
    """Four numbers for the layer's shader, whose file says what they mean."""


class Layer(NamedTuple):
    """Parts that hide one another by depth. A later layer covers an earlier one."""

    parts: tuple[Part, ...]
    shader: ShaderName = "metal"
    sharpness: float = 2
    """Samples across a pixel: 2 smooths edges, and under 1 blurs. With 0 it is drawn directly, and is never cached."""
    opacity: float = 1
    outline: Colour = TRANSPARENT
    unit: int | None = None
    """The id of the unit whose body it is, negated for a small likeness. Its first pose is then at its feet."""

    @property
    def sprite_key(self) -> tuple[tuple[Part, ...], ShaderName, float]:
        """All that decides its sprite. Opacity and outline are added as the sprite is drawn."""
        return self[:3]


def painted(mesh: Mesh, *poses: Pose, sharpness: float = 2, opacity: float = 1, fade: float = 0) -> Layer:
    """A layer of one flat, unlit mesh. `fade` serves for `opacity` where there is no sprite."""
    return Layer((Part(mesh, poses, (fade, 0, 0, 0)),), "paint", sharpness, opacity)


def uncached(layers: Iterable[Layer]) -> list[Layer]:
    """For while the camera moves, when no sprite would outlast its frame. Only what is translucent still needs one."""
    return [layer._replace(sharpness=0) if layer.opacity == 1 else layer for layer in layers]


@dataclass(eq=False)
class View:
    """Where the eye is. Compared by identity: a camera makes a new one whenever it moves."""

    size: tuple[int, int]
    to_eye: Array
    to_pixels: Array
    outline_width: float
    tilt_and_zoom: tuple[float, float]
    located: dict[tuple[float, float, float], tuple[float, float]] = field(default_factory=dict)
    """The points that `locate` has been asked for."""

    @cached_property
    def _to_shadow(self) -> Array:
        """Shadows fall to the viewer's right, and a little away, however the camera has turned."""
        matrix, right = np.diag([1.0, 1.0, 0.0, 1.0]), self.to_eye[0, :2]
        matrix[:2, 2] = 0.5 * right + 0.12 * np.array([-right[1], right[0]])
        return matrix

    def to_world(self, part: Part, shader: ShaderName) -> Array:
        matrix = matrix_of(*part.poses)
        return self._to_shadow @ matrix if shader == "shadow" else matrix

    def project(self, points: Array, to_world: Array | None = None) -> Array:
        """Points as pixels from the top left of the view: a row of x, and a row of y."""
        matrix = self.to_pixels if to_world is None else self.to_pixels @ to_world
        seen = matrix[:, :3] @ points.T + matrix[:, 3:]
        pixels: Array = seen[:2] / np.maximum(seen[3], 1e-3)
        return pixels

    def locate(self, point: tuple[float, float, float]) -> tuple[float, float]:
        """The pixel of one point."""
        if point not in self.located:
            across, down = self.project(np.array([point]))[:, 0].tolist()
            self.located[point] = across, down
        return self.located[point]

    def covers(self, part: Part, x: float, y: float, slack: float) -> bool:
        """Whether a part is drawn at this pixel, or within `slack` of it."""
        corners, (left, top), (right, bottom) = _projected(self, part)
        near = (left < x + slack) & (right > x - slack) & (top < y + slack) & (bottom > y - slack)
        if not near.any():
            return False
        starts = corners[:, near] - np.array([x, y])[:, None, None]
        edges = np.roll(starts, -1, 2) - starts
        sides = starts[0] * edges[1] - starts[1] * edges[0]
        nearest = starts + edges * np.clip(-(starts * edges).sum(0) / ((edges * edges).sum(0) + 1e-9), 0, 1)
        return bool(((sides > 0).all(1) | (sides < 0).all(1)).any() or (nearest * nearest).sum(0).min() < slack * slack)

    def on_floor(self, x: float, y: float) -> tuple[float, float] | None:
        """The point at height 0 that is seen at this pixel, or None above the horizon."""
        across, along, nearness = np.linalg.solve(self.to_pixels[np.ix_((0, 1, 3), (0, 1, 3))], (x, y, 1))
        return (float(across / nearness), float(along / nearness)) if nearness > 0 else None


@lru_cache(maxsize=256)
def _projected(view: View, part: Part) -> tuple[Array, Array, Array]:
    """The corners of a part's triangles as pixels, and the least and the greatest of each triangle's."""
    corners = view.project(part.mesh.points, matrix_of(*part.poses))[:, part.mesh.triangles]
    return corners, corners.min(2), corners.max(2)


class Scene(NamedTuple):
    view: View
    background: Sequence[Layer]
    """It changes only with the view."""
    foreground: Callable[[], Sequence[Layer]] = tuple
    """It may change in any frame. It is called late, so that it is worked out while the background is being drawn."""
    camera_moving: bool = False
    symmetric: Sequence[Layer] = ()
    """Only while the camera moves: background that looks the same from every bearing, so is cached as it orbits."""
    coarse: bool = False
    """Whether the picture may be rougher while the camera moves."""
    sharp_share: float = 1
    """How much of a still picture, from the top, must be sharp in this frame. The rest may stay as it was in motion."""
