"""The forecast's symbols. Those that belong to one sector are built at 12 o'clock."""

from functools import cache, lru_cache
from math import atan2, degrees

import numpy as np

from components.machine import Place
from render.gl.mesh import Array, Colour, Mesh, merged
from render.stage.dial import GAP, HUB, SECTOR_DEGREES, along, gap_radius, radius_of, spot
from render.stage.shapes.inks import (
    EDGING,
    arrow,
    band,
    border,
    dashed,
    haze,
    length_of,
    patch,
    rounded,
    stretch,
    stroke,
)
from render.stage.shapes.materials import ALARM, EMBER, MINT, WHITE, thinned
from render.stage.shapes.solids import arc, circle, oblong

PALE = (0.62, 0.74, 0.9, 1)
BRAZEN = (1, 0.82, 0.45, 1)


def _line(path: tuple[Place, ...]) -> Array:
    return rounded(np.array([spot(*along(path, share)) for share in np.linspace(0, 1, 3 * len(path) - 2)]))


@lru_cache(maxsize=128)
def route(path: tuple[Place, ...], ink: Colour, width: float) -> tuple[Mesh, Mesh]:
    """A shaft along the cells of a path, into a ring where it ends; and the arrow's head."""
    line = _line(path)
    landing = patch(circle(24, 0.3), thinned(ink, 0.2)) + border(circle(24, 0.3), 0.04, ink)
    shaft, head = arrow(stretch(line, 0.2, length_of(line)), width, ink)
    return landing.at(*line[-1]) + shaft, head


@lru_cache(maxsize=128)
def blow(start: Place, end: Place, ink: Colour) -> tuple[Mesh, Mesh]:
    """An arrow that stops short of its target."""
    line = _line((start, end))
    return arrow(stretch(line, 0.2, max(0.6, length_of(line) - 0.32)), 0.12, ink)


@lru_cache(maxsize=128)
def bite(start: Place, end: Place) -> tuple[Mesh, Mesh]:
    """A jagged line, and open jaws at the end of it."""
    line = _line((start, end))
    reach = length_of(line) - 0.44
    neck, mouth = stretch(line, reach - 0.1, reach)[[0, -1]]
    fangs = merged(
        patch([(x, y + 0.055), (x - 0.1, y + 0.02), (x - 0.035, y - 0.045)], WHITE)
        for x, y in ((0.16, 0.13), (0.085, 0.03))
    )
    jaw = patch([(0, -0.2), (0.2, -0.1), (0.27, 0.07), (0.19, 0.24), (0.02, -0.04)], ALARM, edging=0.03)
    jaws = merged([jaw, jaw.stretched(x=-1), fangs, fangs.stretched(x=-1)])
    shaft = stretch(line, 0.1, reach - 0.1)
    leash = stroke(shaft, 0.19, EDGING) + stroke(shaft, 0.13, ALARM)
    seized = patch(circle(24, 0.54), thinned(ALARM, 0.25)) + border(circle(24, 0.54), 0.05, ALARM)
    return seized.at(*line[-1]) + leash, jaws.at(*mouth, turn=degrees(atan2(*(mouth - neck))))


@cache
def turning(ring: int, by: int) -> Mesh:
    """Chevrons on the line between two cells, one for each sector of the turn."""
    dart = [(0.13, 0), (-0.1, 0.19), (-0.02, 0), (-0.1, -0.19)]
    edging = patch(np.multiply(dart, 1.35), EDGING, middle=(0.05, 0))
    chevron = edging + patch(dart, PALE, middle=(0.05, 0))
    row = merged(chevron.at(x=(index - (abs(by) - 1) / 2) * 0.17) for index in range(abs(by)))
    return row.at(y=radius_of(ring), turn=0 if by > 0 else 180)


@cache
def opening(ring: int) -> Mesh:
    """Where a bridge will lie. The gate's has its two lamps."""
    edge, ink = oblong(0.42, GAP + 0.24), MINT if ring == 1 else BRAZEN
    mark = (
        patch(edge, thinned(EDGING, 0.55))
        + patch(edge, thinned(ink, 0.14))
        + dashed(edge, 0.034, thinned(ink, 0.85), 0.153)
    )
    if ring == 1:
        mark += patch(circle(12, 0.055), ink, edging=0.025).at(x=0.34).around(2).at(y=-0.12)
    return mark.at(y=gap_radius(ring))


@cache
def gate_travel(by: int) -> Mesh:
    bearings = np.linspace(0, by * SECTOR_DEGREES + np.sign(by) * 6, 4 + 3 * abs(by))
    return merged(arrow(arc(HUB - 0.27, bearings), 0.06, MINT))


@cache
def breach() -> Mesh:
    """The hub, ringed with hazard stripes."""
    sweep = np.linspace(0, 7.5, 3)
    stripe = band([arc(HUB + 0.04, sweep), arc(HUB - 0.18, sweep + 7)], [ALARM, ALARM], closed=False)
    return (
        haze(HUB * 1.5, thinned(ALARM, 0.35), core=0.6)
        + border(circle(48, HUB + 0.07), 0.28, EDGING)
        + stripe.around(24)
    )


@cache
def birthplace(ring: int) -> Mesh:
    edge = circle(32, 0.45)
    return (patch(edge, thinned(EDGING, 0.5)) + dashed(edge, 0.05, EMBER, 0.235)).at(y=radius_of(ring))
