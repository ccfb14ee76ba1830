"""The rest of the great clock: wheels and girders that sink into the dark below the stage."""

from functools import cache

import numpy as np

from render.gl.layers import Layer, Part
from render.gl.mesh import Mesh, Pose, merged
from render.stage.dial import polar
from render.stage.shapes.materials import BLUED, OLD_BRASS
from render.stage.shapes.solids import occluded, wheel

# Each wheel's sector, distance from the middle, depth, radius and teeth, where the stage's radius is 1.
WHEELS = (
    (10.3, 1.3, 0.14, 0.44, 28),
    (9.25, 1.42, 0.2, 0.3, 18),
    (1.6, 1.42, 0.16, 0.56, 36),
    (2.85, 1.36, 0.22, 0.28, 18),
    (4.25, 1.28, 0.18, 0.42, 28),
    (7.65, 1.3, 0.16, 0.38, 24),
    (11.7, 1.55, 0.34, 0.5, 28),
    (6, 1.4, 0.3, 0.44, 28),
    (8.7, 1.9, 0.44, 0.75, 36),
    (3.4, 1.95, 0.46, 0.78, 36),
    (10.6, 2.1, 0.55, 0.7, 36),
    (1.4, 2.3, 0.6, 0.7, 36),
)


@cache
def _works() -> Mesh:
    wheels = []
    for index, (sector, distance, depth, radius, teeth) in enumerate(WHEELS):
        metal = OLD_BRASS._replace(grain=0.6) if depth < 0.3 else BLUED.times(3.5)
        shape = wheel(teeth, radius, metal, spokes=5 + index % 2, bevelled=depth < 0.3)
        wheels.append(shape.at(*polar(distance, sector), -depth, turn=37 * index))
    works = merged(wheels)
    distance = np.hypot(*works.points[:, :2].T)
    under_stage = np.clip((distance - 0.92) * 3, 0.01, 1)
    return occluded(
        works, 0.24 * under_stage * np.exp(2.6 * works.points[:, 2] - 2.6 * np.maximum(0, distance - 1.1) ** 1.5)
    )


@cache
def gloom(radius: float, safelight: float = 0) -> tuple[Layer, ...]:
    """For a stage of this radius."""
    return (Layer((Part(_works(), (Pose(scale=radius),), (0, 0, safelight, 0)),), sharpness=1.6),)
