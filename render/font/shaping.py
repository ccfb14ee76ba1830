"""Turns a line of text into placed glyphs. HarfBuzz kerns and joins them, a run of one font and direction at a time."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple
from unicodedata import bidirectional

import uharfbuzz as hb

from render.font.buttons import AS_SPACES, button_font
from render.font.fallback import fonts_for

# Unicode's bidirectional classes, a letter each: Left to right, Right to left, Digit, Separator of digits, and Mark.
CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D", "ET": "D", "CS": "S", "NSM": "M", "BN": "M"}
RIGHT_TO_LEFT = re.compile(r"^[^LR]*R.*|R([^L]*[RD])?M*")
"""All of a line whose first letter is written from the right, or else each stretch of such letters."""
LEFT_TO_RIGHT = re.compile(r"L([^R]*[LD])?M*|D+(SD+)*")
"""Within such a stretch: other words, and numbers."""


class ShapedLine(NamedTuple):
    """Lengths are in ems, so one serves every size."""

    glyphs: list[tuple[hb.Font, int, float, float]]
    """Each glyph's font and id, and its x and y from the left end of the baseline."""
    edges: list[float]
    """The width of the first 0, 1, 2... characters."""


@lru_cache(maxsize=4096)
def shape(text: str, bold: bool) -> ShapedLine:
    glyphs, widths, x = [], [0.0] * len(text), 0.0
    characters, words = list(map(ord, text)), text.translate(AS_SPACES)
    chosen = zip(text, words, fonts_for(words, bold), strict=True)
    fonts = [font if letter == kept else button_font() for letter, kept, font in chosen]
    for span, direction in _spans_in_order(text):
        runs = [(font, list(indices)) for font, indices in groupby(span, fonts.__getitem__)]
        for font, indices in runs if direction == "ltr" else runs[::-1]:
            buffer, em = hb.Buffer(), font.face.upem
            buffer.add_codepoints(characters, indices[0], len(indices))
            buffer.direction = direction
            buffer.guess_segment_properties()
            hb.shape(font, buffer)
            for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
                glyphs.append((font, glyph.codepoint, x + place.x_offset / em, place.y_offset / em))
                widths[glyph.cluster] += place.x_advance / em
                x += place.x_advance / em
    return ShapedLine(glyphs, [0, *accumulate(widths)])


def _spans_in_order(text: str) -> Iterator[tuple[range, str]]:
    """The spans of one direction, from the left: Unicode's bidirectional rules, for text with no control characters."""
    classes = "".join(CLASSES.get(bidirectional(character), " ") for character in text)
    for span, from_right in _split(RIGHT_TO_LEFT, classes, range(len(text))):
        inner = list(_split(LEFT_TO_RIGHT, classes, span)) if from_right else [(span, True)]
        yield from ((each, "ltr" if from_left else "rtl") for each, from_left in reversed(inner))


def _split(pattern: re.Pattern[str], classes: str, span: range) -> Iterator[tuple[range, bool]]:
    """Cuts a span into pieces, each with whether it matches."""
    done = span.start
    for match in pattern.finditer(classes, span.start, span.stop):
        yield from ((range(done, match.start()), False), (range(*match.span()), True))
        done = match.end()
    yield range(done, span.stop), False
