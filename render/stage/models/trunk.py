"""What all automata have: a base, a trunk that is one great spring, a head and shoulders."""

from functools import cache

import numpy as np

from components.tables import FULL_WINDING
from render.gl.mesh import Mesh, merged
from render.stage.shapes.materials import BRASS, IRON, LENS, SOOT, SPRING_GOLD, STEEL
from render.stage.shapes.solids import ball, dished, lathe, occluded, slab, toothed

FIRST_COIL, COIL_PITCH = 0.19, 0.084
SHOULDER = 0.72
HEIGHT = 1.62
"""To the top of the feature."""


@cache
def base() -> Mesh:
    """An iron foot, and the cog on which the body turns."""
    foot = lathe([(0.39, 0), (0.385, 0.035), (0.36, 0.055), (0, 0.055)], IRON.times(1.4), 20, smooth=True)
    cog = slab(toothed(14, 0.375, 0.055), 0.06, BRASS.times(0.5), 0, under=False).at(z=0.115)
    return foot + occluded(dished(cog, 0.45), np.hypot(*cog.points[:, :2].T) * 6 - 1)


@cache
def trunk() -> Mesh:
    core = lathe([(0.275, 0.05), (0.275, 0.125), (0.225, 0.13), (0.165, SHOULDER)], SOOT, 12)
    yoke = lathe([(0.15, -0.06), (0.205, -0.04), (0.21, 0), (0.17, 0.04), (0.13, 0.05)], BRASS, smooth=True)
    return core + (yoke + lathe([(0.14, 0.04), (0.07, 0.075), (0, 0.08)], IRON, 10)).at(z=SHOULDER)


@cache
def gauge(winding: int) -> Mesh:
    """Six coils, narrowing upward so that each shows from above. A spent one is dark and shrunken."""
    coils = []
    for index in range(FULL_WINDING):
        radius = 0.255 - 0.012 * index
        lit = index < winding
        section = [(0.012, -0.022), (0, 0), (0.02, 0.021)] if lit else [(0.008, -0.01), (0, 0), (0.012, 0.01)]
        profile = [(radius - (0 if lit else 0.015) - back, z) for back, z in section]
        coil = lathe(profile, SPRING_GOLD if lit else IRON.times(2.5), 16, smooth=True)
        coils.append(coil.at(z=FIRST_COIL + index * COIL_PITCH))
    return merged(coils)


def head(radius: float = 0.15) -> Mesh:
    """A helm with a dark visor, whose two eyes are set high enough to be seen from above."""
    dome = [(0.7, -0.8), (0.98, -0.4), (1, 0.1), (0.82, 0.6), (0.45, 0.9), (0, 1)]
    visor = ball(0.72, SOOT._replace(polish=1), 10).stretched(1.12, 0.7, 0.62).at(y=0.58, z=0.16, pitch=-18)
    eye = ball(0.2, LENS, 6)
    face = visor + eye.at(0.32, 0.92, 0.33) + eye.at(-0.32, 0.92, 0.33)
    return (lathe(dome, BRASS, 14, smooth=True) + face).at(z=SHOULDER + 0.05 + radius * 0.75, scale=radius)


def shoulders() -> Mesh:
    pauldron = lathe([(0.1, -0.035), (0.11, 0), (0.085, 0.05), (0, 0.08)], STEEL.times(0.55), 10, smooth=True)
    return pauldron.at(x=0.235, z=SHOULDER, roll=38).around(2)
