"""What a canvas is asked to draw. All of it is plain and hashable, so that a canvas can tell what has changed."""

from typing import Literal, NamedTuple

import numpy as np

from render.gl.mesh import Array, Colour, Mesh, Pose, matrix_of

Shader = Literal["metal", "paint", "emulsion", "shadow"]
NOTHING: Colour = (0, 0, 0, 0)


class Part(NamedTuple):
    mesh: Mesh
    poses: tuple[Pose, ...] = ()
    tone: Colour = NOTHING
    """Four numbers for the layer's shader, whose file says what they mean."""


class Layer(NamedTuple):
    """Parts that hide one another by depth. A later layer covers an earlier one."""

    parts: tuple[Part, ...]
    shader: Shader = "metal"
    sharpness: float = 2
    """It is kept as a sprite with this many texels to a pixel: 2 smooths edges, and under 1 blurs. 0 keeps nothing."""
    opacity: float = 1
    outline: Colour = NOTHING


class View:
    """Where the eye is. Compared by identity: a camera makes a new one whenever it moves."""

    def __init__(self, size: tuple[int, int], to_eye: Array, to_pixels: Array, line: float, stance: object) -> None:
        self.size = size
        self.to_eye = to_eye
        self.to_pixels = to_pixels
        self.line = line
        """The width of an outline, in pixels."""
        self.stance = stance
        """Equal in views that differ only in their bearing."""
        # Shadows fall to the viewer's right, and a little away, however the camera has turned.
        right = to_eye[0, :2]
        self.to_shadow = np.diag([1.0, 1.0, 0.0, 1.0])
        self.to_shadow[:2, 2] = 0.5 * right + 0.12 * np.array([-right[1], right[0]])

    def placing(self, part: Part, shader: Shader) -> Array:
        """From a part's own space to the world."""
        matrix = matrix_of(*part.poses)
        return self.to_shadow @ matrix if shader == "shadow" else matrix

    def project(self, points: Array, placing: Array | None = None) -> Array:
        """Points as pixels from the top left of the view: a row of x, and a row of y."""
        matrix = self.to_pixels if placing is None else self.to_pixels @ placing
        seen = matrix[:, :3] @ points.T + matrix[:, 3:]
        pixels: Array = seen[:2] / np.maximum(seen[3], 1e-3)
        return pixels

    def covers(self, part: Part, x: float, y: float, slack: float = 0) -> bool:
        """Whether a part is drawn at this pixel, or has a corner within `slack` of it."""
        across, down = self.project(part.mesh.points, matrix_of(*part.poses)) - ((x,), (y,))
        if (across * across + down * down).min() < slack * slack:
            return True
        corners, onward = part.mesh.triangles, part.mesh.triangles[:, (1, 2, 0)]
        sides = across[corners] * down[onward] - down[corners] * across[onward]
        return bool(((sides > 0).all(1) | (sides < 0).all(1)).any())

    def on_floor(self, x: float, y: float) -> tuple[float, float] | None:
        """The point at height 0 that is seen at this pixel, or None above the horizon."""
        across, along, nearness = np.linalg.solve(self.to_pixels[np.ix_((0, 1, 3), (0, 1, 3))], (x, y, 1))
        return (float(across / nearness), float(along / nearness)) if nearness > 0 else None
