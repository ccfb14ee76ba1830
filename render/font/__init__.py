"""The game's one typeface, Spectral, under the SIL Open Font Licence in `OFL.txt`."""

from functools import lru_cache
from pathlib import Path

from PIL import ImageFont


@lru_cache(maxsize=64)
def typeface(pixels: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Pillow brings its own FreeType, so text comes out the same on every system."""
    path = Path(__file__).with_name("Spectral-Bold.ttf" if bold else "Spectral-Medium.ttf")
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)
