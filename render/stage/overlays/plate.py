"""The layers over the plate's glass: its pieces, the piece in hand, and the cells that are about to change."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from components.plate import Piece
from components.tables import COLUMNS, DARK, MINERALS, OWN_CELL_RATE, SHINING
from render.gl.layers import Layer, Part, painted
from render.gl.mesh import Colour, Mesh, Pose
from render.stage.marks import PlateMarks
from render.stage.models.pieces import Shape, outline_of, piece_mesh
from render.stage.scenery.light_table import CELL_POSES, emulsion_parts
from render.stage.shapes.flat import border, dashed, polygon, soft_spot, stroke
from render.stage.shapes.materials import ALARM, BLACK, GREEN, MINT, WHITE, faded
from render.stage.shapes.solids import circle, inset, rectangle
from systems.exposure import light_of

DEEP_GREEN = (0.02, 0.42, 0.22, 1)
RESERVE_STEPS = 24
CRYSTAL_GLOW = soft_spot(0.58, faded(GREEN, 0.75), core=0.35)


def _shape_of(piece: Piece) -> Shape:
    row, column = divmod(piece.cells[0], COLUMNS)
    return tuple((cell % COLUMNS - column, cell // COLUMNS - row) for cell in piece.cells)


def _piece_part(piece: Piece, within: tuple[Pose, ...] = (), height: float = 0) -> Part:
    return Part(piece_mesh(piece.kind, _shape_of(piece)), (*within, CELL_POSES[piece.cells[0]]._replace(z=height)))


def piece_layers(piece: Piece, lift: float = 0, opacity: float = 1) -> Iterator[Layer]:
    """It fades as `lift` goes to 1."""
    parts, opacity = (_piece_part(piece, height=1.5 * lift),), opacity * (1 - lift)
    if piece.kind in SHINING:
        yield from (painted(CRYSTAL_GLOW, CELL_POSES[cell], opacity=opacity) for cell in piece.cells)
    yield Layer(parts, "shadow", 0.4, 0.35 * opacity)
    yield Layer(parts, opacity=opacity, outline=BLACK)


@lru_cache(maxsize=2)
def miniature_layers(
    wanted: tuple[bool, ...], exposure: tuple[int, ...], pieces: tuple[Piece, ...], within: tuple[Pose, ...]
) -> list[Layer]:
    """All that lies on the glass, for the small plate in the machine's hub."""
    parts = tuple(_piece_part(piece, within) for piece in pieces)
    lit = (cell for piece in pieces if piece.kind in SHINING for cell in piece.cells)
    glows = tuple(Part(CRYSTAL_GLOW, (*within, CELL_POSES[cell])) for cell in lit)
    layers = Layer(tuple(emulsion_parts(wanted, exposure, within)), "emulsion"), Layer(glows, "paint"), Layer(parts)
    return [layer for layer in layers if layer.parts]


@cache
def _will_spoil() -> Mesh:
    edge = rectangle(0.92, 0.92)
    sign = polygon([(0, 0.2), (-0.2, -0.15), (0.2, -0.15)], ALARM, edging=0.025)
    mark = stroke([(0, 0.09), (0, -0.04)], 0.045, WHITE) + stroke([(0, -0.07), (0, -0.115)], 0.045, WHITE)
    frame = dashed(edge, 0.07, ALARM, pitch=0.23)
    return polygon(edge, faded(ALARM, 0.2)) + frame + (sign + mark).at(y=0.03)


@cache
def _will_darken() -> Mesh:
    tick = stroke([(-0.08, 0), (-0.02, -0.06), (0.085, 0.07)], 0.05, BLACK)
    return border(rectangle(0.95, 0.95), 0.055, MINT) + (polygon(circle(16, 0.14), MINT, 0.025) + tick).at(0.3, 0.08)


@cache
def _cursor(shape: Shape, colour: Colour) -> Mesh:
    edge = outline_of(shape)
    return border(inset(edge, -0.04), 0.11, BLACK) + border(inset(edge, -0.015), 0.06, colour)


@cache
def _no_room() -> Mesh:
    slash = stroke([(-0.2, -0.2), (0.2, 0.2)], 0.08, ALARM)
    return border(circle(24, 0.35), 0.14, BLACK) + border(circle(24, 0.32), 0.08, ALARM) + slash


def warning_layers(marks: PlateMarks) -> Iterator[Layer]:
    yield from (painted(_will_darken(), CELL_POSES[cell]) for cell in sorted(marks.darkens))
    yield from (painted(_will_spoil(), CELL_POSES[cell]) for cell in sorted(marks.spoils))
    if marks.hover is not None and marks.held is None:
        yield painted(_cursor(((0, 0),), WHITE), CELL_POSES[marks.hover])


@lru_cache(maxsize=16)
def _skirt(rate: int) -> Mesh:
    """A disc whose size tells how strongly the cell would be exposed, or a white one with a minus, bleached."""
    share = (abs(rate) / OWN_CELL_RATE) ** 0.42
    disc = circle(24, 0.44 * share)
    tint = polygon(rectangle(0.96, 0.96), faded(GREEN if rate > 0 else WHITE, 0.5 * share))
    if rate > 0:
        return tint + polygon(disc, faded(MINT, 0.8)) + border(disc, 0.03, DEEP_GREEN)
    return tint + polygon(disc, WHITE, 0.025) + stroke([(-0.26 * share, 0), (0.26 * share, 0)], 0.12 * share, BLACK)


def reserve_layers(wanted: Sequence[bool], exposure: Sequence[float]) -> Iterator[Layer]:
    """On each cell that is rightly dark, a bar for the share of its exposure that salt could take and leave it so."""
    for cell, units in enumerate(exposure):
        if wanted[cell] and units >= DARK:
            yield painted(_reserve(round(RESERVE_STEPS * (1 - DARK / units))), CELL_POSES[cell])


@cache
def _reserve(steps: int) -> Mesh:
    line = [(-0.33, 0.32), (0.33, 0.32)]
    return stroke(line, 0.03, faded(WHITE, 0.18)) + stroke(
        [line[0], (0.64 * steps / RESERVE_STEPS - 0.31, 0.32)], 0.06, faded(WHITE, 0.6)
    )


def held_layers(marks: PlateMarks, masked: frozenset[int]) -> Iterator[Layer]:
    if (held := marks.held) is None:
        return
    first = held.cells[0]
    if held.kind in MINERALS and marks.held_fits:
        reached = ((cell, rate) for cell, rate in light_of(held).items() if cell not in {*masked, *held.cells})
        yield from (painted(_skirt(rate), CELL_POSES[cell]) for cell, rate in reached)
    yield from piece_layers(held, lift=0.1, opacity=0.9 if marks.held_fits else 0.5)
    yield painted(_cursor(_shape_of(held), WHITE if marks.held_fits else ALARM), CELL_POSES[first])
    if not marks.held_fits:
        yield painted(_no_room(), CELL_POSES[first])
