"""Measures, wraps and draws lines of text. Text is never markup, so a player's words stay as they are."""

import re
from bisect import bisect_right
from functools import lru_cache
from math import ceil

import uharfbuzz as hb
from PIL import Image, ImageFilter

from components.message import printable
from render.font.fallback import WIDE
from render.font.shaping import shape

LONGEST_TEXT = 1200
SMALLEST_SHARE = 0.7
"""Of its size, to which a line that is too wide may shrink."""
# In ems: the room in a line's picture above and below its baseline and at each side, and how high its middle is.
ASCENT, DESCENT, MARGIN, MIDDLE = 1.1, 0.45, 0.25, 0.32
SOFT_HYPHEN = "\u00ad"
OPENING, CLOSING = "（《「『“‘([", "，。、；：？！）》」』”’…—)],.;:?!%"  # noqa: RUF001
BREAK = re.compile(
    f"(?= )|(?<={SOFT_HYPHEN})|(?:(?<={WIDE.pattern})|(?={WIDE.pattern}))"
    f"(?<![ {re.escape(OPENING)}])(?![{re.escape(CLOSING)}])"
)
"""At a space or a soft hyphen, or beside a Chinese character, unless that would part a word from its punctuation."""
NEEDLESS_SPACE = re.compile("(?<=[。？！]) ")  # noqa: RUF001
"""Sentences are joined with spaces, and a Chinese stop brings its own."""


@lru_cache(maxsize=8192)
def width_of(text: str, pixels: int, bold: bool) -> float:
    return shape(printable(text[:LONGEST_TEXT]), bold).edges[-1] * pixels


@lru_cache(maxsize=4096)
def fitted(text: str, pixels: int, bold: bool, width: int) -> tuple[str, int]:
    """The text and the size that fit a width: shrunk if need be, and if that fails cut short with an ellipsis."""
    text = printable(text[:LONGEST_TEXT])
    edges, smallest = shape(text, bold).edges, max(1, round(pixels * SMALLEST_SHARE))
    for size in range(pixels, smallest - 1, -1):
        if edges[-1] * size <= width + 1:
            return text, size
    room = max(0, width - width_of("…", smallest, bold))
    return text[: bisect_right(edges, room / smallest) - 1].rstrip() + "…", smallest


@lru_cache(maxsize=1024)
def wrapped(text: str, pixels: int, bold: bool, width: int) -> tuple[str, ...]:
    """Breaks where `BREAK` allows, and where a line has no such place, between any two characters."""
    text = NEEDLESS_SPACE.sub("", re.sub(" +", " ", printable(text[:LONGEST_TEXT]).strip()))
    lines, start, edges = [], 0, shape(text, bold).edges
    breaks = [match.start() for match in BREAK.finditer(text)]
    room = width / pixels - (shape("-", bold).edges[-1] if SOFT_HYPHEN in text else 0)
    while start < len(text):
        end = max(start + 1, bisect_right(edges, edges[start] + room) - 1)
        if end < len(text) and (allowed := bisect_right(breaks, end)) and breaks[allowed - 1] > start:
            end = breaks[allowed - 1]
        lines.append(re.sub(f"{SOFT_HYPHEN}$", "-", text[start:end]))
        start = end + text.startswith(" ", end)
    return tuple(lines)


def line_mask(text: str, pixels: int, bold: bool) -> Image.Image:
    """A grey picture of how much of each pixel a line covers."""
    line, raster = shape(text, bold), hb.RasterDraw()
    margin, ascent, width = (ceil(pixels * ems) for ems in (MARGIN, ASCENT, line.edges[-1]))
    raster.extents = hb.RasterExtents(-margin, -ascent, width + 2 * margin, mask_height(pixels), 0)
    for font, glyph, x, y in line.glyphs:
        scale = pixels / font.face.upem
        raster.transform = scale, 0, 0, -scale, x * pixels, -y * pixels
        raster.draw_glyph(font, glyph)
    image = raster.render()
    return Image.frombytes(
        "L", (image.extents.width, image.extents.height), image.buffer, "raw", "L", image.extents.stride
    )


def mask_height(pixels: int) -> int:
    return ceil(pixels * ASCENT) + ceil(pixels * DESCENT)


def mask_corner(x: float, middle: float, pixels: int) -> tuple[int, int]:
    """Where the top left of a mask goes, for a line that starts at `x` and is centred on the height `middle`."""
    return round(x) - ceil(pixels * MARGIN), round(middle + pixels * MIDDLE) - ceil(pixels * ASCENT)


def draw_label(
    image: Image.Image, text: str, x: float, y: float, pixels: int, colour: str, leftward: bool = False
) -> None:
    """Writes a bold line with a black edge on a picture. It runs to one side of `x`, and is fitted to stay in."""
    text, pixels = fitted(text, pixels, True, int((x if leftward else image.width - x) - pixels * MARGIN))
    mask, corner = line_mask(text, pixels, True), mask_corner(x - leftward * width_of(text, pixels, True), y, pixels)
    image.paste("black", corner, mask.filter(ImageFilter.MaxFilter(3)).filter(ImageFilter.MaxFilter(3)))
    image.paste(colour, corner, mask)
