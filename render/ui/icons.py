"""Icons, as strokes and fills on a grid of 24."""

from collections.abc import Sequence
from math import cos, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

GRID = 24
OVERSAMPLING = 4
Point = tuple[float, float]


class Stroke(NamedTuple):
    points: Sequence[Point]
    filled: bool = False


def _line(*numbers: float, filled: bool = False) -> Stroke:
    return Stroke(list(zip(numbers[::2], numbers[1::2], strict=True)), filled)


def _fill(*numbers: float) -> Stroke:
    return _line(*numbers, filled=True)


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> Stroke:
    """Degrees run clockwise from 12 o'clock."""
    return Stroke([(x + radius * sin(radians(a)), y - radius * cos(radians(a))) for a in range(start, end + 1, 10)])


def _disc(x: float, y: float, radius: float) -> Stroke:
    return _arc(x, y, radius)._replace(filled=True)


def _between(outer: Stroke, inner: Stroke) -> Stroke:
    return Stroke([*outer.points, *inner.points[::-1]], filled=True)


def _toothed(teeth: int, inner: float, outer: float, shape: Sequence[float]) -> Stroke:
    steps = teeth * len(shape)
    radii = [inner + (outer - inner) * shape[step % len(shape)] for step in range(steps)]
    turns = [radians(step * 360 / steps) for step in range(steps)]
    return Stroke([(12 + r * sin(turn), 12 - r * cos(turn)) for r, turn in zip(radii, turns, strict=True)], filled=True)


def _mirrored(strokes: Sequence[Stroke]) -> list[Stroke]:
    return [Stroke([(GRID - x, y) for x, y in stroke.points], stroke.filled) for stroke in strokes]


_BLADES = (30, 150, 270)
_UNDO = [_line(7, 9, 14, 9), _arc(14, 14, 5, 0, 180), _line(14, 19, 9, 19), _fill(2, 9, 9, 3.5, 9, 14.5)]
_CLOCKWISE = [_arc(12, 13, 7.5, 70, 360), _fill(11, 1, 18.5, 5.5, 11, 10)]
_NEXT = [_fill(5, 5, 15, 12, 5, 19), _line(18, 6, 18, 18)]
_ROLLER = _toothed(8, 8, 13, (1, 0))
_RIGHT = [_line(9, 5, 16, 12, 9, 19)]

