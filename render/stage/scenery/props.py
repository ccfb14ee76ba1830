"""What stands in each room of the tower. The stage's radius is 1, and everything lies below it, so hides none of it."""

from collections.abc import Iterator

import numpy as np

from render.gl.mesh import Mesh, merged
from render.stage.dial import polar
from render.stage.shapes.materials import Material
from render.stage.shapes.solids import arc, ball, block, cylinder, dished, lathe, loft, rod, slab, torus, wheel

TARNISHED = Material(0.3, 0.21, 0.11, polish=1, grain=0.35)
FRAMEWORK = Material(0.07, 0.11, 0.18, polish=0.7)
BRONZE = Material(0.34, 0.25, 0.12, polish=0.85)
PEWTER = Material(0.22, 0.24, 0.27, polish=0.8)
OAK = Material(0.2, 0.105, 0.045, polish=0.15)
STONE = Material(0.2, 0.2, 0.2)
LINEN = Material(0.55, 0.48, 0.36)
GLASS = Material(0.25, 0.42, 0.42, polish=1, glow=0.03)
FLAME = Material(1, 0.55, 0.15, glow=2)
BINDINGS = (Material(0.3, 0.05, 0.04), Material(0.05, 0.14, 0.1), Material(0.07, 0.09, 0.22))
# Each wheel's sector, distance from the middle, depth, radius and teeth.
WHEELS = (
    (10.3, 1.3, 0.14, 0.44, 28),
    (9.25, 1.42, 0.2, 0.3, 18),
    (1.6, 1.42, 0.16, 0.56, 36),
    (2.85, 1.36, 0.22, 0.28, 18),
    (4.25, 1.28, 0.18, 0.42, 28),
    (7.65, 1.3, 0.16, 0.38, 24),
    (11.7, 1.55, 0.34, 0.5, 28),
    (6, 1.4, 0.3, 0.44, 28),
    (8.7, 1.9, 0.44, 0.75, 36),
    (3.4, 1.95, 0.46, 0.78, 36),
    (10.6, 2.1, 0.55, 0.7, 36),
    (1.4, 2.3, 0.6, 0.7, 36),
)


def _beam(material: Material, half_width: float, start: float = -3, end: float = 3) -> Mesh:
    """Along y, with its top at height 0. It is cut into lengths, since the light is worked out at each vertex."""
    half = np.multiply([(1, -2), (1, -0.2), (0.8, 0)], half_width)
    section = [*half, *((-x, z) for x, z in half[::-1])]
    loops = np.array([[(-x, y, z) for x, z in section] for y in np.linspace(start, end, 16)])
    return loft(loops, material, smooth_around=False, along=True)


def _girder() -> Mesh:
    rivet = lathe([(0.016, 0), (0.01, 0.013), (0, 0.015)], FRAMEWORK.times(2.5), 6, smooth=True)
    return _beam(FRAMEWORK, 0.07, 0.8, 3.5) + merged(rivet.at(y=y) for y in np.arange(1.05, 1.9, 0.09))


