"""What lies on the plate, in cells of side 1: minerals, and friskets cut from foil."""

from collections import defaultdict
from functools import cache
from itertools import pairwise, product
from random import Random

import numpy as np

from components.tables import PieceKind
from render.gl.mesh import Array, Mesh, merged
from render.stage.shapes.materials import CRYSTAL, FOIL, RADIANCE, Material
from render.stage.shapes.solids import ball, block, faceted, inset, lathe, loft, raised, rod

SALT = Material(0.85, 0.87, 0.92, glow=0.1)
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


@cache
def _prism() -> Mesh:
    """Its corners point at the diagonals that it lights."""
    corner, top = 0.4, 0.42
    stone = lathe([(0, 0), (corner, 0), (0, top)], CRYSTAL, 4, flat=True)
    stone = stone.shaded(1 + 12 * np.clip(stone.normals @ (-0.8, 0.5, 0.15), 0, 1))
    ridge = rod((corner, 0, 0), (0, 0, top), 0.01, RADIANCE, sides=4)
    spark = ball(0.07, RADIANCE._replace(red=0.6, blue=0.7, glow=2), 8).at(x=corner, z=0.02)
    return (stone + (ridge + spark).at(turn=45).around(4)).at(y=-0.04, z=0.04)


@cache
def _needle(upright: bool) -> Mesh:
    """It reaches from the first of its cells into the second."""
    profile = [(0, -0.92), (0.15, -0.45), (0.13, 0.55), (0, 0.92)]
    shard = lathe(profile, CRYSTAL, 4, flat=True).at(turn=45)
    shard = shard.shaded(1 + 11 * np.clip(shard.normals @ (-0.9, -0.3, 0), 0, 1))
    edge = merged(rod((a, 0, b), (c, 0, d), 0.011, RADIANCE, sides=4) for (a, b), (c, d) in pairwise(profile))
    lying = (shard + edge.around(4)).at(z=0.15, pitch=90)
    return lying.at(y=-0.5) if upright else lying.at(0.5, -0.04, turn=90)


@cache
def _salt() -> Mesh:
    rng = Random(3)
    heap = lathe([(0.33, 0), (0.2, 0.14), (0.08, 0.32), (0, 0.36)], SALT.times(0.8), 9, flat=True)
    grains = []
    for index in range(34):
        out = 0.35 * (index / 33) ** 0.6
        grain = block(1, 1, 1, SALT.times(rng.uniform(0.6, 1.2)), 0.06)
        grain = grain.at(y=out, z=0.37 - out, pitch=rng.uniform(0, 90), roll=rng.uniform(0, 90), scale=0.12 - out / 9)
        grains.append(grain.at(turn=137.5 * index))
    return (heap + merged(grains)).at(y=-0.05)


def piece_mesh(kind: PieceKind, shape: Shape) -> Mesh:
    """For a piece that lies in this shape."""
    if kind is PieceKind.NEEDLE:
        return _needle(upright=shape[-1][1] > 0)
    mineral = {PieceKind.CRYSTAL: crystal_mesh, PieceKind.PRISM: _prism, PieceKind.SALT: _salt}.get(kind)
    return mineral() if mineral else frisket_mesh(shape)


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
