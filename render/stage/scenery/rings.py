"""The rings, the bezel with its numerals and vents, and the hub."""

from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from components.tables import NUMERALS, SECTORS
from render.gl.mesh import Mesh, merged
from render.stage.dial import GAP, HUB, SECTOR_DEGREES, TREAD, gap_radius, polar, radius_of, rim_radius
from render.stage.shapes.materials import BLOOM, BLUED, BRASS, IRON, OLD_BRASS, RUST, SOOT, Material
from render.stage.shapes.solids import (
    arc,
    circle,
    dished,
    faceted,
    lathe,
    loft,
    occluded,
    raised,
    rectangle,
    rod,
    slab,
    toothed,
)

# Each letter's width, and for each of its strokes the offset, the lean and half the thickness.
LETTERS: dict[str, tuple[float, list[tuple[float, float, float]]]] = {
    "I": (0.095, [(0, 0, 0.025)]),
    "V": (0.21, [(-0.036, -0.036, 0.026), (0.036, 0.036, 0.016)]),
    "X": (0.21, [(0, -0.064, 0.026), (0, 0.064, 0.016)]),
}
IVORY = Material(0.7, 0.56, 0.33, polish=0.2, glow=0.25)
SIDES = 72
GRILLE_ASIDE = 0.8
"""From the middle of a vent to the middle of each of its two grilles."""
WELL = -0.3
CREASE_LIGHT, CREASE_DEGREES = 0.22, 4


class SplitMesh(NamedTuple):
    """What looks the same from every bearing, and so is cached while the camera orbits; and the rest."""

    symmetric: Mesh
    detail: Mesh


def _steel(ring: int) -> SplitMesh:
    """A band of blued steel, dark where it is sunk in its brass setting; and the same shading along one divider."""
    steel = BLUED if ring % 2 else BLUED._replace(red=0.024, green=0.035, blue=0.052)
    radii, across = radius_of(ring) + np.array([0.43, 0.33, -0.33, -0.43]), (CREASE_LIGHT, 1, 1, CREASE_LIGHT)
    band = lathe([(radius, 0) for radius in radii], steel, SIDES, smooth=True).shaded(np.repeat(across, SIDES))
    bearings = np.array([1, 0, -1]) * CREASE_DEGREES
    crease = loft(np.array([raised(arc(radius, bearings), 0.001) for radius in radii]), steel, False, along=True)
    return SplitMesh(band, crease.shaded(np.outer(across, (1, CREASE_LIGHT, CREASE_LIGHT, 1, 1, 1))))


@cache
def _ring(ring: int) -> SplitMesh:
    """A toothed wheel that looks the same after a turn of any whole number of sectors."""
    inner, outer = radius_of(ring) - TREAD / 2, radius_of(ring) + TREAD / 2
    teeth = slab(toothed(SECTORS * (2 + ring), outer + 0.125, 0.1), 0.1, OLD_BRASS, 0, outer - 0.02, under=False)
    rim_profile = [(outer + 0.035, -0.05), (outer + 0.015, 0.012), (outer - 0.03, 0.002)]
    rim = lathe(rim_profile, BRASS.times(0.44), SIDES, smooth=True)
    lip = lathe([(inner + 0.03, 0.002), (inner, 0.008), (inner - 0.012, -0.025)], OLD_BRASS, SIDES, smooth=True)
    wall = lathe([(inner - 0.012, -0.025), (inner - 0.012, WELL)], IRON.times(0.5), SIDES)
    divider = rod((0, inner, -0.008), (0, outer, -0.008), 0.03, BRASS.times(0.42)._replace(polish=0.6), sides=6)
    rivet = lathe([(0.055, 0), (0.04, 0.035), (0, 0.05)], BRASS.times(0.8), 6, smooth=True)
    steel, light = _steel(ring), 1.25 - 0.11 * ring
    divider = merged([divider, rivet.at(y=inner + 0.05), rivet.at(y=outer - 0.05), steel.detail])
    dividers = divider.at(turn=SECTOR_DEGREES / 2).around(SECTORS)
    symmetric = merged([steel.symmetric, rim, lip, _shaded_by_depth(wall)])
    return SplitMesh(symmetric.shaded(light), (dividers + dished(teeth.at(z=-0.06).shaded(0.4), -0.25)).shaded(light))


@cache
def ring_mesh(ring: int) -> Mesh:
    return merged(_ring(ring))


@cache
def well_mesh(ring: int) -> Mesh:
    """The dark under a ring's teeth. Drawn beneath a turning ring, it hides the still one."""
    outer = radius_of(ring) + TREAD / 2
    return lathe([(outer + GAP * 0.62, -0.11), (outer - 0.1, -0.11)], SOOT, SIDES)


def _shaded_by_depth(mesh: Mesh) -> Mesh:
    return occluded(mesh, 1 - mesh.points[:, 2] / WELL)


def bezel_middle(rings: int) -> float:
    return (gap_radius(rings + 1) + rim_radius(rings)) / 2 - 0.01


@cache
def _letter(letter: str) -> Mesh:
    width, strokes = LETTERS[letter]
    bars = []
    for offset, lean, half in strokes:
        outline = [(half - lean, -0.14), (half + lean, 0.14), (lean - half, 0.14), (-lean - half, -0.14)]
        bars.append(slab(outline, 0.02, IVORY, 0, under=False).at(width / 2 + offset))
    return merged(bars)


