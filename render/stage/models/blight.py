"""The blight: pitted lobes round a glowing bloom, varied by a seed. A new kind needs a row in `BLIGHT_SHAPES`."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import cos, radians, sin, sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from components.tables import BlightKind, full_crust
from render.gl.mesh import Mesh, merged
from render.stage.models.blight_features import dome, horn, plates, pods, stain
from render.stage.shapes.materials import BLOOM, BRASS, RUST, SCAB
from render.stage.shapes.solids import arc, ball, circle, lathe, loft, occluded, slab, toothed


class BlightShape(NamedTuple):
    """The size of a kind, the number and size of its lobes and spines, and the radius of its bloom."""

    width: float
    depth: float
    height: float
    lobes: int
    lobe: float
    spines: int
    spine: float
    lean: float
    """Of the spines, in degrees from upright."""
    bloom: float
    feature: Callable[[int], Mesh] | None = None
    bloom_at: tuple[float, float] | None = None
    """How far forward and how high the bloom is, if not on top of the lobes."""


BLIGHT_SHAPES: dict[str, BlightShape] = {
    BlightKind.SPORE: BlightShape(0.2, 0.2, 0.09, lobes=7, lobe=0.16, spines=6, spine=0.22, lean=70, bloom=0.13),
    BlightKind.CREEP: BlightShape(0.46, 0.24, 0.07, lobes=20, lobe=0.135, spines=12, spine=0.21, lean=78, bloom=0.11),
    BlightKind.CANKER: BlightShape(0.27, 0.27, 0.5, lobes=16, lobe=0.175, spines=14, spine=0.43, lean=34, bloom=0.13),
    BlightKind.SCALE: BlightShape(0.2, 0.22, 0.14, 6, 0.12, 0, 0, 0, 0.075, plates, (0.27, 0.31)),
    BlightKind.BLISTER: BlightShape(0.3, 0.3, 0.2, 0, 0, 0, 0, 0, 0.04, dome, (0.03, 0.42)),
    BlightKind.SEEP: BlightShape(0.36, 0.2, 0.07, 0, 0, 0, 0, 0, 0.075, stain, (0.01, 0.07)),
    BlightKind.GALL: BlightShape(0.26, 0.22, 0.5, 9, 0.16, 0, 0, 0, 0.085, horn, (0.24, 0.22)),
    BlightKind.NEST: BlightShape(0.3, 0.3, 0.25, 0, 0, 0, 0, 0, 0.085, pods, (0.01, 0.05)),
}
GOLDEN_ANGLE = 137.5
_CONE = lathe([(0.17, 0), (0.09, 0.45), (0, 1)], SCAB, 5, flat=True)
SPINE = _CONE.shaded(0.7 + 10 * _CONE.points[:, 2] ** 2)
BROKEN_COG = slab(toothed(7, 0.12, 0.04), 0.025, BRASS, 0.006, bore=0.035)


def extent(kind: str, crust: int) -> float:
    """The share of its full size that is left."""
    return 0.52 + 0.48 * crust / full_crust(kind)


@cache
def _lobe(variant: int) -> Mesh:
    rng = Random(variant)
    profile = arc(1, np.linspace(115, 2, 5))
    rough = np.array([rng.uniform(0.78, 1.16) for _ in range(5 * 7)]).reshape(5, 7, 1)
    loops = np.dstack([profile[:, :1, None] * circle(7), np.repeat(profile[:, 1:], 7, 1)]) * rough
    loops[-1] = (0, 0, 0.72)  # Its crown has fallen in.
    lobe = loft(loops, RUST, smooth_around=False)
    pits = np.repeat([rng.choice((0.35, 0.8, 1, 1, 1.25)) for _ in range(len(lobe.points) // 2)], 2)
    return lobe.shaded(pits * np.clip(0.55 + 0.7 * lobe.points[:, 2], 0.1, 2))


@lru_cache(maxsize=128)
def crust_mesh(kind: str, crust: int, seed: int) -> Mesh:
    """The same seed grows the same lobes, and the outermost are the first to come off."""
    shape, rng, size = BLIGHT_SHAPES[kind], Random(seed), extent(kind, crust)
    start, pieces = rng.uniform(0, 360), []
    for index in range(shape.lobes):
        out, bearing = sqrt((index + 1) / shape.lobes), radians(start + index * GOLDEN_ANGLE)
        x, y = shape.width * out * sin(bearing), shape.depth * out * cos(bearing)
        scale = shape.lobe * rng.uniform(0.85, 1.2) * (1.15 - 0.3 * out)
        z = shape.height * size * (1 - out) * (0.3 if shape.feature else 1.1)
        lobe = _lobe(rng.randrange(6)).at(x, y, z, rng.uniform(0, 360), scale=scale)
        lobe = lobe.shaded(rng.uniform(0.6, 1.35) * (1 - 0.5 * shape.height))
        if out <= size:
            pieces.append(lobe)
    for index in range(shape.spines):
        bearing, high = start + index * GOLDEN_ANGLE + rng.uniform(-12, 12), index / shape.spines
        reach = size * (0.95 - high * shape.height)
        x, y = shape.width * reach * sin(radians(bearing)), shape.depth * reach * cos(radians(bearing))
        z = 0.03 + high * shape.height * size * 0.8
        lean = shape.lean + rng.uniform(-8, 8) + 30 * shape.height * (1 - 2 * high)
        length = shape.spine * rng.uniform(0.8, 1.2)
        if index < shape.spines * size:
            pieces.append(SPINE.at(x, y, z, bearing, lean, scale=length * sqrt(size)))
    for _ in range(0 if shape.feature else 1 + shape.lobes // 12):
        cog = BROKEN_COG.at(y=shape.depth * size + 0.04, z=0.09, pitch=-rng.uniform(25, 55), scale=0.6 + shape.width)
        pieces.append(cog.at(turn=rng.uniform(0, 360)))
    mesh = merged(pieces)
    mesh = occluded(mesh, 0.45 + mesh.points[:, 2] * 5)
    return mesh + shape.feature(crust) if shape.feature else mesh


def bloom_height(kind: str, crust: int) -> float:
    shape = BLIGHT_SHAPES[kind]
    return shape.bloom_at[1] if shape.bloom_at else shape.height * extent(kind, crust) * 0.85 + shape.lobe * 0.6


@cache
def bloom_mesh(kind: str, crust: int) -> Mesh:
    """It leans the way that the blight faces."""
    shape = BLIGHT_SHAPES[kind]
    radius = shape.bloom * (0.5 + 0.5 * extent(kind, crust))
    heart = ball(radius, BLOOM, 10)
    heart = heart.shaded(0.08 + 1.7 * np.clip(heart.points[:, 2] / radius, 0, 1) ** 3)
    core = ball(radius * 0.45, BLOOM._replace(green=0.55, blue=0.22), 8).at(z=radius * 0.68)
    sepals = SPINE.stretched(1.8, 1.2).at(y=radius * 1.05, z=-radius * 0.3, pitch=-6, scale=radius * 1.5).around(5)
    return (heart + core + sepals).at(
        y=shape.bloom_at[0] if shape.bloom_at else 0.03, z=bloom_height(kind, crust), pitch=12
    )
