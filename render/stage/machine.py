"""The machine's stage: its rings, the units on them, and what the next tick will do."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist

import numpy as np

from components.level import Level
from components.machine import Place
from components.position import Position
from components.tables import SECTORS
from render.gl.layers import Layer, Part
from render.gl.mesh import Pose
from render.stage.base import Stage
from render.stage.camera import Camera
from render.stage.cast import SCALE, burst_layer, glimpses, staged
from render.stage.cues import begun
from render.stage.dial import PITCH, SECTOR_DEGREES, place_at, polar, radius_of, rim_radius, spot
from render.stage.figures import Instant, instant_of
from render.stage.marks import MachineMarks
from render.stage.models.trunk import HEIGHT
from render.stage.pointers.choices import choice_layers
from render.stage.pointers.forecast import Signs, forecast_signs
from render.stage.pointers.plate import miniature_layers
from render.stage.scenery.clockwork import escapement_layer, frame_layers, gate_layer
from render.stage.scenery.gloom import gloom
from render.stage.scenery.rings import board_of, ring_mesh, well_mesh
from render.stage.scenery.table import table_layers
from render.stage.shapes.solids import circle, raised

HOME_ELEVATION = 57
NIGHT = (0.1, 0.155, 0.235, 1), (0.012, 0.014, 0.025, 1)
HUB_PLATE = (Pose(scale=0.17),)
BULLSEYE = 0.2
"""The radius of the middle of a cell that can be clicked from behind a tall body."""


class MachineStage(Stage):
    def __init__(self, level: Level) -> None:
        assert level.machine, "a machine's stage needs a level with a machine"
        self._machine, self._wanted = level.machine, level.plate.wanted if level.plate else ()
        self._rings = rings = len(level.machine.rings)
        rim = raised(circle(360, rim_radius(rings) + 0.1), -0.05)
        heads = raised(circle(360, radius_of(rings)), HEIGHT * SCALE)
        super().__init__(Camera(np.vstack([rim, heads]), HOME_ELEVATION), NIGHT)
        self._marks = MachineMarks()
        self._signs = lru_cache(maxsize=1)(forecast_signs)

    @property
    def cell_pixels(self) -> float:
        """About how wide a cell is on screen."""
        rightward = self.camera.aim.bearing / SECTOR_DEGREES + SECTORS / 4
        return dist(self._pixel(0, 0), self._pixel(*polar(PITCH, rightward)))

    def mark(self, marks: MachineMarks) -> None:
        self._marks = marks

    def locate(self, place: tuple[float, float], height: float = 0) -> tuple[float, float]:
        """The pixel of a cell's middle, at a height where 1 is the top of an automaton."""
        return self._pixel(*spot(*place), height * HEIGHT * SCALE)

    def pick(self, x: float, y: float) -> Place | None:
        """The cell at a pixel: that of the nearest body there, or else of the floor. Motion makes no difference."""
        point = self._on_floor(x, y)
        floor = place_at(*point, self._rings) if point else None
        if point is None or self._position is None:
            return floor
        on_offer = self._position.unit_at(floor) or floor in self._marks.steps
        if floor and on_offer and dist(point, spot(*floor)) < BULLSEYE:
            return floor
        aim, pixel, near = self.camera.aim, (x - self._viewport.x, y - self._viewport.y), 2 * self.cell_pixels
        figures = instant_of(self._position).figures
        for unit in sorted(self._position.units, key=lambda unit: aim.seen(*spot(*unit.at))[1]):
            if unit.at.ring and dist((x, y), self.locate(unit.at, 0.5)) < near:
                body = staged(figures[unit.id], aim).body
                if any(self.view.covers(part, *pixel, slack=near / 40) for part in body.parts):
                    return unit.at
        return floor

    def instant(self) -> Instant:
        """Where everything stands in this frame, which is the position last shown once motion has ended."""
        position = self._before if self._cues else self._position
        return instant_of(position, begun(self._cues, self._elapsed)) if position else Instant(0, {})

    def _scenery(self) -> tuple[Sequence[Layer], Sequence[Layer]]:
        turned, cut = map(Part, board_of(self._rings))
        works, table = gloom(rim_radius(self._rings)), table_layers(HUB_PLATE) if self._wanted else ()
        if self.camera.moving:
            # With no sprites they share one depth, and what is drawn last is not lit where it is hidden.
            return [Layer((turned,))], [Layer((cut,)), works, *table]
        return (), [works, Layer((turned, cut)), *table]

    def _cast(self, position: Position) -> Sequence[Layer]:
        aim, marks, instant = self.camera.aim, self._marks, self.instant()
        chosen, signs = [], Signs([], [])
        if not self._cues:
            chosen = list(choice_layers(marks, position))
            signs = self._signs(self._machine, marks.forecast, position, aim) if marks.forecast else signs
        figures = [staged(each, aim, self._idle_time, each.id == marks.selected) for each in instant.figures.values()]
        gate_at, gate = gate_layer(self._machine, instant.tick, instant.ticking)
        standing = [(gate_at, [gate]), *((figure.at, [figure.body, *figure.glow]) for figure in figures)]
        standing.sort(key=lambda each: aim.seen(*each[0])[1], reverse=True)
        floor = [
            *self._floor(position, instant),
            *(each.ground for each in figures),
            *(each.shadow for each in figures),
        ]
        return [
            *self._drafted([*floor, *chosen, *signs.under]),
            *(layer for _, layers in standing for layer in layers),
            *glimpses(figures, aim),
            *signs.over,
            *(layer for figure in figures for layer in figure.pips),
            *map(burst_layer, instant.bursts),
        ]

    def _floor(self, position: Position, instant: Instant) -> list[Layer]:
        layers = [
            Layer((Part(ring_mesh(ring), (Pose(turn=by * SECTOR_DEGREES),)), Part(well_mesh(ring))), sharpness=0)
            for ring, by in instant.turning.items()
        ]
        beats = self._idle_time + instant.tick + instant.ticking
        if self._wanted:
            layers += [escapement_layer(Pose(x=x, z=-0.04, scale=0.3), beats) for x in (-0.97, 0.97)]
            layers += miniature_layers(self._wanted, position.exposure, position.pieces, HUB_PLATE)
        else:
            layers.append(escapement_layer(Pose(z=-0.04), beats))
        return [*layers, *frame_layers(self._machine, instant.tick, instant.ticking)]
