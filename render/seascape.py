"""The picture of the ending: the tower from the sea, its beam, and a boat coming in."""

from math import cos, sin
from typing import NamedTuple

import numpy as np
from PIL import Image
from pyglet import gl

from render.gl.device import borrowed_state, current_device
from render.gl.layer_renderer import fill
from render.gl.targets import RenderTarget
from render.prints.drawing import Canvas, parsed

TEXELS = 1200
MOST_ROWS = 900
"""A taller window gets the picture stretched, since every pixel is worked out in every frame."""
TURN_PER_S = 0.55
# Drawings, 100 by 100. On the land, tone 9 shines once the light is lit.
LAND = """
fill 2 M 14 76 S 19 71 25 70 29 64 36 61 58 60 72 62 86 61 101 62 L 101 80 S 70 79 40 79 14 76
line 3.5 .25 M 29 65 31 71 28 76 M 38 63 37 69 41 75 M 52 64 55 70 53 77 M 22 72 23 76
fill 6 M 43 27 51.2 27 53.4 62 40.8 62 Z
fill 3.6 M 48.6 27 51.2 27 53.4 62 49.8 62 Z
line 3 .2 M 42.3 41 51.9 41 M 41.7 51 52.6 51
fill 4 M 41 25 53.2 25 51.6 27.6 42.6 27.6 Z M 43 18 Q 44 14.6 47.1 14 Q 50.2 14.6 51.2 18 Z o 47.1 13.4 .7
line 4 .2 M 47.1 13 47.1 10 M 41.2 22.8 53 22.8
line 4 .2 M 41.2 22.8 41.2 25 | step 2 11.8 0
fill 9 M 44 18 50.2 18 50.2 24 44 24 Z
fill 2 M 43.6 24 50.6 24 50.6 25 43.6 25 Z
line 2 .2 M 44 18 44 24 | step 4 2.07 0
fill 2 o 46.6 34 3.1
fill 8.2 o 46.6 34 2.6
line 1 .35 M 46.6 31.9 46.6 34 48.2 34
fill 8.4 M 46 44 47 44 47 46.4 46 46.4 Z
fill 1 M 45 62 45 58 Q 46.4 56 47.8 58 L 47.8 62 Z
fill 4.4 M 60 65 60 60 63 57 66 60 66 65 Z M 67 66 67 59.5 69.5 56 72 59.5 72 66 Z | step 3 12.5 .6
fill 3 M 64 59 64 56 65 56 65 60 Z | step 3 12.5 .6
fill 8.5 M 62.4 60.6 63.6 60.6 63.6 62 62.4 62 Z M 69 60 70 60 70 61.6 69 61.6 Z | step 3 12.5 .6
"""
ON_THE_GALLERY = """
fill .5 o 42.2 20.6 .7 M 41.3 25 Q 41.2 21.2 42.2 21.3 Q 43.2 21.2 43.1 25 | mirror 47.1
line .5 .3 M 41.1 20.2 43.3 20.2
"""
CREW = """
fill 5 o 38 38.5 3.2 59 38 3.2 M 32 55 Q 33 43 39 42.5 Q 45 44 44 55 M 53 55 Q 54 42 60 42 Q 66 44 65 55
fill 3 M 53.5 36.8 64.5 36.8 62.2 35.6 Q 59 29.6 55.8 35.6
"""
BOAT = """
line 4 .9 M 84.5 52 84.5 40
fill 4 M 12 51 Q 50 57 90 48 Q 86 59 78 62 L 18 62 Q 13 58 12 51
line 7 .8 M 12 51 Q 50 57 90 48
line 7 1 M 42 48 22 66 M 63 48 45 66
"""


class Moment(NamedTuple):
    """Each goes from 0 to 1."""

    light: float = 0
    lamp: float = 0
    """The boat's, by which it is seen."""
    voyage: float = 0
    dawn: float = 0
    ashore: float = 0


def _where_and_tone(drawing: str) -> list[Image.Image]:
    where, tone = (Canvas((TEXELS, TEXELS), TEXELS / 100, 50 + 50j) for _ in range(2))
    for mark in parsed(drawing):
        where.paint(mark._replace(tone=9))
        tone.paint(mark)
    return [canvas.body.resize((TEXELS * 2 // 3,) * 2, Image.Resampling.LANCZOS) for canvas in (where, tone)]


def _shapes(land: str, boat: str) -> RenderTarget:
    image = Image.merge("RGBA", [*_where_and_tone(land), *_where_and_tone(boat)])
    target = RenderTarget(*image.size)
    target.write(np.asarray(image))
    return target


class Seascape:
    def __init__(self) -> None:
        with borrowed_state():
            self._at_sea, self._ashore = _shapes(LAND, CREW + BOAT), _shapes(LAND + ON_THE_GALLERY, BOAT)
            self._frame = RenderTarget(1, 1)

    def draw(self, size: tuple[int, int], moment: Moment, seconds: float) -> None:
        """Fills the framebuffer that is bound."""
        rows = min(size[1], MOST_ROWS)
        drawn = max(1, size[0] * rows // size[1]), rows
        with borrowed_state() as framebuffer:
            if self._frame.size != drawn:
                self._frame = RenderTarget(*drawn)
            self._frame.bind()
            self._draw_scene(size[0] / size[1], moment, seconds)
            gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, framebuffer)
            smoothing = gl.GL_NEAREST if drawn == size else gl.GL_LINEAR
            gl.glBlitFramebuffer(0, 0, *drawn, 0, size[1], size[0], 0, gl.GL_COLOR_BUFFER_BIT, smoothing)

    def _draw_scene(self, aspect: float, moment: Moment, seconds: float) -> None:
        light, lamp, voyage, dawn, ashore = moment
        turn = seconds * TURN_PER_S + 0.4
        (self._ashore if ashore > 0.5 else self._at_sea).texture.bind()
        current_device().program("fill", "seascape").use(
            state=(seconds, light, dawn, aspect),
            boat=(-0.52 + 0.56 * voyage, 0.485 + 0.17 * voyage, 0.04 + 0.24 * voyage, lamp),
            beam=(-abs(cos(turn)), abs(sin(turn)), 0, 0),
        )
        fill()
