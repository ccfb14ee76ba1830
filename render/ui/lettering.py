"""Measuring, breaking and drawing lines of text. Text is never markup, so a player's words stay as they are."""

from functools import lru_cache
from math import ceil

from PIL import Image, ImageDraw

from ecs.reading import plain
from render.font import typeface

LONGEST_TEXT = 1200
ASCENT = 1.0
DESCENT = 0.34


@lru_cache(maxsize=8192)
def width_of(text: str, pixels: int, bold: bool) -> float:
    return typeface(pixels, bold).getlength(plain(text[:LONGEST_TEXT]))


def _fitting(text: str, pixels: int, bold: bool, width: float) -> int:
    """How many characters from the start fit."""
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width_of(text[:middle], pixels, bold) <= width else (low, middle - 1)
    return low


@lru_cache(maxsize=4096)
def shortened(text: str, pixels: int, bold: bool, width: int) -> str:
    text = plain(text[:LONGEST_TEXT])
    if width_of(text, pixels, bold) <= width + 1:
        return text
    return text[: _fitting(text, pixels, bold, width - width_of("…", pixels, bold))].rstrip() + "…"


@lru_cache(maxsize=1024)
def wrapped(text: str, pixels: int, bold: bool, width: int) -> tuple[str, ...]:
    lines, rest = [], " ".join(plain(text[:LONGEST_TEXT]).split())
    while rest:
        end = max(1, _fitting(rest, pixels, bold, width))
        if end < len(rest) and " " in rest[: end + 1]:
            end = rest.rindex(" ", 0, end + 1)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return tuple(lines)


def line_picture(text: str, pixels: int, bold: bool) -> Image.Image:
    """The coverage of one line, with a pixel to spare at each side and the baseline `ASCENT` down."""
    size = ceil(width_of(text, pixels, bold)) + 2, ceil(pixels * (ASCENT + DESCENT))
    picture = Image.new("L", size)
    ImageDraw.Draw(picture).text((1, round(pixels * ASCENT)), text, 255, typeface(pixels, bold), anchor="ls")
    return picture
