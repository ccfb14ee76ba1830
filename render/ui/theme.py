"""Colours and type sizes. Spring-gold means stored winding, and nothing else."""

from functools import lru_cache
from typing import NamedTuple

Colour = tuple[float, float, float, float]


def _hex(code: int) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, 1.0


def faded(colour: Colour, alpha: float) -> Colour:
    return colour[0], colour[1], colour[2], colour[3] * alpha


@lru_cache(maxsize=1024)
def mixed(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue, alpha = (one + (other - one) * share for one, other in zip(first, second, strict=True))
    return red, green, blue, alpha


WHITE = _hex(0xFFFFFF)
NIGHT = _hex(0x0A0908)
PANEL = _hex(0x16130F)
WELL = _hex(0x0E0C0A)
IRON = _hex(0x29241E)
EDGE = _hex(0x463B2B)
BRASS = _hex(0xC9A55F)
BRASS_LIGHT = _hex(0xEBD39B)
BRASS_DARK = _hex(0x96733A)
SPRING_GOLD = _hex(0xFFC23A)
INK = _hex(0x1B140A)
TEXT = _hex(0xEFE6D3)
MUTED = _hex(0xA99E8A)
FAINT = _hex(0x6B6355)
RUST = _hex(0xF07A48)
DANGER = _hex(0xFF6F5E)
DANGER_DARK = _hex(0x4C1712)
GLOW = _hex(0x9BE0B4)
COOL = _hex(0x8FD0EE)
PAPER = _hex(0xEADFC6)


class TextStyle(NamedTuple):
    """A size in pixels at 1280×720, with text at 100%."""

    size: float
    bold: bool = False


TINY = TextStyle(13, bold=True)
SMALL = TextStyle(15)
SMALL_BOLD = TextStyle(15, bold=True)
BODY = TextStyle(17)
STRONG = TextStyle(17, bold=True)
HEADING = TextStyle(23, bold=True)
DISPLAY = TextStyle(34, bold=True)
LINE_HEIGHT = 1.32
