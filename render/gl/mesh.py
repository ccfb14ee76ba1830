"""Triangles in memory, and the poses that place them. Nothing here needs OpenGL."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, radians, sin
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Colour = tuple[float, float, float, float]

# The columns of a vertex, in the order of the shaders' attributes.
POINT, NORMAL, COLOUR, FINISH = slice(0, 3), slice(3, 6), slice(6, 10), slice(10, 13)
RGB, ALPHA = slice(6, 9), 9
ATTRIBUTE_SIZES = 3, 3, 4, 3


class Pose(NamedTuple):
    """Scales, rolls to the right, pitches forward, turns clockwise, and then moves. Angles are in degrees."""

    x: float = 0
    y: float = 0
    z: float = 0
    turn: float = 0
    pitch: float = 0
    roll: float = 0
    scale: float = 1


@lru_cache(maxsize=1024)
def matrix_of(*poses: Pose) -> Array:
    """The poses as one matrix. Each is within the one before it, as a hand is within an arm."""
    if len(poses) != 1:
        return matrix_of(*poses[:-1]) @ matrix_of(poses[-1]) if poses else np.eye(4)
    x, y, z, *angles, scale = poses[0]
    (ct, st), (cp, sp), (cr, sr) = ((cos(radians(angle)), sin(radians(angle))) for angle in angles)
    return np.array(
        [
            [scale * (ct * cr - st * sp * sr), scale * st * cp, scale * (ct * sr + st * sp * cr), x],
            [scale * (-st * cr - ct * sp * sr), scale * ct * cp, scale * (ct * sp * cr - st * sr), y],
            [scale * -cp * sr, scale * -sp, scale * cp * cr, z],
            [0, 0, 0, 1],
        ]
    )


class Mesh:
    """Triangles. Never changed once made, so that it can be compared by identity. `a + b` merges two."""

    __slots__ = ("triangles", "vertices")

    def __init__(self, vertices: Array, triangles: ArrayLike) -> None:
        self.vertices = np.ascontiguousarray(vertices, np.float32)
        self.triangles = np.ascontiguousarray(triangles, np.uint32)

    def __add__(self, other: "Mesh") -> "Mesh":
        return merged((self, other))

    @property
    def points(self) -> Array:
        return self.vertices[:, POINT]

    @property
    def normals(self) -> Array:
        return self.vertices[:, NORMAL]

    def replaced(self, columns: slice | int, values: Array) -> "Mesh":
        """A copy with other values in these columns of its vertices."""
        vertices = self.vertices.copy()
        vertices[:, columns] = values
        return Mesh(vertices, self.triangles)

    def at(self, *position: float, **named: float) -> "Mesh":
        """A copy in the `Pose` that these arguments make."""
        pose = Pose(*position, **named)
        matrix, vertices = matrix_of(pose), self.vertices.copy()
        vertices[:, POINT] = self.points @ matrix[:3, :3].T + matrix[:3, 3]
        vertices[:, NORMAL] = self.normals @ matrix[:3, :3].T / pose.scale
        return Mesh(vertices, self.triangles)

    def stretched(self, x: float = 1, y: float = 1, z: float = 1) -> "Mesh":
        return self.replaced(POINT, self.points * (x, y, z)).replaced(NORMAL, self.normals / (x, y, z))

    def around(self, count: int) -> "Mesh":
        """Copies spaced evenly round the z axis."""
        return merged(self.at(turn=360 * index / count) for index in range(count))

    def copied_to(self, spots: Array) -> "Mesh":
        """A copy moved by each x and y."""
        vertices = np.tile(self.vertices, (len(spots), 1, 1))
        vertices[..., :2] += spots[:, None]
        triangles = self.triangles + len(self.vertices) * np.arange(len(spots))[:, None, None]
        return Mesh(vertices.reshape(-1, FINISH.stop), triangles.reshape(-1, 3))

    def shaded(self, light: Array | float) -> "Mesh":
        """Darkened or lightened, as a whole or vertex by vertex."""
        return self.replaced(RGB, self.vertices[:, RGB] * np.reshape(light, (-1, 1)))


def merged(meshes: Iterable[Mesh]) -> Mesh:
    vertices, triangles, count = [np.empty((0, FINISH.stop), np.float32)], [np.empty((0, 3), np.uint32)], 0
    for mesh in meshes:
        vertices.append(mesh.vertices)
        triangles.append(mesh.triangles + count)
        count += len(mesh.vertices)
    return Mesh(np.concatenate(vertices), np.concatenate(triangles))