def _gear(teeth: int, radius: float, material: Material = TARNISHED, ratchet: bool = False) -> Mesh:
    return dished(wheel(teeth, radius, material, 5 + teeth % 8 // 4, ratchet, material is not FRAMEWORK), 0.3)


def wheels() -> Iterator[Mesh]:
    yield _girder().at(z=-0.27).around(4).at(turn=62)
    for index, (sector, distance, depth, radius, teeth) in enumerate(WHEELS):
        gear = _gear(teeth, radius, TARNISHED if depth < 0.3 else FRAMEWORK)
        yield gear.at(*polar(distance, sector), -depth, turn=37 * index)


def cellar() -> Iterator[Mesh]:
    staves = [
        (0, -0.25),
        (0.16, -0.25),
        (0.2, -0.09),
        (0.2, 0.09),
        (0.165, 0.25),
        (0.15, 0.25),
        (0.15, 0.22),
        (0, 0.22),
    ]
    hoops = (
        lathe([(r, z - 0.015), (r, z + 0.015), (r - 0.02, z + 0.016)], PEWTER) for r, z in ((0.207, 0.08), (0.182, 0.2))
    )
    hooped = merged(hoops)
    barrel = lathe(staves, OAK, flat=True) + hooped + hooped.at(pitch=180)
    for x, y in ((-1.08, 1.0), (-1.48, 0.82), (-1.3, 0.42), (1.5, -0.35), (1.08, -0.68)):
        yield barrel.at(x, y, -0.35, turn=x * 90)
    yield from (barrel.at(x, y, -0.36, turn=70, pitch=90) for x, y in ((1.15, 1.0), (1.42, 0.6)))
    jar = lathe([(0.07, 0), (0.08, 0.14), (0.03, 0.2), (0.03, 0.27), (0, 0.27)], GLASS, 12, smooth=True)
    yield from (jar.at(x, y, -0.42) for x, y in ((-1.0, -0.7), (-1.18, -0.6), (-1.12, -0.86), (-1.5, -0.15)))


def weights() -> Iterator[Mesh]:
    link = torus(0.03, 0.009, PEWTER, 6).stretched(y=1.6)
    chain = merged(link.at(y=0.07 * index, roll=20 + 70 * (index % 2)) for index in range(18))
    discs = merged(cylinder(0.15, 0.085, BRONZE).at(z=-0.09 * index) for index in range(5))
    for x, y in ((-1.5, 0.25), (-1.05, -0.52), (1.42, -0.2), (1.02, 0.95)):
        yield (discs.at(y=-0.04, pitch=50) + chain.at(y=0.03)).at(x, y, -0.22)
    yield from (_gear(18, 0.26).at(x, y, -0.3) for x, y in ((-1.0, 1.0), (1.02, -0.75)))


def workshop() -> Iterator[Mesh]:
    handle = lathe([(0, 0), (0.03, 0.01), (0.036, 0.1), (0.02, 0.2), (0, 0.2)], OAK.times(1.8), 10, True).at(pitch=90)
    file = handle + block(0.04, 0.3, 0.012, PEWTER, 0.005).at(y=0.34)
    yield from (
        file.at(-1.62 + 0.12 * index, -0.1, -0.15, turn=3 * index, scale=1.1 - 0.1 * index) for index in range(4)
    )
    yield (handle.stretched(y=2.6) + block(0.24, 0.08, 0.08, PEWTER).at(y=0.5)).at(1.0, -0.92, -0.15, turn=38)
    yield (torus(0.13, 0.015, BRONZE, 24) + cylinder(0.125, 0.041, GLASS) + handle.at(y=0.14)).at(
        -1.0, -0.7, -0.15, 230
    )
    for x, y, teeth in ((-1.0, 0.88, 24), (-1.36, 0.74, 14), (1.5, 0.0, 18), (1.28, -0.12, 10), (-1.42, -0.5, 10)):
        yield _gear(teeth, teeth / 110, BRONZE).at(x, y, -0.15)
    string = block(0.44, 0.012, 0.01, LINEN, 0.004).at(z=0.045).around(4)
    yield (block(0.44, 0.44, 0.08, OAK.times(2)) + string).at(1.15, 0.76, -0.18, turn=18)


def pendulum() -> Iterator[Mesh]:
    face = [(0.46, -0.06), (0.46, 0), (0.43, 0.04), (0.39, 0.02), (0.3, 0.09), (0.12, 0.15), (0.1, 0.13), (0, 0.17)]
    rods = merged(rod((x, 0.3, 0.03), (x, 3, 0.03), 0.018, PEWTER) for x in (-0.09, 0, 0.09))
    bob = lathe(face, TARNISHED.times(1.5), 40) + rods + block(0.3, 0.07, 0.08, BRONZE).at(y=0.9, z=0.03)
    yield (bob + rod((0, -0.4, 0), (0, -0.66, 0), 0.04, BRONZE, 0)).at(1.25, -0.25, -0.28, turn=-14)
    yield from (
        _gear(teeth, radius).at(x, y, -0.3) for x, y, teeth, radius in ((-1.1, 0.95, 24, 0.36), (-1.56, 0.6, 14, 0.24))
    )
    for index in range(-30, 31):
        mark = block(0.012, 0.06 if index % 5 else 0.16, 0.01, LINEN, 0.003)
        yield mark.at(y=-5.2).at(0, 4.2, -0.3, turn=index * 0.75)


def bedroom() -> Iterator[Mesh]:
    for x, y, count in ((-1.1, 0.9, 3), (-1.5, 0.45, 2), (1.1, -0.72, 3)):
        for index in range(count):
            cover = block(0.28, 0.38, 0.012, BINDINGS[(index + count) % 3], 0.004)
            book = cover.at(z=0.035) + cover.at(z=-0.03) + block(0.26, 0.355, 0.06, LINEN, 0.004)
            yield book.at(x, y, -0.32 + 0.08 * index, turn=x * 30 + 23 * index)
    saucer = lathe([(0.15, 0.03), (0.14, 0.03), (0.09, 0), (0, 0)], LINEN, 20)
    cup = lathe([(0.05, 0), (0.09, 0.11), (0.08, 0.11), (0.075, 0.08)], LINEN) + cylinder(0.078, 0.16, OAK.times(0.3))
    yield (saucer + cup + torus(0.04, 0.01, LINEN, 10).at(0.11, 0, 0.06, pitch=90)).at(1.42, -0.05, -0.25)
    candle = cylinder(0.04, 0.26, LINEN._replace(glow=0.25)).at(z=0.13) + ball(0.022, FLAME).stretched(z=3).at(z=0.33)
    yield (saucer.shaded(0.5) + candle).at(1.1, 0.85, -0.46)
    for index in range(7):
        yield torus(0.07 + 0.075 * index, 0.04, BINDINGS[index % 3], 28).stretched(1.2, 1, 0.4).at(-1.3, -0.55, -0.4)


def escapement() -> Iterator[Mesh]:
    pallet = slab([(0.07, -0.05), (0.07, 0.05), (-0.07, 0.05), (-0.07, -0.2)], 0.05, BINDINGS[0]._replace(polish=0.8))
    sweep = np.linspace(-58, 58, 9)
    bow = merged(block(0.19, 0.09, 0.05, PEWTER).at(y=0.68).at(turn=turn) for turn in sweep)
    anchor = bow + merged(
        pallet.at(*point, 0.02, turn) for point, turn in zip(arc(0.64, sweep[::8]), sweep[::8], strict=True)
    )
    anchor += block(0.08, 1, 0.05, PEWTER).at(y=1.2) + cylinder(0.09, 0.1, BRONZE).at(y=0.7)
    for x, y, turn in ((-1.28, 0.1, 8), (1.3, -0.05, 190)):
        yield (_gear(20, 0.56, ratchet=True) + anchor).at(x, y, -0.2, turn)
    yield _girder().at(z=-0.4).around(4).at(turn=48)


def dial() -> Iterator[Mesh]:
    iron = FRAMEWORK.times(0.6)
    yield from (torus(radius, 0.025, iron, 60).at(z=-0.2) for radius in (1.18, 1.62, 1.74))
    for hour, strokes in enumerate(("XII", "I", "II", "III", "IIII", "V", "VI", "VII", "VIII", "IX", "X", "XI")):
        for index, letter in enumerate(strokes):
            for turn, shift in {"I": ((0, 0),), "V": ((9, 0.03), (-9, -0.03)), "X": ((16, 0), (-16, 0))}[letter]:
                stroke = block(0.04, 0.42, 0.04, iron, 0.01).at(turn=turn)
                # It is seen from behind, so it runs backwards.
                yield stroke.at(shift - 0.13 * (index - (len(strokes) - 1) / 2), 1.4, -0.2).at(turn=-30 * hour)
    yield block(0.02, 0.12, 0.03, iron, 0.005).at(y=1.68, z=-0.2).around(60)


def bells() -> Iterator[Mesh]:
    outside = [(0.9, 0), (1, 0), (0.97, 0.1), (0.74, 0.35), (0.6, 0.8), (0.55, 1.2), (0.4, 1.42), (0, 1.5)]
    bell = lathe(outside, BRONZE, 24, smooth=True) + torus(0.77, 0.035, BRONZE, 24).at(z=0.33)
    bell += torus(0.56, 0.03, BRONZE, 24).at(z=1.15) + ball(0.16, PEWTER).at(y=-0.3, z=-0.35)
    bell += block(1.9, 0.3, 0.3, OAK, 0.05).at(z=1.65)
    for x, y, size, swing in (
        (-1.32, 0.5, 0.36, 14),
        (1.34, 0.45, 0.4, -12),
        (-1.12, -0.75, 0.24, -16),
        (1.12, -0.78, 0.22, 18),
    ):
        yield bell.at(pitch=58, scale=size).at(x, y, -0.52, swing)
    yield from (_beam(OAK, 0.06).at(x, 0, -0.7) for x in (-1.75, -0.85, 0.85, 1.8))


def rafters() -> Iterator[Mesh]:
    yield from (_beam(OAK, 0.08).at(0, y, -0.18, 90) for y in (-0.72, 0.86))
    for side in (-1, 1):
        yield _beam(OAK, 0.06).at(side * 1.3, 0, -0.36, side * 32)
        yield _beam(OAK, 0.06).at(side * 1.35, 0, -0.5, -side * 32)
        yield from (cylinder(0.022, 0.05, PEWTER, 8).at(side * x, y, -0.17) for x in (1, 1.5) for y in (-0.72, 0.86))
    twig = rod((-0.1, 0.1, 0), (0.1, 0.115, 0.04), 0.008, LINEN.times(0.5), sides=4)
    eggs = ball(0.035, GLASS._replace(polish=0.2)).stretched(y=1.3).at(0.04).around(3)
    yield (twig.around(17) + twig.at(scale=0.75).around(11) + eggs).at(1.22, 0.86, -0.14)


def stair() -> Iterator[Mesh]:
    tread = slab([(0.08, -0.42), (0.16, 0.42), (-0.16, 0.42), (-0.08, -0.42)], 0.07, STONE).at(y=1.42)
    tread += rod((0.08, 1, 0), (0.16, 1.84, 0), 0.014, BRONZE.times(2))
    post = rod((0, 1.76, 0), (0, 1.76, 0.2), 0.014, PEWTER) + ball(0.028, BRONZE, 8).at(0, 1.76, 0.2)
    for index in range(26):
        yield (tread.shaded(1 - 0.15 * (index % 2)) + post).at(z=-0.3 - 0.018 * index, turn=20 + 13.4 * index)


def lantern() -> Iterator[Mesh]:
    for index, radius in enumerate((1.1, 1.2, 1.32, 1.47)):
        prism = [(radius + 0.018, 0), (radius + 0.008, 0.025), (radius - 0.014, 0)]
        yield lathe(prism, Material(0.45, 0.65, 0.9, polish=1, glow=0.4 / (1 + index) ** 1.5), 72).at(z=-0.14)
    yield _beam(BRONZE, 0.016, 0.9, 2.4).at(z=-0.1).around(8).at(turn=22.5)
