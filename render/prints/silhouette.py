"""A picture that has no drawing: its cells run together into one smooth shape, veined like a pressed leaf."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from components.tables import COLUMNS
from render.gl.mesh import Array
from render.prints.drawing import CIRCLE, Canvas, Mark

CELL = 10
SQUARE = np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j]) * CELL / 2
KNOTS_A_CELL, KNOTS_WHEN_SMALL = 16, 3
SMALL_UNIT = 1.5
"""In pixels. Below it the finest veins would not show, and a wall of prints must be quick."""


def centres(wanted: Sequence[bool]) -> Array:
    rows, columns = np.divmod(np.flatnonzero(wanted), COLUMNS)
    return np.asarray((columns + 0.5 + (rows + 0.5) * 1j) * CELL)


def paint_cells(canvas: Canvas, wanted: Sequence[bool]) -> None:
    for centre in centres(wanted):
        canvas.paint(Mark("fill", 9, 0, centre + SQUARE * 0.92))


def paint_silhouette(canvas: Canvas, wanted: Sequence[bool], veined: bool) -> None:
    cells, body = centres(wanted), canvas.body
    for mark in _joined(cells):
        canvas.paint(mark)
    soft = body.filter(ImageFilter.GaussianBlur(2.1 * canvas.unit * body.width / canvas.size[0]))
    inside = soft.point([min(255, max(0, (level - 100) * 30)) for level in range(256)])
    body.paste(Image.new("L", body.size, 150 if veined else 215))
    knots = KNOTS_WHEN_SMALL if canvas.unit < SMALL_UNIT else KNOTS_A_CELL
    for mark in _veins(cells, knots) if veined and len(cells) else ():
        canvas.paint(mark)
    rim = soft.point([min(235, max(0, 235 - (level - 118) * 3)) for level in range(256)])
    body.paste(ImageChops.multiply(ImageChops.lighter(body, rim), inside))


def _joined(cells: Array) -> Iterator[Mark]:
    """Three cells of a square fill the corner between them, and two that meet only at a corner get a stalk."""
    held = set(cells)
    for cell in cells:
        yield Mark("fill", 9, 0, cell + CIRCLE * 4.6)
    for one, other in combinations(cells, 2):
        if abs(one - other) < CELL * 1.5:
            corners = {complex(one.real, other.imag), complex(other.real, one.imag)} & held
            width = 8.6 if abs(one - other) == CELL else 5.5 if corners else 4
            yield Mark("line", 9, width, np.array([one, other]))
            yield from (Mark("fill", 9, 0, np.array([one, other, corner])) for corner in corners)


def _veins(cells: Array, knots_a_cell: int) -> Iterator[Mark]:
    """A tree over scattered knots, grown from the foot of the picture. A vein is as thick as all that it feeds."""
    scatter = np.random.default_rng(len(cells)).uniform(-5.5, 5.5, (len(cells), knots_a_cell, 2)).view(complex)[..., 0]
    knots = np.concatenate([cells, (cells[:, None] + scatter).ravel()])
    root = int(np.argmax(cells.imag - abs(cells.real - cells.real.mean()) / 4))
    parents, order = np.full(len(knots), root), [root]
    costs, waiting = abs(knots - knots[root]), np.arange(len(knots)) != root
    along = np.zeros(len(knots))
    while waiting.any():
        knot = int(np.argmin(np.where(waiting, costs, np.inf)))
        along[knot], waiting[knot] = along[parents[knot]] + abs(knots[knot] - knots[parents[knot]]), False
        order.append(knot)
        # Counting some of the way back to the root makes veins run outward, and not in knots.
        offers = abs(knots - knots[knot]) + 0.62 * along[knot]
        better = waiting & (offers < costs)
        costs[better], parents[better] = offers[better], knot
    fed = np.ones(len(knots))
    for knot in order[:0:-1]:
        fed[parents[knot]] += fed[knot]
    for knot in order[:0:-1]:
        here, parent, before = knots[knot], knots[parents[knot]], knots[parents[parents[knot]]]
        bend = (here + 2 * parent + (parent + before) / 2) / 4
        start = (here + parent) / 2 if fed[knot] > 1 else here
        points = np.array([start, (start + parent) / 2, bend * 0.5 + parent * 0.5, (parent + before) / 2])
        yield Mark("line", min(9, 6.6 + fed[knot] ** 0.3 * 0.6), min(1.2, 0.2 * fed[knot] ** 0.33), points)
