"""The machine's stage: its rings, the units on them, and what the next tick will do."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist

import numpy as np

from components.level import Level
from components.machine import Place
from components.position import Position
from components.tables import SECTORS
from render.gl.layers import Layer, Part, uncached
from render.gl.mesh import Pose
from render.stage.animation import MachineFrame, frame_of
from render.stage.base import Stage
from render.stage.camera import Camera
from render.stage.dial import PITCH, SECTOR_DEGREES, place_at, polar, radius_of, rim_radius, spot
from render.stage.marks import MachineMarks
from render.stage.models.automata import HEIGHT
from render.stage.overlays.choices import choice_layers
from render.stage.overlays.forecast import forecast_layers
from render.stage.overlays.plate import miniature_layers
from render.stage.scenery.background import background_layer
from render.stage.scenery.light_table import table_layers
from render.stage.scenery.moving_parts import escapement_layer, gate_layer, vent_and_bridge_layers
from render.stage.scenery.rings import board_of, ring_mesh, well_mesh
from render.stage.shapes.solids import circle, raised
from render.stage.timing import started
from render.stage.unit_layers import SCALE, burst_layer, see_through_layers, unit_layers

HOME_ELEVATION = 57
BACKDROP = (0.1, 0.155, 0.235, 1), (0.012, 0.014, 0.025, 1)
HUB_PLATE = (Pose(scale=0.17),)
CELL_MIDDLE_RADIUS = 0.2
"""The radius of the middle of a cell that can be clicked from behind a tall body."""


class MachineStage(Stage):
    def __init__(self, level: Level) -> None:
        assert level.machine, "a machine's stage needs a level with a machine"
        self._machine, self._wanted = level.machine, level.plate.wanted if level.plate else ()
        self._rings = rings = len(level.machine.rings)
        rim = raised(circle(360, rim_radius(rings) + 0.1), -0.05)
        heads = raised(circle(360, radius_of(rings)), HEIGHT * SCALE)
        super().__init__(Camera(np.vstack([rim, heads]), HOME_ELEVATION), BACKDROP)
        self._marks = MachineMarks()
        self._forecast_layers = lru_cache(maxsize=1)(forecast_layers)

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
        if floor and on_offer and dist(point, spot(*floor)) < CELL_MIDDLE_RADIUS:
            return floor
        aim, pixel, near = self.camera.aim, (x - self._viewport.x, y - self._viewport.y), 2 * self.cell_pixels
        animated = frame_of(self._position).units
        for unit in sorted(self._position.units, key=lambda unit: aim.seen(*spot(*unit.at))[1]):
            if unit.at.ring and dist((x, y), self.locate(unit.at, 0.5)) < near:
                body = unit_layers(animated[unit.id], aim).body
                if any(self.view.covers(part, *pixel, slack=near / 40) for part in body.parts):
                    return unit.at
        return floor

    def animation_frame(self) -> MachineFrame:
        """Where everything stands in this frame, which is the position last shown once motion has ended."""
        position = self._before if self._timeline else self._position
        return frame_of(position, started(self._timeline, self._elapsed)) if position else MachineFrame(0, {})

    def _background(self) -> tuple[Sequence[Layer], Sequence[Layer]]:
        symmetric, detail = map(Part, board_of(self._rings))
        wheels, table = background_layer(rim_radius(self._rings)), table_layers(HUB_PLATE) if self._wanted else ()
        if self.camera.moving:
            # With no sprites they share one depth, and what is drawn last is not lit where it is hidden.
            return [Layer((symmetric,))], [Layer((detail,)), wheels, *table]
        return (), [wheels, Layer((symmetric, detail)), *table]

    def _foreground(self, position: Position) -> Sequence[Layer]:
        aim, marks, frame = self.camera.aim, self._marks, self.animation_frame()
        units = [unit_layers(each, aim, self._idle_time, each.id == marks.selected) for each in frame.units.values()]
        floor = [*self._floor(position, frame), *(unit.ground for unit in units), *(unit.shadow for unit in units)]
        over: Sequence[Layer] = ()
        if not self._timeline:
            floor += choice_layers(marks, position)
            if marks.forecast:
                under, over = self._forecast_layers(self._machine, marks.forecast, position, aim)
                floor += under
        gate_at, gate = gate_layer(self._machine, frame.tick, frame.tick_progress)
        standing = [(gate_at, [gate]), *((unit.at, [unit.body, *unit.glow]) for unit in units)]
        standing.sort(key=lambda each: aim.seen(*each[0])[1], reverse=True)
        return [
            *(uncached(floor) if self.camera.moving else floor),
            *(layer for _, layers in standing for layer in layers),
            *see_through_layers(units, aim),
            *over,
            *(layer for unit in units for layer in unit.pips),
            *map(burst_layer, frame.bursts),
        ]

    def _floor(self, position: Position, frame: MachineFrame) -> list[Layer]:
        layers = [
            Layer((Part(ring_mesh(ring), (Pose(turn=by * SECTOR_DEGREES),)), Part(well_mesh(ring))), sharpness=0)
            for ring, by in frame.turning.items()
        ]
        beats = self._idle_time + frame.tick + frame.tick_progress
        if self._wanted:
            layers += [escapement_layer(Pose(x=x, z=-0.04, scale=0.3), beats) for x in (-0.97, 0.97)]
            layers += miniature_layers(self._wanted, position.exposure, position.pieces, HUB_PLATE)
        else:
            layers.append(escapement_layer(Pose(z=-0.04), beats))
        return [*layers, *vent_and_bridge_layers(self._machine, frame.tick, frame.tick_progress)]
