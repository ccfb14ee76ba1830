"""The materials of lit meshes, and the colours of flat ones."""

from typing import NamedTuple

from render.gl.mesh import Colour


class Material(NamedTuple):
    """Its colour is in linear light."""

    red: float
    green: float
    blue: float
    polish: float = 0
    glow: float = 0
    grain: float = 0

    def times(self, light: float) -> "Material":
        return self._replace(red=self.red * light, green=self.green * light, blue=self.blue * light)


BRASS = Material(0.85, 0.47, 0.11, polish=0.92)
OLD_BRASS = Material(0.42, 0.22, 0.055, polish=0.9)
STEEL = Material(0.5, 0.6, 0.74, polish=0.86)
IRON = Material(0.045, 0.048, 0.058, polish=0.6)
BLUED = Material(0.026, 0.048, 0.082, polish=0.5, grain=1)
SOOT = Material(0.004, 0.004, 0.006)
SPRING_GOLD = Material(1.0, 0.33, 0.03, polish=0.6, glow=2.6)
LENS = Material(0.2, 0.7, 1.0, glow=1.3)
RUST = Material(0.56, 0.13, 0.025, polish=0.1)
SCAB = Material(0.12, 0.022, 0.012, polish=0.2)
BLOOM = Material(1.0, 0.07, 0.035, glow=1.3)
CRYSTAL = Material(0.012, 0.06, 0.035, polish=0.75, glow=0.15)
RADIANCE = Material(0.2, 1.0, 0.4, glow=0.8)
FOIL = Material(0.42, 0.52, 0.7, polish=0.85)

# As a screen shows them, with premultiplied alpha.
BLACK: Colour = (0.02, 0.015, 0.02, 1)
WHITE: Colour = (1, 0.98, 0.93, 1)
GOLD: Colour = (1, 0.84, 0.3, 1)
SKY: Colour = (0.42, 0.82, 1, 1)
MINT: Colour = (0.55, 1, 0.8, 1)
GREEN: Colour = (0.2, 0.85, 0.45, 1)
BEAM: Colour = (0.55, 1, 0.6, 1)
SHADE: Colour = (0.3, 0.07, 0.02, 1)
BLAST: Colour = (1, 0.6, 0.72, 1)
EMBER: Colour = (1, 0.47, 0.22, 1)
STAIN: Colour = (0.36, 0.12, 0.04, 1)
ALARM: Colour = (1, 0.16, 0.14, 1)


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0] * opacity, colour[1] * opacity, colour[2] * opacity, colour[3] * opacity


def additive(colour: Colour, strength: float) -> Colour:
    """A colour that adds to what is under it and hides none of it."""
    return *faded(colour, strength)[:3], 0
