"""The name that is engraved on each cell: its ring as a figure, and its sector as a numeral."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product, starmap

from components.machine import Place
from components.tables import NUMERALS, SECTORS
from render.gl.layers import Layer, Part
from render.gl.mesh import Colour, Pose
from render.stage.camera import Aim
from render.stage.dial import spot
from render.stage.shapes.lettering import lettering
from render.stage.shapes.materials import BLACK, WHITE, faded

ENGRAVED = faded((0.62, 0.74, 0.88, 1), 0.62)
BELOW_MIDDLE = 0.2


def cell_name(place: Place, bearing: float, colour: Colour = ENGRAVED) -> Part:
    """It is upright for a camera at this bearing."""
    mesh = lettering(f"{place.ring}·{NUMERALS[place.sector - 1]}", 0.17, colour)
    return Part(mesh, (Pose(*Aim(bearing, 90).toward(*spot(*place), BELOW_MIDDLE), turn=bearing),))


@lru_cache(maxsize=4)
def name_layers(rings: int, bearing: float) -> Mapping[Place, Layer]:
    """A layer each, since one for all would be a sprite as large as the board, and nearly empty."""
    places = starmap(Place, product(range(1, rings + 1), range(1, SECTORS + 1)))
    return {place: Layer((cell_name(place, bearing),), "paint") for place in places}


@lru_cache(maxsize=256)
def lit_name(place: Place, bearing: float, colour: Colour = WHITE) -> Layer:
    """For a cell that is lit or busy: bright, and edged with black."""
    return Layer((cell_name(place, bearing, colour),), "paint", outline=BLACK)
