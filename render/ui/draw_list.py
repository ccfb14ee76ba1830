"""What one build of the interface draws: boxes, pictures and words, as an ordered list of passes."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import ceil
from typing import Literal, NamedTuple

from PIL import Image

from components.message import printable
from render.font import lines
from render.rect import Rect
from render.ui import theme
from render.ui.atlas import Atlas
from render.ui.icons import icon_picture
from render.ui.theme import Colour, TextStyle

Align = Literal["left", "centre", "right"]
Box = tuple[float, float, float, float]
Quad = tuple[float, ...]

DESIGN_SIZE = (1280, 720)
SMALLEST_SCALE = 0.5
LARGE_OUTLINE = 10_000
"""In pixels of area."""
ALIGNED = {"left": 0.0, "centre": 0.5, "right": 1.0}


class DrawnText(NamedTuple):
    rect: Rect
    cut_short: bool


@dataclass
class Batch:
    """Quads for one draw call."""

    quads: list[Quad] = field(default_factory=list)
    opaque: Rect | None = None
    """A batch that fills this rectangle is kept as a picture, and only copied while it stays the same."""


Pass = Batch | Callable[[], None]


class DrawList:
    """Collects what to draw. It draws nothing itself: `UiRenderer` does."""

    def __init__(self, atlas: Atlas, size: tuple[int, int], text_scale: float) -> None:
        self.atlas = atlas
        self.size = size
        self.whole = self.clip = Rect(0, 0, *size)
        self.scale = max(SMALLEST_SCALE, min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1]))
        self.text_scale = text_scale
        self.px = _scaler(1, self.scale)
        """A length given for 1280×720, in this window."""
        self.em = _scaler(text_scale, self.scale)
        """As `px`, for a length that must grow with the text."""
        self._batch = Batch()
        self.passes: list[Pass] = [self._batch]

    def scene(self, draw: Callable[[], None]) -> None:
        """Something that draws itself, such as a stage, on every frame until the next build."""
        self.passes.append(draw)
        self._start(Batch())

    @contextmanager
    def panel(self, rect: Rect) -> Iterator[None]:
        """An opaque background. All that is drawn on it costs next to nothing on frames where it has not changed."""
        rect = rect.whole().overlap(Rect(0, 0, *self.size))
        loose = self._batch
        self._start(Batch(opaque=rect))
        # A copy waits for all that was drawn before it, so loose quads that it would not cover are put off.
        if put_off := loose.opaque is None and not any(rect.meets(quad[:4]) for quad in loose.quads):
            self.passes.pop(-2)
        with self.clipped(rect):
            yield
        self._start(loose if put_off else Batch())

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        outer, self.clip = self.clip, self.clip.overlap(rect.whole())
        yield
        self.clip = outer

    def fill(self, rect: Rect, colour: Colour, radius: float = 0, to: Colour | None = None) -> None:
        """A box, shaded down to the colour `to`."""
        self._add(rect.whole(), self.atlas.white, colour, to or colour, radius, 0)

    def outline(self, rect: Rect, colour: Colour, radius: float = 0, width: float = 1) -> None:
        """A large one is drawn as four strips, since each pixel of its empty middle would be shaded all the same."""
        rect, stroke, clip = rect.whole(), self.px(width), self.clip
        large = rect.area > LARGE_OUTLINE
        for strip in _edges(rect, ceil(max(radius, stroke)) + 1, clip) if large else (clip,):
            self.clip = strip
            self._add(rect, self.atlas.white, colour, colour, radius, stroke)
        self.clip = clip

    def picture(
        self, key: Hashable, make: Callable[[], Image.Image], x: float, y: float, tint: Colour = theme.WHITE
    ) -> None:
        """A picture centred on a point. `make` is called once for each key; a grey picture is coverage."""
        region = self.atlas.region(key, make)
        _, _, width, height = region
        self._add((round(x - width / 2), round(y - height / 2), width, height), region, tint, tint, 0, 0)

    def icon(self, name: str, x: float, y: float, size: float, colour: Colour = theme.TEXT) -> None:
        side = max(2, round(size))
        self.picture((name, side), partial(icon_picture, name, side), x, y, colour)

    def width_of(self, text: str, style: TextStyle = theme.BODY) -> float:
        return lines.width_of(text, self.em(style.size), style.bold)

    def line_height(self, style: TextStyle = theme.BODY) -> int:
        return self.em(style.size * theme.LINE_HEIGHT)

    def text(
        self, text: str, rect: Rect, style: TextStyle = theme.BODY, colour: Colour = theme.TEXT, align: Align = "left"
    ) -> DrawnText | None:
        """One line, centred in the height of `rect`. It is shrunk to fit, and cut with an ellipsis if that fails."""
        if not (self.shows(rect) and (line := _placed_line(text, rect, self.em(style.size), style.bold, align))):
            return None
        region = self.atlas.region(line.key, line.make)
        self._add(line.corner + region[2:], region, colour, colour, 0, 0)
        return line.drawn

    def lines_of(self, text: str, width: float, style: TextStyle = theme.BODY) -> tuple[str, ...]:
        return lines.wrapped(text, self.em(style.size), style.bold, int(width))

    def shows(self, rect: Rect) -> bool:
        return self.clip.meets(rect)

    def _start(self, batch: Batch) -> None:
        self._batch = batch
        self.passes.append(batch)

    def _add(self, box: Box, region: Rect, top: Colour, bottom: Colour, radius: float, stroke: float) -> None:
        if box[2] > 0 and box[3] > 0:
            self._batch.quads.append(box + region + top + bottom + self.clip + (radius, stroke))


def box_of(quad: Quad) -> Rect:
    return Rect._make(quad[:4])


@lru_cache(maxsize=8)
def _scaler(text_scale: float, scale: float) -> Callable[[float], int]:
    """Cached, as a build asks for a few lengths hundreds of times."""
    return lru_cache(maxsize=1024)(lambda length: max(1, round(length * text_scale * scale)))


class _PlacedLine(NamedTuple):
    key: Hashable
    make: Callable[[], Image.Image]
    corner: tuple[int, int]
    drawn: DrawnText


@lru_cache(maxsize=1024)
def _placed_line(text: str, rect: Rect, pixels: int, bold: bool, align: Align) -> _PlacedLine | None:
    shown, pixels = lines.fitted(text, pixels, bold, int(rect.width))
    if not shown:
        return None
    key, cut_short = (shown, pixels, bold), shown != text and shown != printable(text)
    width = lines.width_of(*key)
    x = round(rect.x + (rect.width - width) * ALIGNED[align])
    corner = lines.mask_corner(x, rect.centre[1], pixels)
    drawn = DrawnText(Rect(x, corner[1], width, lines.mask_height(pixels)), cut_short)
    return _PlacedLine(key, partial(lines.line_mask, *key), corner, drawn)


@lru_cache(maxsize=256)
def _edges(rect: Rect, depth: int, clip: Rect) -> tuple[Rect, ...]:
    """Four strips of `clip` that don't overlap, and hold all that is within `depth` of a side."""
    top, rest = rect.cut_top(depth)
    bottom, rest = rest.cut_bottom(depth)
    left, rest = rest.cut_left(depth)
    return tuple(map(clip.overlap, (top, bottom, left, rest.cut_right(depth)[0])))
