"""The twelve rooms of the tower, from the cellar up, each with its own light and furniture."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PIL import Image

from render.tower.pen import Pen

SLAB, WALL, FOOT = 6, 11, 20
"""The thickness of a floor and of a wall, and the height of the cellar's floor."""
DARK, WOOD, IRON = "#1b120c", "#4a2c17", "#2b2a2e"
BRASS, PALE, FLAME, GLASS, MOON = "#d9a94f", "#f3e3bb", "#fff4c9", "#a9f5c6", "#22395c"


class Storey(NamedTuple):
    floor: float
    height: float
    half: float
    """Half its width, at the floor."""
    half_above: float
    light: tuple[int, int, int]
    furnish: Callable[[Pen], None]

    @property
    def top(self) -> float:
        return self.floor + self.height


def room(storey: Storey, unit: float) -> Image.Image:
    """Fully lit."""
    pen = Pen(2 * storey.half, storey.height, unit)
    pen.mirrored("white", 0, storey.half, 0, storey.half_above, storey.height)
    outline, (width, height) = pen.image.getchannel("A"), pen.image.size
    y, x = np.ogrid[0 : 1 : height * 1j, -1 : 1 : width * 1j]
    course = (y * storey.height / 6.5).astype(int)
    joints = (y * storey.height % 6.5 < 0.5) | ((x * storey.half + course * 7.5) % 15 < 0.5)
    lit = (0.3 + 0.7 * np.exp(-1.7 * x**2) * np.exp(-1.5 * (y - 0.6) ** 2)) * (1 - 0.13 * joints)
    pen.image.paste(Image.merge("RGB", [Image.fromarray((lit * each).astype(np.uint8)) for each in storey.light]))
    storey.furnish(pen)
    pen.image.putalpha(outline)
    return pen.finished()


def _window(pen: Pen, x: float, y: float = 12) -> None:
    pen.arch(DARK, x, y - 1, 14, 22)
    pen.arch(MOON, x, y + 0.5, 11, 19)
    pen.line(DARK, 1, x, y, x, y + 20)
    pen.line(DARK, 1, x - 6, y + 10, x + 6, y + 10)


def _lamp(pen: Pen, x: float, ceiling: float) -> None:
    pen.line(DARK, 0.7, x, ceiling, x, ceiling - 8)
    pen.disc(FLAME, x, ceiling - 11, 2.6)
    pen.mirrored(DARK, x, 1, ceiling - 6, 5, ceiling - 10.5)


def _table(pen: Pen, x: float, width: float) -> None:
    pen.box(WOOD, x, 12, width, 2.5)
    for side in (-1, 1):
        pen.box(DARK, x + side * (width / 2 - 3), 0, 2.4, 12)


def _cellar(pen: Pen) -> None:
    for x in (-90, -30, 30, 90):
        pen.mirrored(DARK, x, 3, 0, 3, 22, 7, 30, 16, 35, 30, 38)
    for x, y in ((-70, 7), (-54, 7), (-62, 20)):
        pen.disc(WOOD, x, y, 7.5)
        pen.ring(DARK, x, y, 7.5, 1.6)
        pen.disc(DARK, x, y, 1.2)
    _table(pen, 0, 38)
    pen.shape(GLASS, 7, 14.5, 10.5, 19, 7, 25, 3.5, 19)
    pen.box(PALE, -8, 14.5, 13, 2.5)
    pen.line(DARK, 0.6, 34, 27, 86, 27)
    for x in (46, 59, 72):
        pen.box(PALE, x, 15, 9, 12)
        pen.disc(DARK, x, 21, 2)


def _shaft(pen: Pen) -> None:
    for x, y in ((-38, 5), (0, 11), (38, 7)):
        pen.line(DARK, 1, x, 38, x, y)
        pen.ring(BRASS, x, y + 20, 4, 1.5)
        pen.mirrored(IRON, x, 8.5, y, 7, y + 14, 2, y + 16)
        pen.box(BRASS, x, y + 4, 16, 1.5)
    pen.arch(DARK, -68, 0, 20, 30)
    pen.arch(WOOD, -68, 0, 16, 28)
    _window(pen, 68)


def _workshop(pen: Pen) -> None:
    _table(pen, -8, 78)
    _lamp(pen, -8, 38)
    pen.wheel(BRASS, -30, 22, 6)
    pen.mirrored(BRASS, 14, 5, 14.5, 3, 17, 4.5, 24, 1, 25)
    pen.disc(BRASS, 14, 27.5, 3)
    pen.line(DARK, 1.4, 17, 22, 25, 28)
    pen.box(DARK, 25, 26, 6, 4)
    pen.mirrored(IRON, 60, 8, 0, 4, 4, 4, 9, 13, 13, 13, 15)
    pen.box(WOOD, 60, 31, 34, 2)
    for x in (48, 56, 64, 72):
        pen.line(DARK, 1.3, x, 31, x, 19 + x % 5)
    _window(pen, -66)


def _pendulum(pen: Pen) -> None:
    for x in range(-36, 37, 6):
        pen.line(PALE, 0.8, x, 3 + x * x / 190, x, 6 + x * x / 190)
    pen.line(DARK, 2.2, 5, 40, 15, 16)
    pen.disc(DARK, 15, 17, 11.5)
    pen.disc(BRASS, 15, 17, 10.3)
    pen.ring(PALE, 15, 17, 6.5, 1)
    for x in (-62, 62):
        _window(pen, x)


