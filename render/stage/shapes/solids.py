"""Outlines, and lit solids. Each solid is a loft: a skin over loops that run anticlockwise, from the bottom up."""

from collections.abc import Sequence
from functools import cache
from math import atan2, degrees, dist, hypot

import numpy as np

from render.gl.mesh import ALPHA, COLOUR, FINISH, NORMAL, POINT, Array, Mesh, merged
from render.stage.shapes.materials import Material

Outline = Sequence[tuple[float, float]] | Array
Point = tuple[float, float, float]


def unit(vectors: Array) -> Array:
    scaled: Array = vectors / (np.sqrt((vectors * vectors).sum(-1, keepdims=True)) + 1e-12)
    return scaled


def circle(sides: int, radius: float = 1) -> Array:
    angles = (np.arange(sides) + 0.5) * (2 * np.pi / sides)
    return np.stack([np.cos(angles) * radius, np.sin(angles) * radius], -1)


def arc(radius: Array | float, degrees_round: Array) -> Array:
    """Points at these bearings, clockwise from 12 o'clock."""
    angles = np.radians(degrees_round)
    return np.stack([np.sin(angles) * radius, np.cos(angles) * radius], -1)


def rectangle(width: float, length: float, corner: float = 0) -> Array:
    """A rectangle about the origin, with its corners cut off."""
    x, y = width / 2, length / 2
    half = [(x, corner - y), (x, y - corner), (x - corner, y), (corner - x, y)] if corner else [(x, -y), (x, y)]
    return np.concatenate([half, np.negative(half)])


def toothed(teeth: int, radius: float, depth: float, ratchet: bool = False) -> Array:
    """The outline of a wheel whose teeth reach `radius`."""
    steps, drops = ((0, 0.78, 0.86), (1, 0, 0)) if ratchet else ((0, 0.16, 0.44, 0.6), (1, 0, 0, 1))
    bearings = -(np.arange(teeth)[:, None] + steps).ravel() * 360 / teeth
    return arc(radius - depth * np.tile(drops, teeth), bearings)


def inset(outline: Array, by: float) -> Array:
    """An anticlockwise outline moved inward, with mitred corners."""
    edges = unit(np.roll(outline, -1, 0) - outline)
    inward = edges[:, ::-1] * (-1, 1)
    before = np.roll(inward, 1, 0)
    moved: Array = outline + by * (inward + before) / np.maximum(1 + (inward * before).sum(-1, keepdims=True), 0.4)
    return moved


def raised(outline: Array, height: Array | float) -> Array:
    return np.column_stack([outline, np.broadcast_to(height, len(outline))])


@cache
def grid_triangles(rows: int, columns: int, row_step: int = 1, column_step: int = 1, closed: bool = True) -> Array:
    """Two triangles for each quad of a grid of vertices. A step of 2 leaves out every other row or column of quads."""
    row = np.arange(0, rows - 1, row_step)[:, None] * columns
    column = np.arange(0, columns - (not closed), column_step)
    here, onward = row + column, row + (column + 1) % columns
    return np.stack([here, onward, onward + columns, here, onward + columns, here + columns], -1).reshape(-1, 3)


def loft(loops: Array, material: Material, smooth_around: bool = True, along: bool = False) -> Mesh:
    """`smooth_around` and `along` say whether the skin is smooth round each loop, and from one loop to the next."""
    if along:
        rise, girth = np.gradient(loops, axis=0), loops
    else:
        rise = np.repeat(np.diff(loops, axis=0), 2, 0)
        girth = np.repeat(loops[1:] + loops[:-1], 2, 0)
        loops = np.repeat(loops, 2, 0)[1:-1]
    onward = np.arange(1, loops.shape[1] + 1) % loops.shape[1]
    if smooth_around:
        run = girth[:, onward] - girth[:, onward - 2]
    else:
        run, rise = np.repeat(girth[:, onward] - girth, 2, 1), np.repeat(rise[:, onward] + rise, 2, 1)
        loops = np.stack([loops, loops[:, onward]], 2).reshape(len(loops), -1, 3)
    triangles = grid_triangles(len(loops), loops.shape[1], 1 if along else 2, 1 if smooth_around else 2)
    return Mesh(_vertices(loops, run, rise, material), triangles)


def faceted(corners: Array, material: Material) -> Mesh:
    """Flat triangles, each given by three corners that run anticlockwise."""
    vertices = _vertices(corners, corners[:, 1:2] - corners[:, :1], corners[:, 2:] - corners[:, :1], material)
    return Mesh(vertices, np.arange(len(vertices)).reshape(-1, 3))


def _vertices(points: Array, run: Array, rise: Array, material: Material) -> Array:
    """`run` and `rise` lie in the surface at each point."""
    vertices = np.empty((*points.shape[:2], FINISH.stop), np.float32)
    crossed = run[..., (1, 2, 0)] * rise[..., (2, 0, 1)] - run[..., (2, 0, 1)] * rise[..., (1, 2, 0)]
    crossed[..., 2] += 1e-11
    vertices[..., POINT], vertices[..., NORMAL] = points, unit(crossed)
    vertices[..., COLOUR], vertices[..., FINISH] = (*material[:3], 1), material[3:]
    return vertices.reshape(-1, FINISH.stop)


