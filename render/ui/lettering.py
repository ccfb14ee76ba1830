"""Measuring, breaking and drawing lines of text. Text is never markup, so a player's words stay as they are.

FreeType hints a glyph anew each time that Pillow measures or draws it, so each is drawn once here and then reused.
"""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from math import ceil

from PIL import Image, ImageDraw

from components.message import printable
from render.font import typeface

LONGEST_TEXT = 1200
ASCENT = 1.0
DESCENT = 0.34
MARGIN = 0.25
SMALLEST_SHARE = 0.7


@lru_cache(maxsize=8192)
def _advance(character: str, pixels: int, bold: bool) -> float:
    return typeface(pixels, bold).getlength(character)


@lru_cache(maxsize=4096)
def _glyph(character: str, pixels: int, bold: bool) -> Image.Image:
    margin = margin_of(pixels)
    picture = Image.new("L", (ceil(_advance(character, pixels, bold)) + 2 * margin, ceil(pixels * (ASCENT + DESCENT))))
    ImageDraw.Draw(picture).text((margin, round(pixels * ASCENT)), character, 255, typeface(pixels, bold), anchor="ls")
    return picture


def _ends(text: str, pixels: int, bold: bool) -> list[float]:
    """Where each character ends."""
    return list(accumulate(_advance(character, pixels, bold) for character in text))


def margin_of(pixels: int) -> int:
    """The room at each side of a picture of text, for strokes that overhang."""
    return ceil(pixels * MARGIN)


@lru_cache(maxsize=8192)
def width_of(text: str, pixels: int, bold: bool) -> float:
    return max(_ends(printable(text[:LONGEST_TEXT]), pixels, bold), default=0)


@lru_cache(maxsize=4096)
def fitting_size(text: str, pixels: int, bold: bool, width: int) -> int:
    """The largest size up to `pixels` at which the line fits, or else the smallest that is allowed."""
    smallest = max(1, round(pixels * SMALLEST_SHARE))
    return next((size for size in range(pixels, smallest, -1) if width_of(text, size, bold) <= width + 1), smallest)


@lru_cache(maxsize=4096)
def shortened(text: str, pixels: int, bold: bool, width: int) -> str:
    text = printable(text[:LONGEST_TEXT])
    if width_of(text, pixels, bold) <= width + 1:
        return text
    return text[: bisect_right(_ends(text, pixels, bold), width - _advance("…", pixels, bold))].rstrip() + "…"


@lru_cache(maxsize=1024)
def wrapped(text: str, pixels: int, bold: bool, width: int) -> tuple[str, ...]:
    text = " ".join(printable(text[:LONGEST_TEXT]).split())
    lines, start, edges = [], 0, [0, *_ends(text, pixels, bold)]
    while start < len(text):
        end = max(start + 1, bisect_right(edges, edges[start] + width) - 1)
        if end < len(text) and (space := text.rfind(" ", start, end + 1)) > start:
            end = space
        lines.append(text[start:end])
        start = end + text.startswith(" ", end)
    return tuple(lines)


def line_picture(text: str, pixels: int, bold: bool) -> Image.Image:
    """The coverage of one line, with a margin at each side and the baseline `ASCENT` down."""
    edges = [0, *_ends(text, pixels, bold)]
    picture = Image.new("L", (ceil(edges[-1]) + 2 * margin_of(pixels), ceil(pixels * (ASCENT + DESCENT))))
    for character, left in zip(text, edges, strict=False):
        picture.paste(255, (round(left), 0), _glyph(character, pixels, bold))
    return picture
