"""Where the machine's rings and cells lie on the floor. x runs to 3 o'clock, and y to 12."""

from collections.abc import Sequence
from math import atan2, cos, degrees, hypot, radians, sin

import numpy as np

from components.machine import Place
from components.tables import SECTORS
from render.gl.mesh import Array
from render.stage.shapes.solids import arc
from systems.geometry import shifted

SECTOR_DEGREES = 360 / SECTORS
# The hub's radius, and the widths of the gap between two rings, of a ring, and of the rim.
HUB, GAP, TREAD, BEZEL = 1.5, 0.3, 0.96, 0.46
PITCH = GAP + TREAD


def radius_of(ring: float) -> float:
    """To the middle of a ring's cells."""
    return HUB + ring * PITCH - TREAD / 2


def gap_radius(ring: int) -> float:
    """To the middle of the gap on a ring's inner edge."""
    return radius_of(ring) - PITCH / 2


def rim_radius(rings: int) -> float:
    return gap_radius(rings + 1) + BEZEL


def polar(radius: float, sector: float) -> tuple[float, float]:
    bearing = radians(sector * SECTOR_DEGREES)
    return radius * sin(bearing), radius * cos(bearing)


def spot(ring: float, sector: float) -> tuple[float, float]:
    return polar(radius_of(ring), sector)


def place_at(x: float, y: float, rings: int) -> Place | None:
    """The cell at a point of the floor. The gap between two rings is shared between them."""
    ring = round((hypot(x, y) - radius_of(0)) / PITCH)
    sector = shifted(round(degrees(atan2(x, y)) / SECTOR_DEGREES), 0)
    return Place(ring, sector) if 1 <= ring <= rings else None


def shorter_way(by: float) -> float:
    """A turn in sectors, as the one of at most half the dial that ends in the same place."""
    return SECTORS / 2 - (SECTORS / 2 - by) % SECTORS


def along(path: Sequence[Place], share: float) -> tuple[float, float]:
    """The ring and sector at a share of the way along a path."""
    travelled = share * (len(path) - 1)
    index = min(int(travelled), len(path) - 2)
    (ring, sector), (next_ring, next_sector), part = path[index], path[index + 1], travelled - index
    return ring + (next_ring - ring) * part, sector + shorter_way(next_sector - sector) * part


def cell_outline(ring: int, margin: float) -> Array:
    """A ring's cell at 12 o'clock, anticlockwise, drawn in by a margin."""
    sides = []
    for radius, sweep in ((radius_of(ring) + TREAD / 2 - margin, 1), (radius_of(ring) - TREAD / 2 + margin, -1)):
        reach = SECTOR_DEGREES / 2 - degrees(margin / radius)
        sides.append(arc(radius, np.linspace(reach, -reach, 7) * sweep))
    return np.vstack(sides)
