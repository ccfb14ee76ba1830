"""Chooses a font for some characters: the game's own, or else one of the system's that has them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial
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


def fonts_for(text: str, bold: bool) -> Iterator[hb.Font]:
    """Each character's font. Words that ours lack share one if they can, or else each word or letter has its own."""
    ours = partial(_shipped_font, bold, bool(WIDE.search(text)))
    words = re.findall(r"[^ ]+| ", text)
    foreign = [word for word in words if not all(map(ours, word))]
    for word in words:
        font = (system_font("".join(foreign), bold) or system_font(word, bold)) if word in foreign else None
        yield from (font or ours(each) or system_font(each, bold) or own_font(bold) for each in word)


@lru_cache(maxsize=4096)
def system_font(text: str, bold: bool) -> hb.Font | None:
    """One that has all of `text`. The system's fonts are not read until the game's own fall short."""
    return next((font for font in _system_fonts(bold) if all(_has(font, each) for each in text)), None)


@lru_cache(maxsize=8192)
def _shipped_font(bold: bool, among_chinese: bool, character: str) -> hb.Font | None:
    """Among Chinese, the punctuation is Chinese too."""
    fonts = (chinese_font, own_font) if among_chinese else (own_font, chinese_font)
    return next((font(bold) for font in fonts if _has(font(bold), character)), None)


def _has(font: hb.Font, character: str) -> bool:
    return bool(font.get_nominal_glyph(ord(character))) or category(character) == "Cf"  # Joiners have no glyph.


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
