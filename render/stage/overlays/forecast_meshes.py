"""The forecast's arrows and other marks. Those that belong to one sector are built at 12 o'clock."""

from functools import cache, lru_cache
from math import degrees

import numpy as np

from components.machine import Place
from render.gl.mesh import Array, Colour, Mesh, merged
from render.stage.dial import GAP, HUB, SECTOR_DEGREES, along, gap_radius, radius_of, spot
from render.stage.shapes import flat
from render.stage.shapes.flat import EDGE_COLOUR, arrow, border, length_of, polygon, segment, strip, stroke
from render.stage.shapes.materials import ALARM, MINT, WHITE, additive, faded
from render.stage.shapes.solids import arc, circle, rectangle, unit

PALE = faded((0.74, 0.82, 0.94, 1), 0.85)
DARK_RED = (0.22, 0, 0.02, 1)
PEACH = (1, 0.78, 0.64, 1)
LANE = 0.17
PALE_GOLD = (1, 0.82, 0.45, 1)


def _line(path: tuple[Place, ...]) -> Array:
    return flat.rounded(np.array([spot(*along(path, share)) for share in np.linspace(0, 1, 3 * len(path) - 2)]))


@lru_cache(maxsize=128)
def route(path: tuple[Place, ...], colour: Colour, lane: int = 0) -> tuple[Mesh, Mesh]:
    """A shaft along the cells of a path, into a ring where it ends; and the arrow's head.

    Lanes lie to either side of lane 0 by turns, for paths that share some of their way.
    """
    line = _line(path)
    landing = (polygon(circle(24, 0.3), faded(colour, 0.2)) + border(circle(24, 0.3), 0.04, colour)).at(*line[-1])
    aside = LANE * ((lane + 1) // 2) * (-1) ** lane
    line = line + aside * unit(np.gradient(line, axis=0))[:, ::-1] * (1, -1)
    shaft, head = arrow(segment(line, 0.2, length_of(line)), 0.09, colour)
    return landing + shaft, head


@lru_cache(maxsize=16)
def losing_path(path: tuple[Place, ...]) -> Mesh:
    """A heavy arrow through the gate, to the very middle of the hub."""
    line = np.vstack([_line(path), (0, 0)])
    return merged(arrow(segment(line, 0.4, length_of(line)), 0.19, ALARM))


@lru_cache(maxsize=128)
def strike(start: Place, end: Place, colour: Colour) -> tuple[Mesh, Mesh]:
    """An arrow that stops short of its target."""
    line = _line((start, end))
    return arrow(segment(line, 0.2, max(0.7, length_of(line) - 0.3)), 0.11, colour)


@lru_cache(maxsize=128)
def bite(start: Place, end: Place) -> tuple[Mesh, tuple[float, float]]:
    """A line to a ring round the victim, and the spot on it where the jaws go."""
    line = _line((start, end))
    length = length_of(line)
    shaft = segment(line, 0.1, length - 0.52)
    ring = polygon(circle(24, 0.56), faded(ALARM, 0.3)) + border(circle(24, 0.56), 0.06, ALARM)
    x, y = segment(line, 0, max(0.42, length - 0.82))[-1]
    return stroke(shaft, 0.17, EDGE_COLOUR) + stroke(shaft, 0.11, ALARM) + ring.at(*line[-1]), (x, y)


@cache
def jaws() -> Mesh:
    """An open mouth, full of fangs."""
    lips = rectangle(0.46, 0.4, 0.11)
    fang = polygon([(0.055, 0), (0, 0.17), (-0.055, 0)], WHITE)
    upper = merged(fang.at(x, 0.15, turn=180) for x in (-0.115, 0, 0.115))
    lower = merged(fang.at(x, -0.15, scale=0.9) for x in (-0.06, 0.06))
    return merged([polygon(lips, ALARM, edging=0.025), polygon(rectangle(0.36, 0.3, 0.06), DARK_RED), upper, lower])


@cache
def turning(ring: int, by: int) -> Mesh:
    """An arrow as long as the turn, that widens from a point so as not to be taken for a path."""
    radius, sweep = radius_of(ring) + 0.2, abs(by) * SECTOR_DEGREES
    neck = sweep - degrees(0.3 / radius)
    bearings, swell = np.linspace(0, neck, 4 + 4 * abs(by)), np.linspace(0.004, 0.05, 4 + 4 * abs(by))
    tail = strip([arc(radius + swell, bearings), arc(radius - swell, bearings)], [PALE, PALE], closed=False)
    head = polygon([(0.3, 0), (0, 0.14), (0, -0.14)], PALE, edging=0.02).at(y=radius).at(turn=neck)
    return (head + tail).stretched(x=np.sign(by))


@cache
def opening(ring: int) -> Mesh:
    """Where a bridge will lie. The gate's has its two lamps."""
    edge, colour = rectangle(0.42, GAP + 0.24), MINT if ring == 1 else PALE_GOLD
    mark = polygon(edge, faded(EDGE_COLOUR, 0.55)) + polygon(edge, faded(colour, 0.14))
    mark += flat.dashed(edge, 0.034, faded(colour, 0.85), 0.153)
    if ring == 1:
        mark += polygon(circle(12, 0.055), colour, edging=0.025).at(x=0.34).around(2).at(y=-0.12)
    return mark.at(y=gap_radius(ring))


@cache
def gate_travel(by: int) -> Mesh:
    bearings = np.linspace(0, by * SECTOR_DEGREES + np.sign(by) * 6, 4 + 3 * abs(by))
    return merged(arrow(arc(HUB - 0.27, bearings), 0.06, MINT))


@cache
def breach() -> Mesh:
    """The hub, ringed with hazard stripes."""
    sweep = np.linspace(0, 7.5, 3)
    stripe = strip([arc(HUB + 0.04, sweep), arc(HUB - 0.18, sweep + 7)], [ALARM, ALARM], closed=False)
    glow = flat.soft_spot(HUB * 1.7, additive(ALARM, 0.4), core=0.55) + polygon(circle(48, HUB), faded(DARK_RED, 0.75))
    return glow + border(circle(48, HUB + 0.07), 0.28, EDGE_COLOUR) + stripe.around(24)


@cache
def arrival(ring: int) -> Mesh:
    edge = circle(32, 0.55)
    return (polygon(edge, faded(EDGE_COLOUR, 0.7)) + flat.dashed(edge, 0.055, PEACH, 0.245)).at(y=radius_of(ring))
