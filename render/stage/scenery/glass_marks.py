"""What is cut into the plate's glass: flaws, and the spokes and numerals of open glass."""

from functools import cache
from random import Random

import numpy as np

from components.tables import CELLS, COLUMNS, NUMERALS, WEDGES
from render.gl.layers import Layer, painted
from render.gl.mesh import Mesh, merged
from render.stage.scenery.light_table import CELL_POSES, cell_spot
from render.stage.shapes.flat import polygon, stroke
from render.stage.shapes.lettering import lettering
from render.stage.shapes.materials import BEAM, BLACK, EMBER, WHITE
from render.stage.shapes.solids import arc, rectangle

Side = tuple[tuple[float, float], tuple[float, float]]
GROOVE, INLAY = (0.05, 0.1, 0.18, 1), (0.62, 0.8, 0.98, 1)
NUMERAL_SPOTS = {
    1: (2.5, 5.1), 2: (3.55, 2), 3: (3.55, 0), 4: (3.55, -2), 5: (2.5, -5.1), 6: (0, -5.1),
    7: (-2.5, -5.1), 8: (-3.55, -2), 9: (-3.55, 0), 10: (-3.55, 2), 11: (-2.5, 5.1), 12: (0.5, 5.1),
}  # fmt: skip
"""Where each wedge meets the frame, between the names of the rows and columns."""
GLASS = (0.97, 0.76, 0.62, 1)


@cache
def _crack() -> Mesh:
    """White in a dark edge, so that it shows on clear glass and on black."""
    rng, arms = Random(4), []
    for bearing, reach in ((40, 0.58), (115, 0.42), (165, 0.36), (228, 0.58), (305, 0.46)):
        bends = np.array([bearing + (-1) ** step * rng.uniform(8, 24) / (1 + step / 3) for step in range(4)])
        arms.append(arc(np.linspace(0, reach, 4), bends))
    lines = [(arm[step : step + 2], 0.05 - 0.014 * step) for arm in arms for step in range(3)]
    edges = (stroke(line, width + 0.045, BLACK) for line, width in lines)
    return merged([*edges, *(stroke(line, width, WHITE) for line, width in lines)])


@cache
def flawed_pane() -> Mesh:
    return polygon(rectangle(1, 1, 0.06), GLASS) + _crack()


def flaw_layer(cell: int) -> Layer:
    return painted(_crack(), CELL_POSES[cell]._replace(turn=90 * (cell % 4)))


def wedge_sides(sector: int, outer: bool = True) -> list[Side]:
    """The sides of cells that bound a wedge. Without `outer`, those along the frame are left out."""
    sides = []
    for cell in (cell for cell in range(CELLS) if WEDGES[cell] == sector):
        x, y = cell_spot(cell)
        for across, up in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            other = cell + across - up * COLUMNS
            on_glass = 0 <= other < CELLS and 0 <= cell % COLUMNS + across < COLUMNS
            if WEDGES[other] != sector if on_glass else outer:
                middle = x + across / 2, y + up / 2
                sides.append(
                    ((middle[0] - up / 2, middle[1] - across / 2), (middle[0] + up / 2, middle[1] + across / 2))
                )
    return sides


@cache
def spokes() -> Mesh:
    sides = sorted({tuple(sorted(side)) for sector in set(WEDGES) for side in wedge_sides(sector, outer=False)})
    starts, ends = np.array(sides).transpose(1, 0, 2)
    return merged(
        stroke([(0, 0), way], width, ink).copied_to(starts[(ends - starts == way).all(1)])
        for width, ink in ((0.115, GROOVE), (0.04, INLAY))
        for way in ((1, 0), (0, 1))
    )


@cache
def wedge_numeral(sector: int, lit: bool, shaded: bool) -> Mesh:
    """A small plate, about the origin."""
    text = NUMERALS[sector - 1]
    ground, ink = (BEAM, BLACK) if lit else (EMBER, BLACK) if shaded else (GROOVE, INLAY)
    numeral = lettering(text, 0.23, ink).stretched(x=min(1, 2.6 / len(text)))
    return polygon(rectangle(0.2 + 0.13 * min(len(text), 3.3), 0.33, 0.07), ground, 0.025) + numeral
