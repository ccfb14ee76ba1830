"""The plate's stage: glass on a light table, with its minerals and friskets."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from math import floor

import numpy as np

from components.events import Ended, Event, Exposed, Jumped, Laid, Lifted
from components.level import Level
from components.plate import Piece
from components.position import Position
from components.tables import CELLS, COLUMNS, ROWS, STEP_MS
from render.gl.backdrop import Backdrop
from render.gl.layers import Layer, View, painted
from render.rect import Rect
from render.stage.animation import ending_burst
from render.stage.base import Stage
from render.stage.camera import Camera
from render.stage.marks import PlateMarks
from render.stage.overlays.plate import held_layers, piece_layers, reserve_layers, warning_layers
from render.stage.overlays.wedges import numeral_layers, ray_layers, shade_layers, wedge_outline
from render.stage.scenery.background import background_layer, shadow_layers
from render.stage.scenery.glass_marks import flaw_layer, spokes
from render.stage.scenery.light_table import FRAME, cell_spot, emulsion_parts, overlay_part, safelight, table_layers
from render.stage.scenery.rooms import Room
from render.stage.shapes.solids import raised, rectangle
from render.stage.timing import TimedEvent, eased, schedule, started
from render.stage.unit_layers import burst_layer
from systems.open_glass import WEDGE_CELLS, beam_sectors

BACKDROP = Backdrop((0.3, 0.04, 0.04, 1), (0.035, 0.01, 0.016, 1))
FLAT_BACKDROP = Backdrop((0.26, 0.04, 0.04, 1), (0.03, 0.018, 0.025, 1))
LONGEST_SMOOTH_MS = 5 * STEP_MS


@lru_cache(maxsize=4)
def _cell_rects(view: View, viewport: Rect) -> list[Rect]:
    """Each is centred on its cell, and reaches the middles of its sides."""
    spots = np.array(list(map(cell_spot, range(CELLS))))[:, None] + ((0, 0), (0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5))
    pixels = view.project(raised(spots.reshape(-1, 2), 0)).T.reshape(spots.shape) + viewport[:2]
    return [Rect.around(*each) for each in np.hstack([pixels[:, 0], np.ptp(pixels, axis=1)]).tolist()]


class PlateStage(Stage):
    def __init__(self, level: Level, flat: bool = False, room: Room | None = None) -> None:
        """A `flat` plate is seen from straight above, with nothing round its frame."""
        margin = 2 * FRAME + (0.16 if flat else 0.5)
        camera = Camera(raised(rectangle(COLUMNS + margin, ROWS + margin), 0.1), 90 if flat else 76)
        super().__init__(camera, FLAT_BACKDROP if flat else room.backdrop if room else BACKDROP)
        self.room = room
        self._wanted = level.plate.wanted if level.plate else (False,) * CELLS
        self._flat = flat
        self.open = bool(level.plate and level.plate.open)
        self.has_salt = bool(level.plate and level.plate.salts)
        self._marks = PlateMarks()
        self._last: tuple[object, list[Layer]] = None, []

    def mark(self, marks: PlateMarks) -> None:
        self._marks = marks

    def aim_at(self, picture: Container[int]) -> None:
        """Shows another target. This is quicker than a new stage, which would draw its table again."""
        self._wanted = tuple(cell in picture for cell in range(CELLS))

    def pick(self, x: float, y: float) -> int | None:
        """The cell at a pixel."""
        if (point := self._on_floor(x, y)) is None:
            return None
        column, row = floor(point[0] + COLUMNS / 2), floor(ROWS / 2 - point[1])
        return row * COLUMNS + column if 0 <= column < COLUMNS and 0 <= row < ROWS else None

    def locate(self, cell: int) -> Rect:
        """About where a cell is, in pixels."""
        return _cell_rects(self.view, self._viewport)[cell]

    def _schedule(self, events: Sequence[Event]) -> list[TimedEvent]:
        # A running clock's small steps need no easing. A longer leap is eased as a single event.
        leap = sum(event.ms for event in events if isinstance(event, Exposed))
        moves = [event for event in events if isinstance(event, Laid | Lifted | Ended | Jumped)]
        return schedule([*moves, Exposed(leap)] if leap > LONGEST_SMOOTH_MS else moves)

    def _background(self) -> tuple[Sequence[Layer], Sequence[Layer]]:
        return (), table_layers() if self._flat else (
            *(() if self._in_motion else shadow_layers(5, self.room)),
            background_layer(5, self.room, 0.15) if self.room else background_layer(4.6, safelight=0.85),
            *safelight(),
            *table_layers(),
        )

    def _foreground(self, position: Position) -> Sequence[Layer]:
        state = position, self._marks, self._wanted, self.open, self.has_salt
        if self._timeline or self._last[0] != state:
            self._last = None if self._timeline else state, list(self._layers(position))
        return self._last[1]

    def _layers(self, position: Position) -> Iterator[Layer]:
        exposure: Sequence[float] = position.exposure or (0,) * CELLS
        lift: dict[Piece, float] = dict.fromkeys(position.pieces, 0)
        bursts = []
        for event, progress in started(self._timeline, self._elapsed):
            if isinstance(event, Laid) and event.piece in lift:
                lift[event.piece] = (1 - progress) ** 2
            elif isinstance(event, Lifted) and event.piece not in position.pieces:
                lift[event.piece] = progress
            elif isinstance(event, Ended) and progress < 1:
                bursts.append(burst_layer(ending_burst(event, progress)))
            elif isinstance(event, Exposed) and self._before and self._before.exposure:
                pairs = zip(self._before.exposure, exposure, strict=True)
                exposure = [old + (new - old) * eased(progress) for old, new in pairs]
        cells = emulsion_parts(self._wanted, exposure, mendable=self.has_salt)
        yield from (Layer((part,), "emulsion", 0) for part in cells)
        yield from reserve_layers(self._wanted, exposure) if self.has_salt else ()
        yield from map(flaw_layer, sorted(position.flaws))
        shaded, held = self._shaded(position), self._marks.held
        throwing = [*position.pieces, *([held] if held and self._marks.held_fits else [])] if self.open else []
        if self.open:
            yield painted(spokes())
            yield from shade_layers(shaded)
            yield from map(wedge_outline, beam_sectors(held) if held else ())
            yield from (layer for piece in throwing for layer in ray_layers(piece))
        for piece, height in lift.items():
            yield from piece_layers(piece, height)
        covered = (cell for piece in position.pieces for cell in piece.cells)
        yield from (Layer((overlay_part(cell, self._wanted[cell], exposure[cell]),), "emulsion", 0) for cell in covered)
        yield from warning_layers(self._marks)
        yield from held_layers(self._marks, position.masked.union(*(WEDGE_CELLS[sector] for sector in shaded)))
        if self.open:
            yield from numeral_layers({sector for piece in throwing for sector in beam_sectors(piece)}, shaded)
        yield from bursts

    def _shaded(self, position: Position) -> frozenset[int]:
        if self._marks.shaded is not None:
            return self._marks.shaded
        return frozenset(each.at.sector for each in position.blight if self.open and each.at.ring == 1)
