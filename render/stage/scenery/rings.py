"""The rings, the bezel with its numerals and vents, and the hub."""

from functools import cache, lru_cache

import numpy as np

from components.tables import SECTORS
from render.gl.mesh import Mesh, merged
from render.stage.dial import GAP, HUB, SECTOR_DEGREES, TREAD, cell_outline, gap_radius, polar, radius_of, rim_radius
from render.stage.shapes.materials import BLOOM, BLUED, BRASS, IRON, OLD_BRASS, RUST, SCAB, SOOT, Material
from render.stage.shapes.solids import ball, block, dished, inset, lathe, loft, oblong, occluded, raised, slab, toothed

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
IVORY = Material(0.7, 0.56, 0.33, polish=0.2, glow=0.25)
SIDES = 72
WELL = -0.3


def _tile(ring: int) -> Mesh:
    """A cell of blued steel, bevelled, with a line engraved inside its edge."""
    edge = cell_outline(ring, 0.035)
    face, half = inset(edge, 0.03), len(edge) // 2
    bevel = loft(np.array([raised(edge, -0.03), raised(face, 0)]), BLUED.times(1.7), round_=False)
    middle = (face + face[::-1]) / 2
    steps = [(0, 1), (0.07, 1), (0.07, 0.4), (0.09, 0.4), (0.09, 0.85)]
    loops = np.array(
        [*(raised(inset(face, by), 0) for by, _ in steps), raised(middle * 0.6 + 0.4 * middle[half // 2], 0)]
    )
    top = loft(loops[[0, 1, 2, 3, 4, 5]], BLUED, along=True)
    top.vertices[:, 3:6] = (0, 0, 1)
    return bevel + top.shaded(np.repeat([*(light for _, light in steps), 1.25], len(edge)))


@cache
def ring_mesh(ring: int) -> Mesh:
    """A toothed wheel that looks the same after a turn of any whole number of sectors."""
    inner, outer = radius_of(ring) - TREAD / 2, radius_of(ring) + TREAD / 2
    teeth = slab(toothed(SECTORS * (3 + ring), outer + 0.105, 0.09), 0.1, OLD_BRASS, 0.012, outer - 0.02, under=False)
    bed = [(outer + 0.015, -0.06), (outer + 0.015, -0.02), (outer, -0.008), (inner, -0.02), (inner - 0.015, -0.035)]
    frame = lathe([(outer + 0.015, -0.06), (outer, -0.022), *bed[3:]], OLD_BRASS, SIDES)
    wall = lathe([(inner - 0.015, -0.035), (inner - 0.015, WELL)], IRON, SIDES)
    tiles = _tile(ring).around(SECTORS).shaded(1.0 if ring % 2 else 0.78)
    return dished(tiles, -0.2) + dished(frame + teeth.at(z=-0.06).shaded(0.62), -0.25) + _sunk(wall)


@cache
def well_mesh(ring: int) -> Mesh:
    """The dark under a ring's teeth. Drawn beneath a turning ring, it hides the still one."""
    outer = radius_of(ring) + TREAD / 2
    return lathe([(outer + GAP * 0.62, -0.11), (outer - 0.1, -0.11)], SOOT, SIDES)


def _sunk(mesh: Mesh) -> Mesh:
    return occluded(mesh, 1 - mesh.points[:, 2] / WELL)


@cache
def _numeral(text: str) -> Mesh:
    def bar(x: float, lean: float, width: float) -> Mesh:
        outline = [
            (x - lean + width, -0.14),
            (x + lean + width, 0.14),
            (x + lean - width, 0.14),
            (x - lean - width, -0.14),
        ]
        return slab(np.subtract(outline, (x, 0)), 0.02, IVORY, 0.005, under=False).at(x=x)

    bars, x = [], 0.0
    for letter in text:
        width = 0.088 if letter == "I" else 0.2
        strokes = {"I": [(0, 0, 0.024)], "V": [(-0.035, -0.035, 0.025), (0.035, 0.035, 0.015)]}
        for offset, lean, half in strokes.get(letter, [(0, -0.062, 0.025), (0, 0.062, 0.015)]):
            bars.append(bar(x + width / 2 + offset, lean, half))
        x += width
    serif = slab(oblong(x, 0.022), 0.02, IVORY, 0.004, under=False)
    return merged([*bars, serif.at(x / 2, 0.14), serif.at(x / 2, -0.14)]).at(x=-x / 2, z=0.02)


@cache
def _bezel(rings: int) -> Mesh:
    inner, outer = gap_radius(rings + 1) + 0.02, rim_radius(rings)
    face = lathe([(outer - 0.06, 0), (inner + 0.03, 0)], IRON.times(0.45), SIDES)
    lip = lathe(
        [(outer + 0.03, -0.07), (outer + 0.02, 0), (outer - 0.025, 0.035), (outer - 0.07, 0)],
        BRASS.times(0.75),
        SIDES,
        True,
    )
    edge = lathe([(inner + 0.035, 0), (inner + 0.015, 0.012), (inner, -0.01), (inner, WELL)], OLD_BRASS, SIDES)
    skirt = lathe([(outer - 0.05, -0.6), (outer + 0.01, -0.07)], IRON, SIDES)
    crown = slab(toothed(SECTORS * 8, outer + 0.19, 0.15), 0.16, OLD_BRASS, 0.02, outer - 0.1, under=False).at(z=-0.22)
    middle = (inner + outer) / 2 - 0.02
    stud = slab([(0.045, 0), (0, 0.08), (-0.045, 0), (0, -0.08)], 0.04, BRASS, 0.025, under=False).at(y=middle, z=0.04)
    minutes = merged(ball(0.02, OLD_BRASS, 4).at(*polar(middle, share)) for share in (0.27, 0.385, 0.615, 0.73))
    numerals = []
    for sector, text in enumerate(NUMERALS, 1):
        # Those of the lower half stand on their heads, as it were, so that all read from the home camera.
        turn = sector * SECTOR_DEGREES + (180 if 3 < sector < 9 else 0)
        numerals.append(_numeral(text).at(*polar(middle, sector), turn=turn))
    marks = (stud.at(turn=SECTOR_DEGREES / 2) + minutes).around(SECTORS)
    return merged([*numerals, marks, dished(face, -0.2), lip, _sunk(edge), dished(crown, 0.2).shaded(0.5), skirt])


@cache
def _hub() -> Mesh:
    wall = [(HUB + 0.02, WELL), (HUB + 0.02, -0.02), (HUB - 0.02, 0.03), (HUB - 0.08, 0.03), (HUB - 0.12, -0.02)]
    bowl = lathe([(HUB - 0.12, -0.02), (HUB - 0.15, -0.16), (0, -0.16)], BLUED.times(0.22), SIDES // 2)
    return _sunk(lathe(wall, BRASS.times(0.7), SIDES)) + dished(bowl, -0.3)


@lru_cache(maxsize=8)
def board_mesh(rings: int) -> Mesh:
    """All of the machine that no tick changes."""
    wells = [
        lathe([(gap_radius(ring) + 0.3, WELL), (gap_radius(ring) - 0.5, WELL)], SOOT, SIDES // 2)
        for ring in range(1, rings + 2)
    ]
    return merged([*map(ring_mesh, range(1, rings + 1)), _hub(), _bezel(rings), *wells])


@cache
def vent_mesh(rings: int) -> Mesh:
    """A grille at 12 o'clock. It belongs to the frame, and overhangs the outer ring."""
    radius = gap_radius(rings + 1) - 0.17
    housing = slab(oblong(0.92, 0.42, 0.1), 0.1, RUST.times(0.55), 0.03, under=False).at(z=0.07)
    throat = slab(oblong(0.76, 0.27, 0.06), 0.01, BLOOM.times(0.3), 0.002, under=False).at(z=0.075)
    bars = merged(block(0.065, 0.3, 0.05, SCAB.times(0.5), 0.015).at(x=x, z=0.09) for x in np.linspace(-0.27, 0.27, 5))
    return (housing + throat + bars).at(y=radius)
