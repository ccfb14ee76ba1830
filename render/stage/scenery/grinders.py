"""Grinders: two toothed rollers in a pit that fills the cell, so that they show round whatever stands on it."""

from functools import cache, lru_cache
from math import degrees

import numpy as np

from components.machine import Place
from render.gl.layers import Layer, Part
from render.gl.mesh import Mesh, Pose, merged
from render.stage.dial import SECTOR_DEGREES, cell_outline, radius_of
from render.stage.shapes.materials import SOOT, STEEL, Material
from render.stage.shapes.solids import arc, inset, lathe, loft, raised

TOOTH = Material(0.62, 0.68, 0.78, polish=0.45)
DRUM = Material(0.07, 0.075, 0.09, polish=0.7)
RADIUS, APART, SUNK = 0.15, 0.26, -0.06
"""Of a roller; from the cell's middle to its axis; and the height of that."""
TOOTH_PITCH, ROWS_OF_TEETH, SPIN_STEPS = 0.27, 4, 4


def _roller(ring: int, side: int, spin: float) -> Mesh:
    """It follows the ring. Its teeth pass between those of the other."""
    middle = radius_of(ring)
    radius, reach = middle + side * APART, SECTOR_DEGREES / 2 - degrees(0.09 / middle)
    section = arc(RADIUS, np.linspace(110, -110, 7))
    bearings = np.linspace(reach, -reach, 9)
    loops = [raised(arc(radius + out, bearings), SUNK + up) for out, up in section]
    drum = loft(np.array(loops), DRUM, along=True)
    # A loft closes each loop, and these are open arcs.
    drum = Mesh(drum.vertices, drum.triangles[np.ptp(drum.triangles % len(bearings), axis=1) == 1])
    tooth = lathe([(0.115, RADIUS * 0.7), (0, RADIUS + 0.19)], TOOTH, 4, flat=True).at(turn=45)
    rolls = (360 / ROWS_OF_TEETH * (row + spin) - 170 for row in range(ROWS_OF_TEETH))
    crown = merged(tooth.at(pitch=-side * roll) for roll in rolls if -60 < roll < 115).at(y=radius, z=SUNK)
    count = round(2 * reach / degrees(TOOTH_PITCH / middle))
    places = np.linspace(-reach, reach, 2 * count + 2)[1:-1][side > 0 :: 2]
    return drum + merged(crown.at(turn=place) for place in places.tolist())


@cache
def _grinder(ring: int, step: int) -> Mesh:
    edge = cell_outline(ring, 0.02)
    kerb = [raised(inset(edge, by), z) for by, z in ((0, 0), (0.015, 0.03), (0.045, 0.03), (0.055, 0))]
    half = len(edge) // 2
    floor = loft(np.array([raised(edge[:half], 0.004), raised(edge[half:][::-1], 0.004)]), SOOT)
    pit = loft(np.array(kerb), STEEL.times(0.35), smooth_around=False) + floor
    return pit + merged(_roller(ring, side, step / SPIN_STEPS) for side in (-1, 1))


def grinder_part(place: Place, spin: float = 0) -> Part:
    """`spin` runs from 0 to 1, and ends as it began."""
    step = round(spin * 3 * SPIN_STEPS) % SPIN_STEPS
    return Part(_grinder(place.ring, step), (Pose(turn=place.sector * SECTOR_DEGREES),))


@lru_cache(maxsize=128)
def grinder_layer(place: Place, spin: float = 0) -> Layer:
    return Layer((grinder_part(place, spin),))
