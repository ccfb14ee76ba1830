"""The fittings, as small parts. Each is built face up, within a radius of 1, and is worn facing the camera."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

import numpy as np

from components.tables import Fitting
from render.gl.mesh import Array, Mesh, merged
from render.stage.shapes.materials import IRON, SOOT, STEEL, Material
from render.stage.shapes.solids import arc, ball, lathe, pillowed, rod, slab, toothed, torus

SILVER = Material(0.8, 0.88, 1, polish=0.55, glow=0.12)
COPPER = Material(0.95, 0.36, 0.2, polish=0.55, glow=0.12)
BLUE = Material(0.14, 0.4, 1, polish=0.5, glow=0.25)
SIZE = 0.19
MOUNTS = (-0.4, -0.12, 0.38), (0.4, -0.12, 0.38), (0, -0.36, 0.34)
"""Where the first, second and third go: to the left, to the right, and in front."""


def _wire(points: Array | list[tuple[float, float]], radius: float, material: Material) -> Mesh:
    joints = [(float(x), float(y), 0.0) for x, y in points]
    ends = (ball(radius, material, 6).at(*joint) for joint in joints)
    return merged([*(rod(start, end, radius, material, sides=6) for start, end in pairwise(joints)), *ends])


def _plate(outline: Array | list[tuple[float, float]], material: Material, bore: float = 0) -> Mesh:
    return pillowed(slab(outline, 0.25, material, 0.08, bore), 0.6)


def _hook() -> Mesh:
    bend = arc(0.5, np.linspace(40, 290, 7)) - (0, 0.35)
    return _wire(np.vstack([[(0, 0.9), (0, 0.3)], bend]), 0.17, SILVER)


def _tongs() -> Mesh:
    arm = _wire([(-0.55, -0.9), (0.55, 0.45), (0.2, 0.9)], 0.15, COPPER)
    return arm + arm.at(roll=180) + ball(0.22, SILVER, 8).at(y=-0.2, z=0.1)


PARTS: dict[str, Callable[[], Mesh]] = {
    Fitting.BEARINGS: lambda: torus(0.55, 0.2, IRON) + ball(0.33, SILVER, 8).at(y=0.62, z=0.15).around(5),
    Fitting.RATCHET: lambda: _plate(toothed(6, 1.05, 0.45, ratchet=True), COPPER, bore=0.22),
    Fitting.FLYWHEEL: lambda: torus(0.8, 0.19, SILVER) + rod((0, 0, 0), (0, 0.8, 0), 0.12, COPPER).around(3),
    Fitting.WEIGHT: lambda: (
        _plate([(0.9, -0.8), (0.55, 0.35), (-0.55, 0.35), (-0.9, -0.8)], STEEL.times(0.7)._replace(polish=0.4))
        + torus(0.3, 0.12, SILVER, 10).at(y=0.6)
    ),
    Fitting.PLATING: lambda: (
        _plate([(0, -1), (0.75, -0.3), (0.8, 0.8), (-0.8, 0.8), (-0.75, -0.3)], BLUE) + ball(0.24, SILVER, 8).at(y=0.1)
    ),
    Fitting.MAINSPRING: lambda: _wire(arc(np.linspace(0.08, 0.92, 20), np.linspace(0, 680, 20)), 0.13, BLUE),
    Fitting.BARBS: lambda: (
        lathe([(0.3, 0), (0, 1.2)], SILVER, 5).at(pitch=80).around(6) + ball(0.36, SOOT._replace(polish=1), 8)
    ),
    Fitting.PENDULUM: lambda: (
        _wire([(0.25, 1), (0, -0.3)], 0.12, SILVER) + ball(0.58, COPPER).stretched(z=0.5).at(y=-0.45)
    ),
    Fitting.HOOK: _hook,
    Fitting.SPIKE: lambda: (
        lathe([(0.4, 0), (0, 1.9)], SILVER, 6).at(y=-0.6, pitch=90) + _wire([(-0.5, -0.7), (0.5, -0.7)], 0.18, COPPER)
    ),
    Fitting.TONGS: _tongs,
}


@cache
def fitting_mesh(fitting: str) -> Mesh:
    return PARTS[fitting]()


@cache
def worn(fittings: tuple[Fitting, ...]) -> Mesh:
    """On brackets round a body, for a camera that looks along y."""
    parts = []
    for fitting, (x, y, z) in zip(fittings, MOUNTS, strict=False):
        parts.append(rod((0, 0, z), (x, y + 0.06, z - 0.04), 0.03, IRON.times(3), sides=5))
        parts.append(fitting_mesh(fitting).at(x, y, z, pitch=-38, scale=SIZE))
    return merged(parts)
