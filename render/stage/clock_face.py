"""The face of the Long Night's clock: a brass dial with a socket for each hour, a hand, and its cracks."""

from functools import lru_cache
from random import Random

import numpy as np
from PIL import Image

from render.gl.layers import Layer, Part
from render.gl.mesh import Mesh, Pose, merged
from render.gl.scene_renderer import picture_of
from render.stage.camera import Camera
from render.stage.shapes.materials import BLOOM, BLUED, BRASS, OLD_BRASS, SOOT
from render.stage.shapes.solids import arc, ball, circle, dished, lathe, raised, rod, slab, toothed

SWEEP = 280
"""The degrees from the first hour to the last."""
HOURS_AT, SOCKET, WELL = 0.665, 0.15, 0.345
"""Where the dial's radius is 1: how far out the sockets are, their radius, and that of the well in the middle."""
CRACK_BEARINGS = (172, -22, 68)
SIDES = 72


def bearing_of(hour: float, hours: int) -> float:
    """In degrees clockwise from the top."""
    return SWEEP * ((hour - 1) / (hours - 1) - 0.5)


@lru_cache(maxsize=4)
def clock_face(side: int, hours: int, hour: int, cracks: int) -> Image.Image:
    """A square RGBA picture, with the hand at `hour`. It needs a current context."""
    parts = [Part(_dial(hours)), Part(_hand(), (Pose(turn=bearing_of(hour, hours)),))]
    parts += [Part(_crack(bearing)) for bearing in CRACK_BEARINGS[:cracks]]
    view = Camera(raised(circle(SIDES), 0), 90, 40).view((side, side))
    return picture_of(view, Layer(tuple(parts)))


def _bezel(radius: float, width: float) -> Mesh:
    """A rounded brass rim, just outside a radius."""
    profile = np.add(arc(width / 2, np.linspace(90, -90, 7)), (radius + width / 2, 0.01))
    return lathe(profile, BRASS, SIDES, smooth=True)


@lru_cache(maxsize=1)
def _dial(hours: int) -> Mesh:
    wheel = dished(slab(toothed(60, 1, 0.045), 0.05, OLD_BRASS, 0.007, bore=0.9, under=False), 0.5)
    enamel = dished(lathe([(0.9, 0), (0.6, 0), (WELL, 0)], BLUED, SIDES), 0.35)
    well, socket = (
        _bezel(radius, width) + lathe([(radius, 0.012), (0, 0.012)], SOOT, SIDES)
        for radius, width in ((WELL, 0.035), (SOCKET, 0.026))
    )
    sockets = [socket.at(*at) for at in arc(HOURS_AT, np.array([bearing_of(n + 1, hours) for n in range(hours)]))]
    minutes = rod((0, 0.842, 0), (0, 0.875, 0), 0.005, BRASS, sides=6).around(72)
    track = arc(HOURS_AT, np.linspace(-SWEEP / 2, SWEEP / 2, 12 * (hours - 1) + 1))
    studs = [ball(0.011, OLD_BRASS, 6).at(*at) for at in track]
    return merged([wheel, enamel, _bezel(0.885, 0.06), minutes, well, *sockets, *studs])


def _hand() -> Mesh:
    spade = [(0, 0.11), (-0.062, -0.03), (-0.03, -0.05), (0.03, -0.05), (0.062, -0.03)]
    return dished(slab(spade, 0.02, BRASS.times(1.3), 0.008), 0.25).at(y=WELL + 0.065, z=0.05)


def _crack(bearing: float) -> Mesh:
    """It forks on its way in from the rim, and glows with the rust behind it."""
    dice, lengths = Random(bearing), []
    for outer, inner, lean in ((0.9, WELL, 0), (0.8, 0.6, 3), (0.62, 0.44, -5)):
        radii = np.linspace(outer, inner, 7)
        bearings = np.array([bearing + lean * step + dice.uniform(-3.5, 3.5) * (step > 0) for step in range(7)])
        points = [(float(x), float(y), 0.0) for x, y in arc(radii, bearings)]
        for step in range(6):
            width = (0.013 if lean else 0.02) * (1 - step / 7)
            lengths.append(rod(points[step], points[step + 1], width, SOOT, sides=6))
            lengths.append(rod(points[step], points[step + 1], width * 0.45, BLOOM, sides=6).at(z=width))
    return merged(lengths)
