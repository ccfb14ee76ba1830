"""Grinders: toothed rollers in a pit that fills the cell, so that they show round whatever stands on it."""

from functools import cache, lru_cache
from math import degrees

import numpy as np

from components.machine import Place
from render.gl.layers import Layer, Part
from render.gl.mesh import Mesh, Pose, merged
from render.stage.dial import SECTOR_DEGREES, TREAD, cell_outline, radius_of
from render.stage.shapes.materials import BLACK, SOOT, STEEL, Material
from render.stage.shapes.solids import inset, loft, raised, rod, slab, toothed

TOOTH = Material(0.42, 0.47, 0.56, polish=0.55)
KERB = Material(0.75, 0.8, 0.88, polish=0.3)
ROLLER_RADIUS, CUTTERS, TEETH = 0.17, 3, 8


@cache
def _roller(stagger: int) -> Mesh:
    """It lies along y. Its cutters pass between those of the rollers beside it."""
    cutter = slab(toothed(TEETH, ROLLER_RADIUS * 1.25, 0.1, ratchet=True), 0.075, TOOTH, 0)
    cutter = cutter.shaded(0.1 + 30 * (cutter.points[:, :2] ** 2).sum(1))
    places = (np.arange(CUTTERS) - (CUTTERS - 1) / 2) * 0.24 + 0.06 * stagger + 0.04
    cutters = merged(cutter.at(turn=17 * index).at(y=y, pitch=90) for index, y in enumerate(places))
    return cutters + rod(
        (0, -TREAD * 0.42, 0), (0, TREAD * 0.42, 0), 0.125, STEEL.times(0.3)._replace(polish=0.5), sides=10
    )


@cache
def _pit(ring: int) -> Mesh:
    edge = cell_outline(ring, 0.03)
    kerb = [raised(inset(edge, by), z) for by, z in ((0, 0), (0.015, 0.03), (0.045, 0.03), (0.055, 0))]
    half = len(edge) // 2
    floor = loft(np.array([raised(edge[:half], 0), raised(edge[half:][::-1], 0)]), SOOT)
    return loft(np.array(kerb), KERB.times(0.5), smooth_around=False) + floor


def grinder_parts(place: Place, spin: float = 0) -> tuple[Part, ...]:
    """`spin` runs from 0 to 1, and ends as it began."""
    radius, sector = radius_of(place.ring), Pose(turn=place.sector * SECTOR_DEGREES)
    span = SECTOR_DEGREES - degrees(0.5 / radius)
    count = 2 * round(span / degrees(2.1 * ROLLER_RADIUS / radius) / 2 + 0.7)
    rollers = []
    for index, bearing in enumerate(np.linspace(-span / 2, span / 2, count).tolist()):
        side = (-1) ** index
        pose = Pose(y=radius, z=-0.09, roll=side * (spin % 1) * 3 * 360 / TEETH)
        rollers.append(Part(_roller(side), (sector, Pose(turn=bearing), pose)))
    return Part(_pit(place.ring), (sector,)), *rollers


@lru_cache(maxsize=128)
def grinder_layer(place: Place, spin: float = 0) -> Layer:
    return Layer(grinder_parts(place, spin), outline=BLACK)
