"""Chooses a font for some characters: the game's own, or else one of the system's that has them."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import category

import uharfbuzz as hb
from find_system_fonts_filename import FindSystemFontsFilenameException, get_system_fonts_filename

WIDE = re.compile("[\\u2e80-\\u9fff\\uff00-\\uff60]")
"""Chinese and Japanese characters, and their punctuation."""


@cache
def own_font(bold: bool) -> hb.Font:
    return _load(Path(__file__).with_name("Spectral-Bold.ttf" if bold else "Spectral-Medium.ttf"))


@cache
def chinese_font(bold: bool) -> hb.Font:
    """It has the common characters and their punctuation, and no Latin. `tests/pictures/chinese_font.py` cuts it."""
    return _load(Path(__file__).with_name("NotoSansSC-Bold.otf" if bold else "NotoSansSC-Regular.otf"))


def shipped_fonts(text: str, bold: bool) -> list[hb.Font] | None:
    """A font for each character, if the game's two have them all. Among Chinese, the punctuation is Chinese too."""
    fonts = (chinese_font(bold), own_font(bold)) if WIDE.search(text) else (own_font(bold),)
    found = [next((font for font in fonts if font.get_nominal_glyph(ord(each))), None) for each in text]
    return None if None in found else list(filter(None, found))


@lru_cache(maxsize=4096)
def font_for(text: str, bold: bool) -> hb.Font | None:
    """A font that has all of `text`. The system's fonts are not read until the game's own falls short."""
    needed = {ord(character) for character in text if category(character) != "Cf"}  # Joiners have no glyph.
    for shipped in (own_font, chinese_font):
        if all(map(shipped(bold).get_nominal_glyph, needed)):
            return shipped(bold)
    return next((font for font in _system_fonts(bold) if all(map(font.get_nominal_glyph, needed))), None)


@cache
def _system_fonts(bold: bool) -> list[hb.Font]:
    """Those with outlines, with the nearest in style first. macOS's LastResort has a box for every character."""
    fonts, style = [], {hb.StyleTag.ITALIC: 0, hb.StyleTag.WIDTH: 100, hb.StyleTag.WEIGHT: 700 if bold else 400}
    with suppress(FindSystemFontsFilenameException):
        for path in sorted(get_system_fonts_filename()):
            with suppress(hb.HarfBuzzError):
                font = _load(path)
                font.set_variation("wght", style[hb.StyleTag.WEIGHT])
                if not font.face.has_color_png and "LastResort" not in path:
                    fonts.append(font)
    return sorted(fonts, key=lambda font: [abs(font.get_style_value(tag) - value) for tag, value in style.items()])


def _load(path: Path | str) -> hb.Font:
    return hb.Font(hb.Face(hb.Blob.from_file_path(path)))
