"""Pictures to post: a print or a board, with a title and scores beside it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from components.tables import Mode
from render.font.lines import fitted, line_mask, mask_corner, width_of, wrapped
from render.prints.paper import ASPECT, TONES, rgb
from render.rect import Rect
from render.ui import theme
from render.ui.icons import icon_picture
from render.ui.theme import Colour

WIDE_FROM = 1.15
"""The shape of a card from which its words stand beside the picture, and not under it."""
WORDS_WIDTH, WORDS_HEIGHT = 330, 480
"""The room that the words are designed for. They are scaled to what they get."""
TITLE_SIZES = (54, 42, 32)


class Score(NamedTuple):
    name: str
    value: str
    remark: str
    icon: str
    metal: Colour | None = None
    toothed: bool = False


class Words(NamedTuple):
    heading: str
    title: str
    lines: Sequence[str]
    scores: Sequence[Score]
    footer: str


class _Line(NamedTuple):
    text: str
    pixels: float
    bold: bool
    colour: Colour

    @property
    def height(self) -> float:
        return self.pixels * 1.3


def print_card(words: Words, mode: Mode, size: tuple[int, int]) -> tuple[Image.Image, Rect]:
    """Returns the card, and the place on it for the print."""
    whole = Rect(0, 0, *size)
    margin, wide = min(size) * 0.065, whole.width >= whole.height * WIDE_FROM
    room = whole.inset(margin)
    height = min(room.height, room.width * 0.47 / ASPECT) if wide else min(room.height * 0.62, room.width / ASPECT)
    if wide:
        room = Rect.around(*room.centre, min(room.width, height * (ASPECT + 1.02)), room.height)
    place, rest = room.cut_left(height * ASPECT) if wide else room.cut_top(height)
    corner = Rect.around(*place.centre, height * ASPECT, height).whole()
    sheet = Rect(corner.x, corner.y, round(int(height) * ASPECT), int(height))
    card, shadow = _ground(mode, size, sheet.centre), Image.new("L", size)
    ImageDraw.Draw(shadow).rectangle(sheet._replace(y=sheet.y + margin / 6).corners, 220)
    card.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(margin / 4)))
    if wide:
        _write_column(card, words, rest.cut_left(margin * 1.2)[1])
    else:
        _write_band(card, words, rest.cut_top(margin * 0.7)[1])
    return card, sheet


def board_card(words: Words, mode: Mode, size: tuple[int, int]) -> tuple[Image.Image, Rect]:
    """Returns the card, and the place on it for the board, which runs to its edges."""
    whole = Rect(0, 0, *size)
    margin, wide = min(size) * 0.05, whole.width >= whole.height * WIDE_FROM
    panel, board = whole.cut_right(round(whole.width * 0.3)) if wide else whole.cut_bottom(round(whole.height * 0.3))
    card = _ground(mode, size, panel.centre)
    ImageDraw.Draw(card).rectangle(board.inset(-max(1, margin // 20)).corners, rgb(theme.BRASS_DARK))
    (_write_column if wide else _write_band)(card, words, panel.inset(margin))
    return card, board


def _ground(mode: Mode, size: tuple[int, int], centre: tuple[float, float]) -> Image.Image:
    """Lamplight in the tone of the mode's prints."""
    y, x = np.ogrid[: size[1], : size[0]]
    glow = np.exp(-((x - centre[0]) ** 2 + (y - centre[1]) ** 2) / (0.55 * max(size)) ** 2)
    tone = np.array(theme.NIGHT[:3]) + glow[..., None] * np.array(TONES[mode][1]) * 0.27
    return Image.fromarray(np.rint(tone * 255).astype(np.uint8))


def _write_column(card: Image.Image, words: Words, room: Rect) -> None:
    """A score to a row."""
    unit = min(room.width / WORDS_WIDTH, room.height / (WORDS_HEIGHT + 25 * len(words.scores)))
    footer, room = room.cut_bottom(22 * unit)
    rows = list(_heading_rows(words, room.width, unit, most_title_lines=2))
    heights = [row.height for row in rows] + [34 * unit] + [60 * unit] * len(words.scores)
    places = _stacked(room, heights)
    for (text, pixels, bold, colour), place in zip(rows, places, strict=False):
        _write(card, text, place, pixels, bold, colour)
    if words.scores:
        rule = places[len(rows)]
        card.paste(rgb(theme.EDGE), Rect.around(*rule.centre, rule.width, max(1, unit)).whole().corners)
    for score, row in zip(words.scores, places[len(rows) + 1 :], strict=True):
        badge, row = row.cut_left(46 * unit)
        _medal(card, score, badge.centre, badge.width)
        row = row.cut_left(14 * unit)[1]
        value, row = row.cut_right(min(row.width / 2, width_of(score.value, round(34 * unit), True) + 2))
        upper, lower = row.inset(0, 7 * unit).cut_top((27 if score.remark else 46) * unit)
        _write(card, score.name, upper, 22 * unit, False, theme.TEXT)
        _write(card, score.remark, lower, 16 * unit, False, theme.MUTED)
        _write(card, score.value, value, 34 * unit, True, score.metal or theme.TEXT)
    _write(card, words.footer, footer, 17 * unit, True, theme.BRASS_DARK)


