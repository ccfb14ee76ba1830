"""Open glass on the plate: the shade on a wedge, the start of each beam, and the wedges' numerals."""

from collections.abc import Container, Iterable, Iterator
from functools import cache, lru_cache
from itertools import product

import numpy as np

from components.plate import Piece
from components.tables import WEDGES
from render.gl.layers import Layer, Part, painted
from render.gl.mesh import Colour, Mesh, Pose, merged
from render.stage.scenery.glass_marks import NUMERAL_SPOTS, wedge_numeral, wedge_sides
from render.stage.scenery.light_table import cell_spot
from render.stage.shapes.flat import EDGE_COLOUR, polygon, stroke
from render.stage.shapes.materials import BEAM, EMBER, GREEN, SHADE, WHITE, faded
from render.stage.shapes.solids import circle, rectangle
from systems.open_glass import WEDGE_CELLS, beam_sectors


def shade_layers(sectors: Iterable[int], within: tuple[Pose, ...] = ()) -> Iterator[Layer]:
    return (painted(_shade(sector), *within) for sector in sorted(sectors))


def ray_layers(piece: Piece) -> Iterator[Layer]:
    """From the piece to the numeral of each sector that it lights."""
    for sector in beam_sectors(piece):
        yield painted(_ray(next(cell for cell in piece.cells if WEDGES[cell] == sector)))


def wedge_outline(sector: int) -> Layer:
    return painted(_outline(sector, WHITE))


def numeral_layers(lit: Container[int], shaded: Container[int]) -> Iterator[Layer]:
    for sector, spot in NUMERAL_SPOTS.items():
        yield Layer((Part(wedge_numeral(sector, sector in lit, sector in shaded), (Pose(*spot),)),), "paint")


@cache
def _outline(sector: int, colour: Colour) -> Mesh:
    inks = (0.13, EDGE_COLOUR), (0.07, colour)
    return merged(stroke(side, width, ink) for width, ink in inks for side in wedge_sides(sector))


@cache
def _shade(sector: int) -> Mesh:
    """Speckled, so that it shows on a black cell too, and is not taken for exposure."""
    speck = polygon(circle(6, 0.036), faded(EMBER, 0.95))
    spots = (each for each in product(range(-3, 4, 2), repeat=2) if sum(each) % 4)
    cell = polygon(rectangle(1, 1), faded(SHADE, 0.5)) + merged(speck.at(x / 8, y / 8) for x, y in spots)
    return merged(cell.at(*cell_spot(each)) for each in sorted(WEDGE_CELLS[sector])) + _outline(sector, EMBER)


@lru_cache(maxsize=128)
def _ray(cell: int) -> Mesh:
    line = np.array([cell_spot(cell), NUMERAL_SPOTS[WEDGES[cell]]])
    return stroke(line, 0.2, faded(GREEN, 0.3)) + stroke(line, 0.1, (0.01, 0.3, 0.14, 0.9)) + stroke(line, 0.05, BEAM)