def _numeral(text: str) -> Mesh:
    *starts, width = accumulate((LETTERS[letter][0] for letter in text), initial=0.0)
    letters = (_letter(letter).at(x - width / 2) for letter, x in zip(text, starts, strict=True))
    serifs = _face(width, 0.022, IVORY).copied_to(np.array([(0, 0.14), (0, -0.14)]))
    return merged([*letters, serifs]).at(z=0.02)


def _face(width: float, length: float, material: Material) -> Mesh:
    """For what is too thin to show a side."""
    return faceted(raised(rectangle(width, length), 0)[[(0, 1, 2), (0, 2, 3)], :], material)


@cache
def _bezel(rings: int) -> SplitMesh:
    inner, outer = gap_radius(rings + 1) + 0.02, rim_radius(rings)
    face = lathe([(outer - 0.06, 0), (inner + 0.03, 0)], IRON.times(0.3)._replace(grain=0.7), SIDES)
    lip_profile = [(outer + 0.03, -0.07), (outer + 0.02, 0), (outer - 0.025, 0.035), (outer - 0.07, 0)]
    lip = lathe(lip_profile, BRASS.times(0.75), SIDES, smooth=True)
    edge = lathe([(inner + 0.035, 0), (inner + 0.015, 0.012), (inner, -0.01), (inner, WELL)], OLD_BRASS, SIDES)
    skirt = lathe([(outer - 0.05, -0.6), (outer + 0.01, -0.07)], IRON, SIDES)
    crown = slab(toothed(SECTORS * 8, outer + 0.19, 0.15), 0.16, OLD_BRASS, 0, outer - 0.1, under=False).at(z=-0.22)
    middle = bezel_middle(rings)
    stud = slab([(0.045, 0), (0, 0.08), (-0.045, 0), (0, -0.08)], 0.04, BRASS, 0.025, under=False).at(y=middle, z=0.04)
    dot = lathe([(0.025, 0), (0, 0.015)], BRASS, 4)
    minutes = merged(dot.at(*polar(middle, share)) for share in (0.27, 0.385, 0.615, 0.73))
    numerals = []
    for sector, text in enumerate(NUMERALS, 1):
        # Those of the lower half are turned about, so that none is upside down from the home camera.
        turn = sector * SECTOR_DEGREES + (180 if 3 < sector < 9 else 0)
        numerals.append(_numeral(text).at(*polar(middle, sector), turn=turn, scale=1.12))
    marks = (stud.at(turn=SECTOR_DEGREES / 2) + minutes).around(SECTORS)
    detail = merged([*numerals, marks, dished(crown, 0.2).shaded(0.34)])
    return SplitMesh(merged([face, lip, _shaded_by_depth(edge), skirt]), detail)


@cache
def _hub() -> SplitMesh:
    """A brass wall round a floor that is fluted like a sunburst."""
    wall = [(HUB + 0.02, WELL), (HUB + 0.02, -0.02), (HUB - 0.02, 0.035), (HUB - 0.08, 0.035), (HUB - 0.12, -0.02)]
    lining = lathe([(HUB - 0.12, -0.02), (HUB - 0.14, -0.2)], OLD_BRASS.times(0.3), SIDES)
    flutes = np.array([raised(circle(SIDES, HUB - 0.12), np.tile((-0.16, -0.2), SIDES // 2)), [(0, 0, -0.18)] * SIDES])
    floor = loft(flutes, Material(0.012, 0.085, 0.09, polish=0.85), smooth_around=False)
    floor = occluded(floor, 1.7 - np.hypot(*floor.points[:, :2].T))
    return SplitMesh(_shaded_by_depth(lathe(wall, BRASS.times(0.85), SIDES, smooth=True)) + lining, floor)


@lru_cache(maxsize=8)
def board_of(rings: int) -> SplitMesh:
    """All of the machine that no tick changes."""
    gaps = map(gap_radius, range(1, rings + 2))
    wells = [lathe([(gap + 0.3, WELL), (gap - 0.5, WELL)], SOOT, SIDES // 2) for gap in gaps]
    symmetric, detail = zip(*map(_ring, range(1, rings + 1)), _hub(), _bezel(rings), strict=True)
    return SplitMesh(merged([*symmetric, *wells]), merged(detail))


@cache
def vent_mesh(rings: int) -> Mesh:
    """A grille to each side of the numeral at 12 o'clock. It is on the bezel, where no piece can stand."""
    housing = slab(rectangle(0.8, 0.42, 0.09), 0.1, IRON.times(1.5), 0.035, under=False).at(z=0.06)
    housing = housing + slab(rectangle(0.7, 0.32, 0.06), 0.02, RUST.times(0.3), 0.01, under=False).at(z=0.07)
    slot = _face(0.085, 0.23, BLOOM._replace(green=0.16).times(0.36))
    slot = slot.shaded(0.75 - 5.5 * slot.points[:, 1])
    grille = (housing + merged(slot.at(x=x, z=0.076) for x in np.linspace(-0.23, 0.23, 4))).at(y=bezel_middle(rings))
    return merged(grille.at(turn=side * np.degrees(GRILLE_ASIDE / bezel_middle(rings))) for side in (-1, 1))
