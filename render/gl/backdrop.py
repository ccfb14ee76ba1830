"""What lies behind a stage. `backdrop.frag` draws it once for each size of window, so its detail costs no frame."""

from typing import NamedTuple

from render.gl.layers import TRANSPARENT
from render.gl.mesh import Colour

Four = tuple[float, float, float, float]


class Backdrop(NamedTuple):
    """Places are measured from the middle of the picture, in heights of it, with y going down."""

    middle: Colour = TRANSPARENT
    corners: Colour = TRANSPARENT
    paving: Four = (1, 1, 0, 0)
    """Its stones or boards: how many to a unit along and across, their angle, and how strongly they show."""
    daylight: Colour = TRANSPARENT
    """The colour of the light that a window throws on the floor."""
    window: Four = (0, 0, 1, 1)
    """The middle of that patch, and half its width and height."""
    panes: Four = (1, 1, 0, 0)
    """How many there are each way, the patch's angle, and 1 if it is round, with spokes and rings for bars."""
    glow: Colour = TRANSPARENT
    """With none, the backdrop is only a pool of light from `middle` to `corners`."""
    glow_at: Four = (0, 0, 1, 0)
    """The place of a lamp, its reach, and how many motes or stars there are, from 0 to 1."""


NO_BACKDROP = Backdrop()