def _write_band(card: Image.Image, words: Words, room: Rect) -> None:
    """Centred, with the scores side by side."""
    unit = min(room.width / WORDS_WIDTH, room.height / 200)
    short = words._replace(heading="", lines=[" · ".join(words.lines)] if words.lines else [])
    rows = list(_heading_rows(short, room.width, unit * 0.75, most_title_lines=1))
    heights = [row.height for row in rows] + [each * unit for each in (14, 74 if words.scores else 0, 8, 20)]
    *places, _gap, band, _gap, footer = _stacked(room, heights)
    for (text, pixels, bold, colour), place in zip(rows, places, strict=True):
        _write(card, text, place, pixels, bold, colour, centred=True)
    for score, cell in zip(words.scores, band.columns(max(1, len(words.scores)), 6 * unit), strict=False):
        top, rest = cell.cut_top(36 * unit)
        width = min(width_of(score.value, round(26 * unit), True) + 2, top.width - 38 * unit)
        badge, value = Rect.around(*top.centre, width + 38 * unit, top.height).cut_left(32 * unit)
        _medal(card, score, badge.centre, badge.width)
        _write(card, score.value, value.cut_left(6 * unit)[1], 26 * unit, True, score.metal or theme.TEXT)
        name, remark = rest.cut_top(20 * unit)
        _write(card, score.name, name, 16 * unit, False, theme.TEXT, centred=True)
        _write(card, score.remark, remark, 14 * unit, False, theme.MUTED, centred=True)
    _write(card, words.footer, footer, 13 * unit, True, theme.BRASS_DARK, centred=True)


def _heading_rows(words: Words, width: float, unit: float, most_title_lines: int) -> Iterator[_Line]:
    if words.heading:
        yield _Line(words.heading, 19 * unit, True, theme.BRASS)
    for size in TITLE_SIZES:
        if len(lines := wrapped(words.title, _whole(size * unit), True, int(width))) <= most_title_lines:
            break
    for line in (*lines[: most_title_lines - 1], " ".join(lines[most_title_lines - 1 :])):
        if line:
            yield _Line(line, size * unit, True, theme.BRASS_LIGHT)
    yield from (_Line(line, 23 * unit, False, theme.TEXT) for line in words.lines)


def _stacked(room: Rect, heights: Sequence[float]) -> list[Rect]:
    """Rows in the middle of the room."""
    top = room.centre[1] - sum(heights) / 2
    return [Rect(room.x, top + sum(heights[:index]), room.width, height) for index, height in enumerate(heights)]


def _write(
    card: Image.Image, text: str, place: Rect, size: float, bold: bool, colour: Colour, centred: bool = False
) -> None:
    if text.strip():
        text, pixels = fitted(text, _whole(size), bold, int(place.width))
        x = place.centre[0] - width_of(text, pixels, bold) / 2 if centred else place.x
        card.paste(rgb(colour), mask_corner(x, place.centre[1], pixels), line_mask(text, pixels, bold))


def _medal(card: Image.Image, score: Score, centre: tuple[float, float], size: float) -> None:
    def stamp(mask: Image.Image, colour: Colour) -> None:
        card.paste(rgb(colour), (round(centre[0] - mask.width / 2), round(centre[1] - mask.height / 2)), mask)

    def even(share: float) -> int:
        """So that all share one middle."""
        return 2 * _whole(size * share / 2)

    disc = Image.new("L", (even(0.78) * 4,) * 2)
    ImageDraw.Draw(disc).ellipse((0, 0, *disc.size), 255)
    if score.toothed:
        stamp(icon_picture("cog", even(1)), theme.BRASS_DARK)
    stamp(disc.reduce(4), score.metal or theme.IRON)
    stamp(icon_picture(score.icon, even(0.52)), theme.INK if score.metal else theme.MUTED)


def _whole(pixels: float) -> int:
    return max(1, round(pixels))
