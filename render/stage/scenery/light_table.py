"""The plate's glass on its light table, in cells of side 1 about the origin."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from components.tables import CELLS, CLEAR, COLUMNS, DARK, ROWS
from render.gl.layers import Layer, Part, painted
from render.gl.mesh import Array, Mesh, Pose, merged
from render.stage.shapes.flat import border, polygon, soft_spot, strip, stroke
from render.stage.shapes.materials import ALARM, BRASS, IRON, OLD_BRASS, SOOT, WHITE, Material, additive, faded
from render.stage.shapes.solids import ball, block, dished, inset, lathe, loft, raised, rectangle, slab, torus

FRAME = 0.42
RULING = (0.5, 0.16, 0.12, 1)
SHEEN = ([(-3.5, -0.6), (1.2, 5), (-0.6, 5), (-3.5, 1.55)], [(-3.5, -1.5), (1.95, 5), (1.6, 5), (-3.5, -1.08)])
LAMP = Material(1, 0.075, 0.04, polish=0.4, glow=2.4)
CELL_SQUARE = polygon(rectangle(1, 1), WHITE)
SHADES = 200
"""Exposure is shown in this many steps, so that a cell far from a crystal is seldom drawn again."""
GLASS_ALONE, WITH_GAUGE, SMALL_CROSS, OVER_A_PIECE = range(4)
"""How much of a cell the emulsion's shader draws."""


def cell_spot(cell: int) -> tuple[float, float]:
    return cell % COLUMNS - (COLUMNS - 1) / 2, (ROWS - 1) / 2 - cell // COLUMNS


CELL_POSES = tuple(Pose(*cell_spot(cell)) for cell in range(CELLS))