def lathe(profile: Outline, material: Material, sides: int = 16, smooth: bool = False, flat: bool = False) -> Mesh:
    """Turns (radius, height) pairs about the z axis. They run outward along the bottom, up, and inward over the top."""
    radii, heights = np.array(profile, float).T
    loops = np.empty((len(radii), sides, 3))
    loops[..., :2] = np.maximum(radii, 1e-4)[:, None, None] * circle(sides)
    loops[..., 2] = heights[:, None]
    return loft(loops, material, not flat, smooth)


def ball(radius: float, material: Material, sides: int = 12) -> Mesh:
    return lathe(arc(radius, np.linspace(180, 0, sides // 2 + 2)), material, sides, smooth=True)


def torus(radius: float, thickness: float, material: Material, sides: int = 16) -> Mesh:
    return lathe(np.add(arc(thickness, np.linspace(240, -120, 7)), (radius, 0)), material, sides, smooth=True)


def cylinder(radius: float, height: float, material: Material, sides: int = 16) -> Mesh:
    """A bevelled cylinder, centred on the origin."""
    bevel = 0.02
    top, lip = height / 2, radius - bevel
    profile = [(0, -top), (lip, -top), (radius, bevel - top), (radius, top - bevel), (lip, top), (0, top)]
    return lathe(profile, material, sides)


def rod(start: Point, end: Point, radius: float, material: Material, tip: float | None = None, sides: int = 8) -> Mesh:
    """An open tube from one point to another, which may taper to the radius `tip`."""
    x, y, z = (to - at for at, to in zip(start, end, strict=True))
    tube = lathe([(radius, 0), (radius if tip is None else tip, dist(start, end))], material, sides)
    return tube.at(*start, turn=degrees(atan2(x, y)), pitch=degrees(atan2(hypot(x, y), z)))


def slab(
    outline: Outline, height: float, material: Material, bevel: float = 0.02, bore: float = 0, under: bool = True
) -> Mesh:
    """A plate with its top at height 0. All of its outline must be visible from the origin.

    `bore` is the radius of a hole through it. With no `under`, it has no underside, and its hole no wall.
    """
    edge = np.array(outline, float)
    lip, hole = inset(edge, bevel), unit(edge) * (bore + 1e-4)
    bottom = [(hole, -height), (lip, -height), (edge, bevel - height)] if under else [(edge, -height)]
    top = [(edge, -bevel), (lip, 0), (hole, 0)] if bevel else [(edge, 0), (hole, 0)]
    levels = [*bottom, *top, *([(hole, -height)] if bore and under else [])]
    return loft(np.array([raised(loop, z) for loop, z in levels]), material, smooth_around=False)


def block(width: float, length: float, height: float, material: Material, bevel: float = 0.02) -> Mesh:
    """A box, bevelled all round and centred on the origin."""
    return slab(rectangle(width, length, bevel), height, material, bevel).at(z=height / 2)


def wheel(
    teeth: int, radius: float, material: Material, spokes: int = 5, ratchet: bool = False, bevelled: bool = True
) -> Mesh:
    """A clock wheel with its top at height 0: a toothed rim, spokes and a boss."""
    depth = min(radius * (6 if ratchet else 3.2) / teeth, radius * 0.24)
    thick, bore = radius * 0.07, radius * 0.87 - depth
    rim = slab(toothed(teeth, radius, depth, ratchet), thick, material, depth * 0.12 * bevelled, bore, under=False)
    inner = bore - thick * 0.2
    lining = lathe([(bore + thick * 0.3, 0.002), (inner, -thick * 0.3), (inner, -thick)], material, 32)
    spoke = slab(rectangle(radius * 0.11, bore), thick, material._replace(grain=0), radius * 0.022, under=False)
    boss = [(0.22, -0.07), (0.22, 0.01), (0.19, 0.04), (0.11, 0.04), (0.09, 0.08), (0, 0.1)]
    spoked = spoke.at(y=bore * 0.52, z=-thick * 0.35).around(spokes)
    return merged([rim, lining, spoked, lathe(np.multiply(boss, radius), material)])


def dished(mesh: Mesh, by: float) -> Mesh:
    """Tilts normals away from the z axis, so that a flat face shows the sweep of light that turned metal does."""
    return mesh.replaced(NORMAL, mesh.normals + raised(by * unit(mesh.points[:, :2]), 0))


def pillowed(mesh: Mesh, by: float) -> Mesh:
    """Bends normals away from the origin, so that a highlight slides across each flat face."""
    return mesh.replaced(NORMAL, mesh.normals + by * unit(mesh.points))


def occluded(mesh: Mesh, light: Array) -> Mesh:
    """Lets only this share of the room's light reach each vertex. What glows is left as bright."""
    return mesh.replaced(ALPHA, mesh.vertices[:, ALPHA] * np.clip(light, 0, 1))
