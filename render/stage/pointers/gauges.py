"""A row of pips at each unit's feet, which always faces the viewer: its winding, or its crust."""

from functools import cache

import numpy as np

from components.tables import AUTOMATA, FULL_WINDING, full_crust
from render.gl.mesh import Mesh, merged
from render.stage.shapes.inks import border, patch
from render.stage.shapes.materials import BLACK, EMBER, GOLD, thinned
from render.stage.shapes.solids import oblong

SPENT = (0.33, 0.33, 0.36, 1)
PITCH = 0.135


@cache
def pips(kind: str, strength: int) -> Mesh:
    """Winding is bars in two groups of three, and crust is diamonds. A spent pip is small as well as dark."""
    if kind in AUTOMATA:
        places = (np.arange(FULL_WINDING) - (FULL_WINDING - 1) / 2) * PITCH
        places += np.sign(places) * 0.02
        full, spent = patch(oblong(0.092, 0.15, 0.015), GOLD), patch(oblong(0.07, 0.04), SPENT)
    else:
        places = (np.arange(full_crust(kind)) - (full_crust(kind) - 1) / 2) * PITCH * 1.25
        diamond = np.array([(1, 0), (0, 1.15), (-1, 0), (0, -1.15)])
        full, spent = patch(diamond * 0.074, EMBER), patch(diamond * 0.035, SPENT)
    edge = oblong(float(np.ptp(places)) + 0.2, 0.235, 0.05)
    row = [(full if index < strength else spent).at(x=x) for index, x in enumerate(places)]
    return merged([patch(edge, thinned(BLACK, 0.92)), border(edge, 0.014, thinned(SPENT, 0.8)), *row]).at(scale=1.1)
