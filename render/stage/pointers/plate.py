"""Pieces on the plate, the one in hand, and the cells that are about to change."""

from collections.abc import Iterator
from functools import cache, lru_cache

from components.plate import Piece
from components.position import Position
from components.tables import COLUMNS, OWN_CELL_RATE, PieceKind
from render.gl.layers import Layer, Part
from render.gl.mesh import Colour, Mesh, Pose, merged
from render.stage.marks import PlateMarks
from render.stage.models.pieces import Shape, crystal_mesh, frisket_mesh, outline_of
from render.stage.scenery.table import CELL_POSES, emulsion_parts
from render.stage.shapes.inks import border, dashed, haze, patch, stroke
from render.stage.shapes.materials import ALARM, BLACK, GREEN, MINT, WHITE, thinned
from render.stage.shapes.solids import circle, inset, oblong
from systems.exposure import kernel

DEEP_GREEN = (0.02, 0.42, 0.22, 1)


def _shape_of(piece: Piece) -> Shape:
    row, column = divmod(piece.cells[0], COLUMNS)
    return tuple((cell % COLUMNS - column, cell // COLUMNS - row) for cell in piece.cells)


def _piece_part(piece: Piece, within: tuple[Pose, ...] = (), height: float = 0) -> Part:
    mesh = crystal_mesh() if piece.kind is PieceKind.CRYSTAL else frisket_mesh(_shape_of(piece))
    return Part(mesh, (*within, CELL_POSES[piece.cells[0]]._replace(z=height)))


@cache
def _radiance() -> Mesh:
    return haze(0.58, thinned(GREEN, 0.75), core=0.35)


def _inked(mesh: Mesh, cell: int, opacity: float = 1) -> Layer:
    return Layer((Part(mesh, (CELL_POSES[cell],)),), "paint", opacity=opacity)


def piece_layers(piece: Piece, aloft: float = 0, opacity: float = 1) -> Iterator[Layer]:
    """It fades as `aloft` goes to 1."""
    parts, opacity = (_piece_part(piece, height=1.5 * aloft),), opacity * (1 - aloft)
    if piece.kind is PieceKind.CRYSTAL:
        yield _inked(_radiance(), piece.cells[0], opacity)
    yield Layer(parts, "shadow", 0.4, 0.35 * opacity)
    yield Layer(parts, opacity=opacity, outline=BLACK)


@lru_cache(maxsize=2)
def miniature_layers(
    wanted: tuple[bool, ...], exposure: tuple[int, ...], pieces: tuple[Piece, ...], within: tuple[Pose, ...]
) -> list[Layer]:
    """All that lies on the glass, for a plate that is small and can't be worked."""
    parts = tuple(_piece_part(piece, within) for piece in pieces)
    glows = tuple(Part(_radiance(), part.poses) for part in parts if part.mesh is crystal_mesh())
    layers = Layer(tuple(emulsion_parts(wanted, exposure, within)), "emulsion"), Layer(glows, "paint"), Layer(parts)
    return [layer for layer in layers if layer.parts]


@cache
def _will_spoil() -> Mesh:
    edge = oblong(0.92, 0.92)
    sign = patch([(0, 0.2), (-0.2, -0.15), (0.2, -0.15)], ALARM, edging=0.025)
    mark = stroke([(0, 0.09), (0, -0.04)], 0.045, WHITE) + stroke([(0, -0.07), (0, -0.115)], 0.045, WHITE)
    frame = dashed(edge, 0.07, ALARM, pitch=0.23)
    return patch(edge, thinned(ALARM, 0.2)) + frame + (sign + mark).at(y=0.03)


@cache
def _will_darken() -> Mesh:
    tick = stroke([(-0.08, 0), (-0.02, -0.06), (0.085, 0.07)], 0.05, BLACK)
    return border(oblong(0.95, 0.95), 0.055, MINT) + (patch(circle(16, 0.14), MINT, 0.025) + tick).at(0.3, 0.08)


@cache
def _cursor(shape: Shape, ink: Colour) -> Mesh:
    edge = outline_of(shape)
    return border(inset(edge, -0.04), 0.11, BLACK) + border(inset(edge, -0.015), 0.06, ink)


@cache
def _no_room() -> Mesh:
    slash = stroke([(-0.2, -0.2), (0.2, 0.2)], 0.08, ALARM)
    return border(circle(24, 0.35), 0.14, BLACK) + border(circle(24, 0.32), 0.08, ALARM) + slash


def warning_layers(marks: PlateMarks) -> Iterator[Layer]:
    yield from (_inked(_will_darken(), cell) for cell in sorted(marks.darkens))
    yield from (_inked(_will_spoil(), cell) for cell in sorted(marks.spoils))
    if marks.hover is not None and marks.held is None:
        yield _inked(_cursor(((0, 0),), WHITE), marks.hover)


@lru_cache(maxsize=16)
def _skirt(rate: int) -> Mesh:
    """A disc whose size tells how strongly the cell would be exposed."""
    share = (rate / OWN_CELL_RATE) ** 0.42
    disc = circle(24, 0.44 * share)
    return merged(
        [
            patch(oblong(0.96, 0.96), thinned(GREEN, 0.5 * share)),
            patch(disc, thinned(MINT, 0.8)),
            border(disc, 0.03, DEEP_GREEN),
        ]
    )


def held_layers(marks: PlateMarks, position: Position) -> Iterator[Layer]:
    if (held := marks.held) is None:
        return
    first = held.cells[0]
    if held.kind is PieceKind.CRYSTAL and marks.held_fits:
        spared = position.masked | {first}
        yield from (_inked(_skirt(rate), cell) for cell, rate in kernel(first).items() if cell not in spared)
    yield from piece_layers(held, aloft=0.1, opacity=0.9 if marks.held_fits else 0.5)
    yield _inked(_cursor(_shape_of(held), WHITE if marks.held_fits else ALARM), first)
    if not marks.held_fits:
        yield _inked(_no_room(), first)
