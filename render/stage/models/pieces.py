"""What lies on the plate, in cells of side 1: crystals, and friskets cut from foil."""

from functools import cache
from itertools import product
from random import Random

import numpy as np

from render.gl.mesh import NORMAL, Array, Mesh, merged
from render.stage.shapes.materials import CRYSTAL, FOIL, RADIANCE
from render.stage.shapes.solids import inset, lathe, loft, raised, rod

Shape = tuple[tuple[int, int], ...]
"""Cells as (column, row) offsets."""


@cache
def crystal_mesh() -> Mesh:
    waist, half = 0.3, 0.33
    stone = lathe([(0, -half), (waist, 0), (0, half)], CRYSTAL, 4, faceted=True).at(turn=45)
    edge = rod((waist, 0, 0), (0, 0, half), 0.009, RADIANCE, sides=4)
    girdle = rod((waist, 0, 0), (0, waist, 0), 0.011, RADIANCE, sides=4)
    keel = rod((waist, 0, 0), (0, 0, -half), 0.007, RADIANCE.times(0.4), sides=4)
    facets = stone.shaded(
        1 + 6 * np.clip(stone.vertices[:, NORMAL] @ (-0.8, 0.4, 0.2), 0, 1) * (stone.points[:, 2] < 0.1)
    )
    return (facets + (edge + girdle + keel).around(4)).at(turn=14).at(z=0.26, pitch=16)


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
    """A sheet with a folded hem, creased a little in each cell."""
    edge, dice = outline_of(shape), Random(len(shape))
    hem = [(0.085, 0), (0.085, 0.03), (0.115, 0.06), (0.16, 0.06), (0.185, 0.03)]
    pieces = [loft(np.array([raised(inset(edge, by), z) for by, z in hem]), FOIL.times(1.25), round_=False)]
    for column, row in shape:
        # Each cell's sheet runs under the hem, and right up to its neighbour's.
        left, right, bottom, top = (
            0.5 if (column + x, row + y) in shape else 0.33 for x, y in ((-1, 0), (1, 0), (0, 1), (0, -1))
        )
        rim = [
            (right, -bottom),
            (right, 0),
            (right, top),
            (0, top),
            (-left, top),
            (-left, 0),
            (-left, -bottom),
            (0, -bottom),
        ]
        for index, (x, y) in enumerate(rim[::2]):
            across, down = (1 if x > 0 else -1), (-1 if y > 0 else 1)
            if abs(x) == abs(y) == 0.5 and (column + across, row + down) not in shape:
                rim[2 * index] = x * 0.7, y * 0.7
        peak = [(dice.uniform(-0.12, 0.12), dice.uniform(-0.12, 0.12), 0.06)] * len(rim)
        sheet = loft(np.array([raised(np.array(rim), 0.03), peak]), FOIL, round_=False)
        pieces.append(sheet.at(column, -row))
    return merged(pieces)
