"""Letters and figures as flat meshes, for what is written on the machine."""

from functools import lru_cache

import numpy as np
from PIL import ImageFilter

from render.font.lines import line_mask
from render.gl.mesh import COLOUR, FINISH, Colour, Mesh
from render.stage.shapes.solids import grid_triangles

PIXELS, OVERSAMPLING = 28, 3
CAPITAL = 0.66
"""The height of a capital, in ems."""


@lru_cache(maxsize=512)
def lettering(text: str, height: float, colour: Colour) -> Mesh:
    """Centred on the origin, with capitals of this height. Each pixel of the type is a vertex."""
    # The type is thickened, since its hairlines would vanish at the size of a cell.
    mask = line_mask(text, PIXELS * OVERSAMPLING, bold=True).filter(ImageFilter.MaxFilter(3)).reduce(OVERSAMPLING)
    left, top, right, bottom = mask.getbbox() or (0, 0, 0, 0)
    cover = np.asarray(mask.crop((left - 1, top - 1, right + 1, bottom + 1))) / 255
    rows, columns = cover.shape
    down, across = np.indices(cover.shape).reshape(2, -1)
    vertices = np.zeros((cover.size, FINISH.stop))
    vertices[:, :2] = np.column_stack([across - (columns - 1) / 2, (rows - 1) / 2 - down]) * height / CAPITAL / PIXELS
    vertices[:, COLOUR] = np.outer(cover, colour)
    triangles = grid_triangles(rows, columns, closed=False)
    return Mesh(vertices, triangles[cover.ravel()[triangles].any(1)])