def _keepers_room(pen: Pen) -> None:
    pen.box(PALE, -52, 7, 44, 5)
    pen.box("#7d2f26", -47, 5, 34, 8)
    pen.line(WOOD, 2.6, -75, 21, -75, 0, -75, 5, -29, 5, -29, 0, -29, 15)
    pen.box(BRASS, -5, 17, 15, 17)
    pen.box(DARK, -5, 19, 11, 13)
    _table(pen, 26, 26)
    pen.box(PALE, 26, 14.5, 2, 6)
    pen.disc(FLAME, 26, 23, 2)
    pen.arch(IRON, 62, 0, 17, 21)
    pen.box(IRON, 62, 18, 4, 20)
    pen.box("#ff9a3d", 62, 5, 8, 6)


def _wheel_room(pen: Pen) -> None:
    for ink, x, y, radius in ((DARK, -66, 26, 10), (DARK, 2, 28, 11), (DARK, 68, 12, 9)):
        pen.wheel(ink, x, y, radius)
    for x, y, radius in ((-32, 15, 21), (17, 9, 8), (44, 22, 17)):
        pen.wheel(DARK, x + 0.8, y - 0.8, radius)
        pen.wheel(BRASS, x, y, radius)


def _anchor_room(pen: Pen) -> None:
    pen.wheel(BRASS, 0, 6, 17)
    pen.mirrored(DARK, 0, 0, 29, 17, 25, 21, 19, 17, 15, 24, 16, 24, 23, 19, 29, 2, 34, 2, 38)
    pen.disc(PALE, 0, 32, 1.6)
    for x in (-56, 56):
        _window(pen, x)


def _dial(pen: Pen) -> None:
    for x in (-58, 58):
        pen.wheel(DARK, x, 20, 13)
        pen.wheel(BRASS, x * 1.18, 44, 8)
    pen.disc(DARK, 0, 33, 30)
    pen.disc(PALE, 0, 33, 28)
    pen.ring(DARK, 0, 33, 18.5, 0.7)
    pen.rays(DARK, 2, 0, 33, 20, 26, 12)
    pen.line(DARK, 2.2, 0, 55, 0, 33, 14, 33)
    pen.disc(BRASS, 0, 33, 2.6)


def _belfry(pen: Pen) -> None:
    for x, size in ((-47, 0.75), (0, 1.1), (47, 0.85)):
        pen.arch(MOON, x, 0, 35, 41)
        pen.disc(DARK, x, 33 - 23 * size, 2.5 * size)
        profile = (14, -22, 10.5, -18, 8, -12, 7, -5, 4.5, -1.5, 1.5, 0, 1.5, 2)
        pen.mirrored(BRASS, x, *(each * size + 33 * (at % 2) for at, each in enumerate(profile)))
        pen.box(PALE, x, 33 - 19 * size, 21 * size, 1)
    pen.box(WOOD, 0, 33, 150, 3.5)


def _rafters(pen: Pen) -> None:
    pen.line(WOOD, 3, -70, 0, -32, 37, 0, 1, 32, 37, 70, 0)
    pen.line(DARK, 3, -70, 22, 70, 22)
    pen.line(DARK, 3, 0, 0, 0, 38)
    pen.arch(PALE, -15, 23.5, 6.5, 10)
    for x in (-16.5, -13.5):
        pen.disc(DARK, x, 30, 0.9)
    _lamp(pen, 33, 22)


def _last_stair(pen: Pen) -> None:
    for step in range(9):
        pen.box(DARK, 27 - 7 * step, 4 * step, 11, 3)
    pen.line(BRASS, 1, 31, 11, -25, 43)
    _window(pen, 22, 16)


def _lantern(pen: Pen) -> None:
    pen.mirrored(BRASS, 0, 10, 0, 4, 4, 4, 9)
    pen.disc(GLASS, 0, 22, 14)
    for radius in (14, 10.5, 7):
        pen.ring("#3f9b74", 0, 22, radius, 0.9)
    pen.disc("white", 0, 22, 4.5)
    for x in (-34, -19, 19, 34):
        pen.line(DARK, 1.3, x, 0, x, 42)


def _stacked(*rooms: tuple[float, float, float, tuple[int, int, int], Callable[[Pen], None]]) -> tuple[Storey, ...]:
    storeys: list[Storey] = []
    for each in rooms:
        storeys.append(Storey(storeys[-1].top + SLAB if storeys else FOOT, *each))
    return tuple(storeys)


STOREYS = _stacked(
    (38, 92, 92, (214, 96, 62), _cellar),
    (38, 88, 88, (190, 150, 104), _shaft),
    (38, 86, 86, (250, 176, 84), _workshop),
    (38, 84, 84, (112, 168, 150), _pendulum),
    (38, 82, 82, (246, 164, 104), _keepers_room),
    (38, 80, 80, (168, 104, 52), _wheel_room),
    (38, 78, 78, (132, 160, 178), _anchor_room),
    (64, 84, 84, (126, 150, 206), _dial),
    (44, 74, 74, (204, 160, 116), _belfry),
    (38, 74, 42, (186, 132, 140), _rafters),
    (38, 38, 38, (226, 178, 132), _last_stair),
    (40, 42, 42, (150, 232, 190), _lantern),
)
