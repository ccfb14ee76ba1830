"""Chooses a font for some characters: the game's own, or else one of the system's that has them."""

from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import category

import uharfbuzz as hb
from find_system_fonts_filename import FindSystemFontsFilenameException, get_system_fonts_filename


@cache
def own_font(bold: bool) -> hb.Font:
    return _load(Path(__file__).with_name("Spectral-Bold.ttf" if bold else "Spectral-Medium.ttf"))


@lru_cache(maxsize=4096)
def font_for(text: str, bold: bool) -> hb.Font | None:
    """A font that has all of `text`. The system's fonts are not read until the game's own falls short."""
    needed = {ord(character) for character in text if category(character) != "Cf"}  # Joiners have no glyph.
    if all(map(own_font(bold).get_nominal_glyph, needed)):
        return own_font(bold)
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
