"""Letters and figures as flat meshes, for what is written on the machine."""

from functools import lru_cache

import numpy as np
from PIL import Image

from render.font.lines import line_mask
from render.gl.mesh import COLOUR, FINISH, Array, Colour, Mesh
from render.stage.shapes.solids import grid_triangles

PIXELS, OVERSAMPLING = 28, 3
CAPITAL = 0.66
"""The height of a capital, in ems."""


@lru_cache(maxsize=512)
def lettering(text: str, height: float, colour: Colour) -> Mesh:
    """Centred on the origin, with capitals of this height. Each pixel of the type is a vertex."""
    cover = _cover(text)
    rows, columns = cover.shape
    down, across = np.indices(cover.shape).reshape(2, -1)
    vertices = np.zeros((cover.size, FINISH.stop))
    vertices[:, :2] = np.column_stack([across - (columns - 1) / 2, (rows - 1) / 2 - down]) * height / CAPITAL / PIXELS
    vertices[:, COLOUR] = np.outer(cover, colour)
    triangles = grid_triangles(rows, columns, closed=False)
    return Mesh(vertices, triangles[cover.ravel()[triangles].any(1)])


@lru_cache(maxsize=256)
def _cover(text: str) -> Array:
    """How much of each pixel the type covers. It is thickened, as its hairlines would vanish at the size of a cell."""
    fine = np.asarray(line_mask(text, PIXELS * OVERSAMPLING, bold=True))
    for axis in (0, 1):  # Pillow's own filter for this takes ten times as long.
        fine = np.maximum.reduce([np.roll(fine, by, axis) for by in (-1, 0, 1)])
    mask = Image.fromarray(fine).reduce(OVERSAMPLING)
    left, top, right, bottom = mask.getbbox() or (0, 0, 0, 0)
    cover: Array = np.asarray(mask.crop((left - 1, top - 1, right + 1, bottom + 1))) / 255
    return cover
