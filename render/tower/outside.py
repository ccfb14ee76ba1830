"""The tower from outside: its walls and roofs, the headland, and the town at its foot."""

from random import Random

from PIL import Image

from render.tower.pen import Pen
from render.tower.storeys import BRASS, SLAB, STOREYS, WALL, Storey

WIDTH, HEIGHT = 372, 664
SEA_LEVEL = 128
GROUND = STOREYS[1].floor - 1
ON_LEDGES = (STOREYS[1], *STOREYS[7:])
"""The ground floor, and the dial with all above it."""
ROOF = next(storey for storey in STOREYS if storey.half_above < storey.half)
ROCK, TOWN, WINDOW = "#090b10", "#0e131d", "#f0b45a"
MORTAR, LEDGE, COPPER, COPPER_LIT = "#15171d", "#555a66", "#24494a", "#3f7570"
HOUSES = ((-178, 22, 26), (-156, 20, 38), (-133, 24, 22), (-113, 18, 30))
"""Where each stands, its width and its height."""


def walls(unit: float) -> Image.Image:
    pen, rng = Pen(WIDTH, HEIGHT, unit), Random(1)
    _land(pen, rng)
    for storey in STOREYS:
        _masonry(pen, storey, rng)
    for storey in ON_LEDGES:
        pen.box(LEDGE, 0, storey.floor - SLAB, 2 * (storey.half + WALL + 5), SLAB - 1)
    for storey in STOREYS:
        pen.box(MORTAR, 0, storey.floor - SLAB, 2 * storey.half, SLAB)
    for side in (-1, 1):
        pen.mirrored(COPPER_LIT if side < 0 else COPPER, side * (ROOF.half + 9), 5, ROOF.floor, 0, ROOF.floor + 34)
    _dome(pen, STOREYS[-1])
    return pen.finished()


def _land(pen: Pen, rng: Random) -> None:
    pen.shape(TOWN, -WIDTH, 0, -WIDTH, SEA_LEVEL + 30, -150, SEA_LEVEL + 14, -96, SEA_LEVEL - 6, 0, 0)
    for x, width, height in HOUSES:
        pen.mirrored(ROCK, x, width / 2, GROUND, width / 2, GROUND + height, 0, GROUND + height + width / 2)
        pen.box(WINDOW, x + rng.choice((-4, 3)), GROUND + height - 9, 3, 4.5)
    cliff = (128, GROUND, 140, GROUND - 7, 146, 42, 160, 33, 164, 16, 180, 7, 184, 0)
    pen.shape(ROCK, -WIDTH, 0, -WIDTH, GROUND + 2, *cliff)


def _masonry(pen: Pen, storey: Storey, rng: Random) -> None:
    """Courses of stone, paler on the moon's side. A storey that narrows is a copper roof."""
    low, outer = storey.floor - SLAB, storey.half + WALL
    if storey.half_above < storey.half:
        pen.mirrored(COPPER, 0, outer, low, outer, storey.floor, storey.half_above + WALL, storey.top)
        return pen.line(COPPER_LIT, 3, 1 - outer, storey.floor, 1 - storey.half_above - WALL, storey.top)
    if storey is STOREYS[-1]:
        return pen.box(COPPER, 0, low, 2 * storey.half + 6, storey.height + SLAB)
    pen.box(MORTAR, 0, low, 2 * outer, storey.height + SLAB)
    courses = round((storey.height + SLAB) / 6)
    pitch = (storey.height + SLAB) / courses
    for course in range(courses):
        for side in (-1, 1):
            grey, split = rng.randint(52, 70) - 14 * side, 4 if course % 2 else 7
            for x, width in ((outer - split / 2, split), (storey.half + (WALL - split) / 2, WALL - split)):
                pen.box((grey, grey + 3, grey + 12), side * x, low + course * pitch, width - 0.7, pitch - 0.9)


def _dome(pen: Pen, lantern: Storey) -> None:
    y = lantern.top
    profile = (51, y, 48, y + 5, 39, y + 13, 27, y + 22, 13, y + 28, 4, y + 33, 1, y + 48)
    pen.mirrored(COPPER, 0, *profile)
    pen.shape(COPPER_LIT, *(each * (1 if at % 2 else -1) for at, each in enumerate(profile)), -6, y + 25, -24, y)
    pen.box(LEDGE, 0, y, 106, 3)
    pen.disc(BRASS, 0, y + 40, 3)
    pen.line(BRASS, 1.2, 0, y + 40, 0, y + 62)
    pen.shape(BRASS, -15, y + 59, -8, y + 56, 9, y + 56, 9, y + 58, 16, y + 55, 9, y + 52, 9, y + 54, -15, y + 52)
    for x in (-56, -51, -46, 46, 51, 56):
        pen.line(LEDGE, 0.9, x, lantern.floor, x, lantern.floor + 11)
    pen.line(LEDGE, 1.2, -57, lantern.floor + 11, 57, lantern.floor + 11)
