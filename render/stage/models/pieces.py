"""What lies on the plate, in cells of side 1: crystals, and friskets cut from foil."""

from collections import defaultdict
from functools import cache
from itertools import product
from random import Random

import numpy as np

from render.gl.mesh import Array, Mesh
from render.stage.shapes.materials import CRYSTAL, FOIL, RADIANCE
from render.stage.shapes.solids import faceted, inset, lathe, loft, raised, rod

CREASES = 6
"""Along each side of a cell of foil."""
Shape = tuple[tuple[int, int], ...]
"""Cells as (column, row) offsets."""


@cache
def crystal_mesh() -> Mesh:
    waist, half = 0.35, 0.38
    stone = lathe([(0, -half), (waist, 0), (0, half)], CRYSTAL, 4, flat=True).at(turn=45)
    edge = rod((waist, 0, 0), (0, 0, half), 0.009, RADIANCE, sides=4)
    girdle = rod((waist, 0, 0), (0, waist, 0), 0.011, RADIANCE, sides=4)
    keel = rod((waist, 0, 0), (0, 0, -half), 0.007, RADIANCE.times(0.4), sides=4)
    lit = np.clip(stone.normals @ (-0.8, 0.4, 0.2), 0, 1) * (stone.points[:, 2] < 0.1)
    facets = stone.shaded(1 + 11 * lit)
    return (facets + (edge + girdle + keel).around(4)).at(turn=14).at(y=-0.04, z=0.26, pitch=16)


def outline_of(shape: Shape) -> Array:
    """The edge of some cells, anticlockwise, with a corner for each side of a cell."""
    onward = {}
    for (column, row), (x, y) in product(shape, ((1, 0), (0, 1), (-1, 0), (0, -1))):
        if (column + x, row - y) not in shape:
            onward[column + (x + y) / 2, (y - x) / 2 - row] = column + (x - y) / 2, (y + x) / 2 - row
    corners = [min(onward)]
    while len(corners) < len(onward):
        corners.append(onward[corners[-1]])
    return np.array(corners)


@cache
def frisket_mesh(shape: Shape) -> Mesh:
    """A crinkled sheet with a folded hem."""
    edge, rng = outline_of(shape), Random(len(shape))
    fold = [(0.085, 0), (0.085, 0.035), (0.115, 0.07), (0.15, 0.07), (0.18, 0.02)]
    hem = loft(np.array([raised(inset(edge, by), z) for by, z in fold]), FOIL.times(1.3), smooth_around=False)
    heights: defaultdict[tuple[int, int], float] = defaultdict(lambda: rng.uniform(0.018, 0.05))
    facets, steps = [], range(-CREASES // 2, CREASES // 2)
    for (column, row), across, up in product(shape, steps, steps):
        x, y = column * CREASES + across, up - row * CREASES
        near = product((x - 0.5, x + 1.5), (y - 0.5, y + 1.5))
        if all((round(a / CREASES), -round(b / CREASES)) in shape for a, b in near):
            square = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
            corners = [(a / CREASES, b / CREASES, heights[a, b]) for a, b in square]
            first = rng.randrange(2)
            facets += [[corners[(first + turn + step) % 4] for step in range(3)] for turn in (0, 2)]
    return hem + faceted(np.array(facets), FOIL)
