"""Flat, unlit shapes at height 0. Of two that are merged, the later covers the earlier."""

from itertools import pairwise

import numpy as np

from render.gl.mesh import COLOUR, FINISH, Array, Colour, Mesh, merged
from render.stage.shapes.materials import BLACK, faded
from render.stage.shapes.solids import Outline, circle, grid_triangles, inset, unit

EDGE_COLOUR = faded(BLACK, 0.85)


def strip(rows: list[Array], colours: list[Colour], closed: bool = True) -> Mesh:
    """A strip that shades from each row of points to the next."""
    vertices = np.zeros((len(rows), len(rows[0]), FINISH.stop), np.float32)
    vertices[..., :2] = rows
    vertices[..., COLOUR] = np.array(colours)[:, None]
    return Mesh(vertices.reshape(-1, FINISH.stop), grid_triangles(len(rows), len(rows[0]), closed=closed))


def polygon(outline: Outline, colour: Colour, edging: float = 0, middle: tuple[float, float] | None = None) -> Mesh:
    """Fills an anticlockwise outline, all of which must be visible from its middle. `edging` is a dark rim's width."""
    edge = np.array(outline, float)
    filled = strip([edge, np.broadcast_to(middle or edge.mean(0), edge.shape)], [colour, colour])
    return polygon(inset(edge, -edging), EDGE_COLOUR, middle=middle) + filled if edging else filled


def border(outline: Array, width: float, colour: Colour, inner: Colour | None = None) -> Mesh:
    """A line just inside an anticlockwise outline, which may fade to another colour."""
    return strip([outline, inset(outline, width)], [colour, inner or colour])


def soft_spot(radius: float, colour: Colour, core: float = 0) -> Mesh:
    """A soft round spot, at full strength out to the share `core` of its radius."""
    corners = circle(8, 1 / np.cos(np.pi / 8))
    vertices = strip([corners * radius], [colour]).vertices
    vertices[:, FINISH] = np.column_stack([corners, np.full(len(corners), core)]) / (1 - core)
    return Mesh(vertices, np.array([(0, 2, 4), (0, 4, 6), (0, 1, 2), (2, 3, 4), (4, 5, 6), (6, 7, 0)]))


def stroke(points: Outline, width: float, colour: Colour) -> Mesh:
    line = np.array(points, float)
    edges = unit(np.diff(line, axis=0))
    before, after = np.vstack([edges[:1], edges]), np.vstack([edges, edges[-1:]])
    mitre = (before + after) / np.maximum(1 + (before * after).sum(-1, keepdims=True), 0.5)
    side = mitre[:, ::-1] * (-width / 2, width / 2)
    return strip([line + side, line - side], [colour, colour], closed=False)


def length_of(points: Array) -> float:
    return float(_distances(points)[-1])


def segment(points: Array, start: float, end: float) -> Array:
    """The part of a line between two distances along it."""
    distances = _distances(points)
    wanted = np.concatenate([[start], distances[(distances > start + 0.01) & (distances < end - 0.01)], [end]])
    return points_along(points, wanted)


def points_along(points: Array, wanted: Array) -> Array:
    """The points of a line at these distances along it."""
    distances = _distances(points)
    return np.stack([np.interp(wanted, distances, axis) for axis in points.T], -1)


def dashed(outline: Array, width: float, colour: Colour, pitch: float) -> Mesh:
    """A broken line right round an outline."""
    loop = np.vstack([outline, outline[:1]])
    marks = np.linspace(0, length_of(loop), round(length_of(loop) / pitch) + 1)
    return merged(stroke(segment(loop, a + pitch * 0.18, b - pitch * 0.18), width, colour) for a, b in pairwise(marks))


def arrow(points: Array, width: float, colour: Colour) -> tuple[Mesh, Mesh]:
    """A shaft with a dark edge, and a head that ends at the last point."""
    length = length_of(points)
    head = min(width * 3.8, length * 0.8)
    shaft = segment(points, 0, length - head * 0.8)
    neck, tip = segment(points, length - head, length)[[0, -1]]
    side = unit(tip - neck)[::-1] * (-width * 1.6, width * 1.6)
    point = np.array([tip, neck + side, neck + (tip - neck) * 0.2, neck - side])
    join = stroke(segment(points, max(0, length - head - 0.05), length - head * 0.7), width, colour)
    barb = polygon(point, colour, 0.03, middle=tuple((tip + neck) / 2))
    return stroke(shaft, width + 0.06, EDGE_COLOUR) + stroke(shaft, width, colour), barb + join


def rounded(points: Array) -> Array:
    """A line with its corners cut off twice over, and its ends where they were."""
    for _ in range(2):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1)
        points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return points


def _distances(points: Array) -> Array:
    return np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