@cache
def _frame(riveted: bool) -> Mesh:
    edge = rectangle(COLUMNS + 0.1, ROWS + 0.1, 0.04)

    def moulding(material: Material, *steps: tuple[float, float]) -> Mesh:
        return loft(np.array([raised(inset(edge, -out), z) for out, z in steps]), material, smooth_around=False)

    rim = moulding(OLD_BRASS, (FRAME, -0.7), (FRAME, 0.04), (FRAME - 0.04, 0.09), (FRAME - 0.08, 0.07))
    face = moulding(IRON.times(0.6), (FRAME - 0.08, 0.07), (0.08, 0.07))
    lip = moulding(BRASS, (0.09, 0.07), (0.06, 0.11), (0.02, 0.1), (-0.02, 0))
    screw = lathe([(0.1, 0), (0.085, 0.04), (0.04, 0.06), (0, 0.065)], BRASS, 12, smooth=True)
    screw += block(0.17, 0.024, 0.02, SOOT, 0.002).at(z=0.058)
    outline = [(0.2, 0.2), (-0.5, 0.2), (-0.36, -0.12), (-0.12, -0.12), (-0.12, -0.36), (0.2, -0.5)]
    corner = (dished(slab(outline, 0.1, BRASS.times(0.7), 0.03), 0.3) + screw.at(turn=30)).at(z=0.15)
    x, y = COLUMNS / 2 + 0.27, ROWS / 2 + 0.27
    fittings = (corner.at(x, y) + corner.at(x, -y, turn=90)).around(2)
    frame = dished(rim + face + lip, 0.15) + fittings
    if not riveted:
        return frame
    rivets = [screw.at(x, row, 0.07, 50 * row, scale=0.62) for row in range(-ROWS // 2 + 1, ROWS // 2)]
    rivets += [screw.at(column - COLUMNS / 2, y, 0.07, 70 * column, scale=0.62) for column in range(1, COLUMNS)]
    return frame + merged(rivets).around(2)


@cache
def _glass() -> Mesh:
    """Lit from below, brightest in the middle, and ruled into cells."""
    edge = rectangle(COLUMNS + 0.1, ROWS + 0.1)
    light = polygon(edge, (0.9, 0.55, 0.43, 1)) + strip(
        [_superellipse(share) for share in (1, 0.8, 0.5, 0)],
        [faded((1, 0.87, 0.72, 1), strength) for strength in (0, 0.55, 0.88, 1)],
    )
    colour = faded(RULING, 0.42)
    upright = [stroke([(x, -ROWS / 2), (x, ROWS / 2)], 0.026, colour) for x in np.arange(1, COLUMNS) - COLUMNS / 2]
    level = [stroke([(-COLUMNS / 2, y), (COLUMNS / 2, y)], 0.026, colour) for y in np.arange(1, ROWS) - ROWS / 2]
    sheen = [polygon(streak, additive(WHITE, 0.035)) for streak in SHEEN]
    return merged([light, *sheen, *upright, *level, border(edge, 0.22, faded(RULING, 0.5), faded(RULING, 0))])


def _superellipse(share: float) -> Array:
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    ring = np.stack([np.cos(angles), np.sin(angles)], -1)
    squared: Array = np.sign(ring) * np.abs(ring) ** (1 - 0.75 * share) * (COLUMNS / 2, ROWS / 2) * share
    return squared


def table_layers(within: tuple[Pose, ...] = ()) -> tuple[Layer, Layer]:
    """`within` something larger, its rivets would be too small to see."""
    return painted(_glass(), *within), Layer((Part(_frame(riveted=not within), within, (0, 0, 0.2, 0)),))


@cache
def safelight() -> tuple[Layer, ...]:
    """A red lamp in a brass cage, beside the table."""
    bulb = ball(0.62, LAMP, 20)
    bulb = bulb.shaded(0.12 + 1.6 * np.clip(bulb.points[:, 2] / 0.62, 0, 1) ** 3).stretched(y=1.35)
    rib = torus(0.68, 0.035, OLD_BRASS, 24).stretched(y=1.35)
    bands = merged(torus(0.63, 0.035, OLD_BRASS).at(y=y, pitch=90) for y in (-0.35, 0.35))
    socket = [(0, 0), (0.6, 0), (0.62, 0.2), (0.5, 0.26), (0.46, 0.55), (0.2, 0.72), (0.09, 0.78), (0.09, 9)]
    ribs = merged(rib.at(roll=angle) for angle in (0, 60, 120))
    cage = ribs + bands + lathe(socket, OLD_BRASS).at(y=0.68, pitch=90)
    pose = Pose(-5.45, 2.5, 0.6, turn=-7, scale=0.9)
    glare = soft_spot(3.6, additive(ALARM, 0.3)) + soft_spot(1.4, additive(ALARM, 0.45), core=0.2)
    return Layer((Part(bulb, (pose,)), Part(cage, (pose,), (0, 0, 0.55, 0)))), painted(glare, pose, sharpness=0)


def emulsion_parts(
    wanted: Sequence[bool], exposure: Sequence[float], within: tuple[Pose, ...] = (), mendable: bool = False
) -> list[Part]:
    """A part for each cell that shows anything. Gauges are left off a plate that is `within` something larger.

    Where spoiled cells are `mendable` their crosses are small, so that an old picture can still be seen.
    """
    detail = GLASS_ALONE if within else SMALL_CROSS if mendable else WITH_GAUGE
    return [
        Part(CELL_SQUARE, (*within, CELL_POSES[cell]), (shown, dark, CLEAR / DARK, detail))
        for cell, (dark, units) in enumerate(zip(wanted, exposure, strict=True))
        if (shown := _shown(units)) or dark
    ]


def overlay_part(cell: int, dark: bool, units: float) -> Part:
    """A cell's frame and gauge, or its cross if it is spoiled, to go over the piece that lies on it."""
    return Part(CELL_SQUARE, (CELL_POSES[cell],), (_shown(units), dark, CLEAR / DARK, OVER_A_PIECE))


def _shown(units: float) -> float:
    """Rounded, but never across the line between clear and fogged, or fogged and dark."""
    share = min(1, units * SHADES // DARK / SHADES)
    return max(share, CLEAR / DARK + 0.001) if units > CLEAR else min(share, CLEAR / DARK - 0.001)
