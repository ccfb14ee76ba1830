"""Open glass on the machine: beams down the sectors, and the shadows that rust on ring 1 throws across the hub."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache

import numpy as np

from components.machine import Place
from components.plate import Piece
from components.position import Position
from render.gl.layers import Layer, painted
from render.gl.mesh import Array, Colour, Mesh, Pose, merged
from render.stage.dial import HUB, SECTOR_DEGREES, gap_radius
from render.stage.scenery.cell_names import lit_name
from render.stage.shapes.flat import EDGE_COLOUR, polygon, strip, stroke
from render.stage.shapes.materials import BEAM, GREEN, SHADE, additive, faded
from render.stage.shapes.solids import arc, circle
from systems.open_glass import beam_sectors

IN_BEAM = (0.7, 0.92, 0.78, 1)
START = 0.75
"""From the hub's middle to where a beam leaves the small plate."""


def beam_layers(rings: int, position: Position, ordered: Collection[Piece], bearing: float) -> Iterator[Layer]:
    """A ray down each sector that is lit. Its edges are broken if the lay or lift pointed at would change it.

    `ordered` is the pieces as that would leave them.
    """
    now, then = (
        Counter(sector for piece in each for sector in beam_sectors(piece)) for each in (position.pieces, ordered)
    )
    for sector in sorted(now | then):
        turn = Pose(turn=sector * SECTOR_DEGREES)
        yield painted(_ray(rings, now[sector] != then[sector]), turn, sharpness=0)
        if then[sector]:
            yield painted(_chevrons(then[sector]), turn)
        places = (Place(ring, sector) for ring in range(1, rings + 1))
        yield from (lit_name(place, bearing, IN_BEAM) for place in places if not position.unit_at(place))


def flash_layer(rings: int, sector: int, strength: float) -> Layer:
    return painted(_flash(rings), Pose(turn=sector * SECTOR_DEGREES), sharpness=0, fade=1 - strength)


def shadow_layer(sector: float) -> Layer:
    return painted(_shadow(), Pose(turn=sector * SECTOR_DEGREES))


def _half_width(radii: Array) -> Array:
    return 0.06 + 0.075 * radii


def _band(radii: Array, shares: Iterable[float], colours: list[Colour]) -> Mesh:
    """Along the ray, shading across it from each share of its half-width to the next."""
    half = _half_width(radii)
    return strip([np.column_stack([half * share, radii]) for share in shares], colours, closed=False)


def _edges(radii: Array, width: float) -> Mesh:
    """They fade to nothing on both sides, so they are smooth with no sprite."""
    half, clear = _half_width(radii), faded(BEAM, 0)
    lines = ([np.column_stack([side * half + by, radii]) for by in (-width, 0, width)] for side in (-1, 1))
    return merged(strip(rows, [clear, faded(BEAM, 0.85), clear], closed=False) for rows in lines)


def _length(rings: int) -> Array:
    return np.array([START, gap_radius(rings + 1)])


@cache
def _ray(rings: int, broken: bool) -> Mesh:
    radii, glow = _length(rings), [additive(GREEN, each) for each in (0, 0.3, 0.14, 0.3, 0)]
    dashes = [np.array([at, at + 0.2]) for at in np.arange(START, radii[-1] - 0.2, 0.34)]
    edges = merged(_edges(dash, 0.06) for dash in dashes) if broken else _edges(radii, 0.035)
    return _band(radii, (-1.35, -1, 0, 1, 1.35), glow) + edges


@cache
def _chevrons(count: int) -> Mesh:
    """At the hub's wall, one for each crust that the ray burns."""
    points = [(-0.15, -0.07), (0, 0.07), (0.15, -0.07)]
    chevron = stroke(points, 0.12, EDGE_COLOUR) + stroke(points, 0.065, BEAM)
    return merged(chevron.at(y=HUB + 0.05 - 0.16 * index) for index in range(min(count, 5)))


@cache
def _flash(rings: int) -> Mesh:
    colours = [additive(GREEN, 0), additive(GREEN, 0.55), additive(BEAM, 1), additive(GREEN, 0.55), additive(GREEN, 0)]
    return _band(_length(rings), (-1.4, -0.6, 0, 0.6, 1.4), colours)


@cache
def _shadow() -> Mesh:
    """From the blight's cell to the small plate, speckled as its wedge is there."""
    bearings = np.linspace(-0.42, 0.42, 5) * SECTOR_DEGREES
    rows = [arc(radius, bearings) for radius in (START, HUB - 0.15, HUB + 0.03)]
    fan = strip(rows, [faded(SHADE, 0.6), faded(SHADE, 0.95), faded(SHADE, 0.8)], closed=False)
    speck = polygon(circle(6, 0.035), (1, 0.55, 0.3, 1))
    return fan + merged(
        speck.at(x, y) for x, y in ((0, 1.05), (-0.1, 1.22), (0.1, 1.22), (-0.2, 1.4), (0, 1.4), (0.2, 1.4))
    )
