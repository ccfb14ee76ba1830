"""The forecast's arrows and other marks. Those that belong to one sector are built at 12 o'clock."""

from functools import cache, lru_cache

import numpy as np

from components.machine import Place
from render.gl.mesh import Array, Colour, Mesh, merged
from render.stage.dial import HUB, along, cell_outline, spot
from render.stage.shapes import flat
from render.stage.shapes.flat import EDGE_COLOUR, arrow, border, length_of, polygon, segment, strip, stroke
from render.stage.shapes.materials import ALARM, BLAST, WHITE, additive, faded
from render.stage.shapes.solids import arc, circle, unit

DARK_RED = (0.22, 0, 0.02, 1)
LANE = 0.17


def line_through(path: tuple[Place, ...], points: int = 0) -> Array:
    shares = np.linspace(0, 1, points or 3 * len(path) - 2)
    return flat.rounded(np.array([spot(*along(path, share)) for share in shares]))


@lru_cache(maxsize=128)
def route(path: tuple[Place, ...], colour: Colour, lane: int = 0) -> tuple[Mesh, Mesh]:
    """The shaft and the head of an arrow along the cells of a path.

    Lanes lie to either side of lane 0 by turns, for paths that share some of their way.
    """
    line = line_through(path)
    aside = LANE * ((lane + 1) // 2) * (-1) ** lane
    line = line + aside * unit(np.gradient(line, axis=0))[:, ::-1] * (1, -1)
    return arrow(segment(line, 0.2, length_of(line) - 0.2), 0.08, colour)


@lru_cache(maxsize=128)
def ride(start: Place, end: Place, colour: Colour) -> tuple[Mesh, Mesh]:
    """A broken arrow along a ring."""
    line = line_through((start, end), points=9)
    length = length_of(line) - 0.25
    dashes = [stroke(segment(line, at, at + 0.13), 0.08, colour) for at in np.arange(0, length - 0.35, 0.22)]
    return merged(dashes), arrow(segment(line, length - 0.4, length), 0.08, colour)[1]


@lru_cache(maxsize=16)
def losing_path(path: tuple[Place, ...]) -> Mesh:
    """A heavy arrow through the gate."""
    line = line_through(path)
    return merged(arrow(segment(line, 0.4, length_of(line)), 0.13, ALARM))


@lru_cache(maxsize=128)
def strike(start: Place, end: Place, colour: Colour) -> tuple[Mesh, Mesh]:
    """An arrow that stops short of its target."""
    line = line_through((start, end))
    return arrow(segment(line, 0.2, max(0.7, length_of(line) - 0.3)), 0.11, colour)


@cache
def breach() -> Mesh:
    """The hub, ringed with hazard stripes."""
    sweep = np.linspace(0, 7.5, 3)
    stripe = strip([arc(HUB + 0.04, sweep), arc(HUB - 0.18, sweep + 7)], [ALARM, ALARM], closed=False)
    glow = flat.soft_spot(HUB * 1.7, additive(ALARM, 0.4), core=0.55) + polygon(circle(48, HUB), faded(DARK_RED, 0.75))
    return glow + border(circle(48, HUB + 0.07), 0.28, EDGE_COLOUR) + stripe.around(24)


@lru_cache(maxsize=64)
def blast(at: Place, reached: tuple[Place, ...]) -> Mesh:
    """A star under the blight that bursts, and a jagged line to each cell on which it hurts someone."""
    points = arc(np.resize((0.62, 0.36), 20), np.linspace(360, 0, 20, endpoint=False))
    star = polygon(points, BLAST, 0.02) + polygon(points * 0.72, WHITE)
    bolts = []
    for place in reached:
        line = line_through((at, place))
        shares = np.linspace(0.3, length_of(line) - 0.2, 2 + round(length_of(line) * 4))
        joints = flat.points_along(line, shares)
        aside = unit(np.gradient(joints, axis=0))[:, ::-1] * (1, -1)
        # Between rings it goes round the bridge, on the side that bites leave free.
        bow = 0.55 * np.sin(np.linspace(0.5, np.pi - 0.5, len(shares))) * (at.ring - place.ring)
        jagged = joints + aside * (bow + np.resize((0.08, -0.08), len(shares)))[:, None]
        bolts += [stroke(jagged, 0.12, EDGE_COLOUR), stroke(jagged, 0.06, BLAST)]
    return merged([*bolts, star.at(*spot(*at))])


@cache
def grinding(ring: int) -> Mesh:
    """The kerb of a grinder that has something to grind, dashed in red."""
    return flat.dashed(cell_outline(ring, 0.04), 0.07, ALARM, 0.26)
