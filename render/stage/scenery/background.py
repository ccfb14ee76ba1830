"""The background: wheels and girders that fade into the dark below the stage."""

from functools import cache

import numpy as np

from render.gl.layers import Layer, Part
from render.gl.mesh import Mesh, Pose, merged
from render.stage.dial import polar
from render.stage.shapes.materials import Material
from render.stage.shapes.solids import dished, lathe, loft, occluded, wheel

TARNISHED = Material(0.3, 0.21, 0.11, polish=1, grain=0.35)
FRAMEWORK = Material(0.07, 0.11, 0.18, polish=0.7)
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


def _girder() -> Mesh:
    """An iron beam, riveted between its flanges, that runs out from under the stage."""
    lengths = [*np.linspace(0.8, 2.6, 10), 6]
    half = [(0.075, -0.1), (0.075, 0), (0.055, 0.004), (0.05, -0.015)]
    section = [*half, *((-x, z) for x, z in reversed(half))]
    beam = loft(
        np.array([[(-x, y, z) for x, z in section] for y in lengths]), FRAMEWORK, smooth_around=False, along=True
    )
    rivet = lathe([(0.016, -0.015), (0.01, -0.002), (0, 0)], FRAMEWORK.times(2.5), 6, smooth=True)
    return beam + merged(rivet.at(y=y) for y in np.arange(1.05, 1.9, 0.09))


@cache
def _background_mesh() -> Mesh:
    parts = [_girder().at(z=-0.27).around(4).at(turn=62)]
    for index, (sector, distance, depth, radius, teeth) in enumerate(WHEELS):
        near = depth < 0.3
        shape = wheel(teeth, radius, TARNISHED if near else FRAMEWORK, spokes=5 + index % 2, bevelled=near)
        parts.append(dished(shape, 0.3).at(*polar(distance, sector), -depth, turn=37 * index))
    mesh = merged(parts)
    distance = np.hypot(*mesh.points[:, :2].T)
    under_stage = np.clip((distance - 0.92) * 3, 0.01, 1)
    fading = np.exp(3 * mesh.points[:, 2] - 3 * np.maximum(0, distance - 1.1) ** 1.5)
    return occluded(mesh, 0.3 * under_stage * fading)


def background_layer(radius: float, safelight: float = 0) -> Layer:
    """For a stage of this radius."""
    return Layer((Part(_background_mesh(), (Pose(scale=radius),), (0, 0, safelight, 0)),), sharpness=1.6)