ICONS: dict[str, Sequence[Stroke]] = {
    "undo": _UNDO,
    "redo": _mirrored(_UNDO),
    "clockwise": _CLOCKWISE,
    "anticlockwise": _mirrored(_CLOCKWISE),
    "restart": [_line(4, 6, 4, 18), _fill(14, 6, 6, 12, 14, 18), _fill(22, 6, 14, 12, 22, 18)],
    "menu": [_line(5, y, 19, y) for y in (6.5, 12, 17.5)],
    "hint": [_arc(12, 9.5, 6, -150, 150), _line(9.2, 15, 9.5, 17.5, 14.5, 17.5, 14.8, 15), _line(10.5, 21, 13.5, 21)],
    "help": [_arc(12, 8.5, 4.5, -80, 150), _line(14.2, 12.4, 12, 14, 12, 15.5), _disc(12, 20, 1.5)],
    "play": [_fill(7, 4, 20, 12, 7, 20)],
    "pause": [_fill(6, 5, 10, 5, 10, 19, 6, 19), _fill(14, 5, 18, 5, 18, 19, 14, 19)],
    "fast": [_fill(3, 5, 12.5, 12, 3, 19), _fill(12.5, 5, 22, 12, 12.5, 19)],
    "next": _NEXT,
    "previous": _mirrored(_NEXT),
    "right": _RIGHT,
    "left": _mirrored(_RIGHT),
    "bridge": [_line(7, 3, 7, 21), _line(17, 3, 17, 21), *(_line(7, y, 17, y) for y in (7, 12, 17))],
    "home": [_line(3, 12, 12, 4, 21, 12), _line(6, 10, 6, 20, 18, 20, 18, 10)],
    "plan": [_arc(12, 12, 9.5), _arc(12, 12, 4), _line(12, 2.5, 12, 8), _line(12, 16, 12, 21.5)],
    "globe": [
        _arc(12, 12, 9.5),
        _line(2.5, 12, 21.5, 12),
        Stroke([(12 + (x - 12) * 0.42, y) for x, y in _arc(12, 12, 9.5).points]),
    ],
    "path": [_disc(5, 19, 3), _line(5, 19, 5, 8, 15, 8), _fill(14, 2.5, 22, 8, 14, 13.5)],
    "plus": [_line(5, 12, 19, 12), _line(12, 5, 12, 19)],
    "minus": [_line(5, 12, 19, 12)],
    "check": [_line(4, 13, 10, 18, 20, 6)],
    "cross": [_line(6, 6, 18, 18), _line(18, 6, 6, 18)],
    "lock": [_fill(5, 11, 19, 11, 19, 21, 5, 21), _arc(12, 8, 4.2, -90, 90), _line(7.8, 8, 7.8, 11, 16.2, 11, 16.2, 8)],
    "clock": [_arc(12, 12, 9), _line(12, 6.5, 12, 12, 16, 14.5)],
    "moon": [_between(_arc(12, 12, 9.5, 100, 350), _arc(17, 7.2, 8, 150, 300))],
    "dose": [_disc(12, 12, 2), *(_between(_arc(12, 12, 10, a, a + 60), _arc(12, 12, 4, a, a + 60)) for a in _BLADES)],
    "down": [_line(12, 4, 12, 12), _fill(4, 11, 20, 11, 12, 22)],
    "up": [_line(12, 20, 12, 12), _fill(4, 13, 20, 13, 12, 2)],
    "lay": [_fill(12, 2, 18, 9, 12, 16, 6, 9), _line(4, 20, 20, 20)],
    "gate": [_line(5, 21, 5, 11), _arc(12, 11, 7, -90, 90), _line(19, 11, 19, 21)],
    "shut": [_line(5, 11, 5, 21, 19, 21, 19, 11), _arc(12, 11, 7, -90, 90), _line(12, 4, 12, 21), _line(5, 13, 19, 13)],
    "spring": [_line(6, 20, 18, 17, 6, 14.5, 18, 11.5, 6, 9, 18, 6, 9, 4)],
    "warning": [_line(12, 3, 22, 20.5, 2, 20.5, 12, 3), _line(12, 10, 12, 14), _disc(12, 17.3, 1.2)],
    "alert": [_fill(12, 2, 23, 21, 1, 21)],
    "flag": [_line(6, 21, 6, 3), _fill(6, 3, 21, 8, 6, 13)],
    "star": [_toothed(5, 4.4, 11, (1, 0))],
    "cog": [_toothed(12, 9.6, 12, (1, 1, 0, 0))],
    "film": [_line(3, 5, 21, 5, 21, 19, 3, 19, 3, 5), _fill(9.5, 8.5, 16, 12, 9.5, 15.5)],
    "copy": [_line(9, 9, 20, 9, 20, 21, 9, 21, 9, 9), _line(5, 15, 4, 15, 4, 3, 15, 3, 15, 5)],
    "pencil": [_line(4, 20, 5, 15, 16, 4, 20, 8, 9, 19, 4, 20)],
    "grid": [_fill(x, y, x + 7, y, x + 7, y + 7, x, y + 7) for x in (4, 13) for y in (4, 13)],
    "bearings": [_disc(12, 12, 2), *(_disc(*at, 3.2) for at in _arc(12, 12, 8).points[:36:6])],
    "ratchet": [_toothed(6, 6, 11.5, (0, 0.4, 0.75, 1, 0.05))],
    "flywheel": [_arc(12, 12, 9.5), _disc(12, 12, 3), *(Stroke([(12, 12), at]) for at in _arc(12, 12, 9).points[::12])],
    "weight": [_fill(7, 9, 17, 9, 21.5, 21, 2.5, 21), _arc(12, 6, 3)],
    "plating": [_fill(12, 2, 20.5, 5, 20, 13, 17, 18.5, 12, 22.5, 7, 18.5, 4, 13, 3.5, 5)],
    "mainspring": [Stroke([_arc(12, 12.5, 1 + a / 80, a, a).points[0] for a in range(0, 760, 15)])],
    "barbs": [_line(2, 12, 22, 12), *(_fill(x - 3, 12, x + 2, y, x + 3, 12) for x in (5, 12, 19) for y in (3, 21))],
    "pendulum": [_line(6, 3, 14, 3), _line(10, 3, 14.5, 16), _disc(15, 17, 5), _arc(10, 3, 16, 190, 210)],
    "hook": [_disc(14, 4, 2.6), _line(14, 4, 14, 10, 16.6, 12.3), _arc(12, 15.5, 5.6, 60, 290)],
    "spike": [_fill(12, 1, 16, 17, 8, 17), _line(6, 18, 18, 18), _line(12, 18, 12, 22)],
    "tongs": [_line(6, 22, 18, 8, 15, 2.5), _line(18, 22, 6, 8, 9, 2.5), _disc(12, 15, 2.4)],
    "crystal": [_fill(12, 2, 20, 12, 12, 22, 4, 12)],
    "prism": [_fill(12, 6, 19, 18, 5, 18), _disc(12, 3, 2), _disc(2.5, 20, 2), _disc(21.5, 20, 2)],
    "needle": [_fill(2, 22, 7, 13, 22, 2, 11, 17)],
    "salt": [_fill(2, 21, 8, 12, 12, 9, 16, 12, 22, 21), _disc(12, 4, 1.4), _disc(6, 8, 1.4), _disc(18, 7, 1.4)],
    "grinder": [Stroke([(x + (a - 12) / 2, 12 + (b - 12) / 2) for a, b in _ROLLER.points], True) for x in (6.2, 17.8)],
    "flaw": [_line(4, 3, 11, 9, 9, 14, 16, 17, 19, 22), _line(11, 9, 20, 6), _line(9, 14, 3, 18)],
    "beam": [_disc(5, 19, 3.5), _fill(7, 15, 16, 2, 22, 8, 9, 17)],
    "open": [_line(4, 2, 20, 2, 20, 22, 4, 22, 4, 2), _line(4, 6, 20, 18), _line(20, 6, 4, 18), _line(12, 2, 12, 22)],
}


def icon_picture(name: str, size: int) -> Image.Image:
    scale = size * OVERSAMPLING / GRID
    picture = Image.new("L", (size * OVERSAMPLING,) * 2)
    pen = ImageDraw.Draw(picture)
    for stroke in ICONS[name]:
        points = [(x * scale, y * scale) for x, y in stroke.points]
        if stroke.filled:
            pen.polygon(points, 255)
        else:
            pen.line(points, 255, round(2.2 * scale))
            for point in points:
                pen.circle(point, 1.05 * scale, 255)
    return picture.reduce(OVERSAMPLING)
