"""The machine's stage: its rings, the units on them, and what the next tick will do."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, dist, radians, sin

import numpy as np

from components.level import Level
from components.machine import Place
from components.position import Position
from components.tables import AUTOMATA, PieceKind
from render.gl.layers import Layer, Part
from render.gl.mesh import Pose
from render.stage.base import Stage
from render.stage.camera import Camera
from render.stage.cast import SCALE, burst_layer, staged
from render.stage.cues import begun
from render.stage.dial import PITCH, SECTOR_DEGREES, place_at, radius_of, rim_radius, spot
from render.stage.figures import Instant, instant_of
from render.stage.marks import MachineMarks
from render.stage.models.automata import HEIGHT
from render.stage.models.blight import bloom_height
from render.stage.pointers.choices import choice_layers
from render.stage.pointers.forecast import Signs, forecast_signs
from render.stage.pointers.plate import piece_part, radiance
from render.stage.scenery.clockwork import bridge_layers, escapement_layer, gate_layer, vent_layers
from render.stage.scenery.gloom import gloom
from render.stage.scenery.rings import board_mesh, ring_mesh, well_mesh
from render.stage.scenery.table import emulsion_parts, frame_mesh, glass_mesh
from render.stage.shapes.solids import circle, raised

HOME_ELEVATION = 52
NIGHT = (0.075, 0.11, 0.165, 1), (0.012, 0.014, 0.025, 1)
HUB_PLATE = (Pose(scale=0.17),)
BODY_RADIUS = 0.36


class MachineStage(Stage):
    def __init__(self, level: Level) -> None:
        assert level.machine, "a machine's stage needs a level with a machine"
        self._machine, self._wanted = level.machine, level.plate.wanted if level.plate else ()
        self._rings = rings = len(level.machine.rings)
        rim = raised(circle(72, rim_radius(rings) + 0.1), -0.05)
        heads = raised(circle(72, radius_of(rings)), HEIGHT * SCALE + 0.1)
        super().__init__(Camera(np.vstack([rim, heads]), HOME_ELEVATION), NIGHT)
        self._marks = MachineMarks()
        self._signs = lru_cache(maxsize=1)(self._signs_for)
        self._bridges = lru_cache(maxsize=1)(self._bridges_at)
        self._hub_plate = lru_cache(maxsize=1)(self._plate_layers)

    @property
    def cell_pixels(self) -> float:
        """About how wide a cell is on screen."""
        bearing = radians(self.camera.aim.bearing)
        return dist(self._pixel(0, 0), self._pixel(PITCH * cos(bearing), -PITCH * sin(bearing)))

    def mark(self, marks: MachineMarks) -> None:
        self._marks = marks

    def locate(self, place: tuple[int, int], height: float = 0) -> tuple[float, float]:
        """The pixel of a cell's middle, at a height where 1 is the top of an automaton."""
        return self._pixel(*spot(*place), height * HEIGHT * SCALE)

    def pick(self, x: float, y: float) -> Place | None:
        """The cell at a pixel: that of the nearest body there, or else of the floor."""
        if (point := self._on_floor(x, y)) is None:
            return None
        floor = place_at(*point, self._rings)
        units = self._position.units if self._position else ()
        # The middle of a cell that is on offer, or that holds a unit, can be clicked even from behind a tall body.
        offered = floor in self._marks.steps | self._marks.targets or any(unit.at == floor for unit in units)
        if floor and offered and dist(point, spot(*floor)) < 0.22:
            return floor
        reach = BODY_RADIUS * SCALE * self.cell_pixels / PITCH
        for unit in sorted(units, key=lambda unit: self._distance(spot(*unit.at))):
            height = 1 if unit.kind in AUTOMATA else bloom_height(unit.kind, getattr(unit, "crust", 0)) / HEIGHT
            foot, head = np.array(self.locate(unit.at)), np.array(self.locate(unit.at, height * 0.92))
            share = np.clip(((x, y) - foot) @ (head - foot) / max(1e-6, (head - foot) @ (head - foot)), 0, 1)
            if unit.at.ring and dist((x, y), foot + share * (head - foot)) < reach:
                return unit.at
        return floor

    def instant(self) -> Instant:
        """Where everything stands in this frame, which is the position last shown once motion has ended."""
        position = self._before if self._cues else self._position
        return instant_of(position, begun(self._cues, self._elapsed)) if position else Instant(0, {})

    def _distance(self, at: tuple[float, float]) -> float:
        """How far beyond the hub a spot lies, as the camera sees it."""
        bearing = radians(self.camera.aim.bearing)
        return round(at[0] * sin(bearing) + at[1] * cos(bearing), 6)

    def _scenery(self) -> Sequence[Layer]:
        board = [*gloom(rim_radius(self._rings)), Layer((Part(board_mesh(self._rings)),))]
        if self._wanted:
            board += [Layer((Part(glass_mesh(), HUB_PLATE),), "paint"), Layer((Part(frame_mesh(), HUB_PLATE),))]
        return board

    def _cast(self, position: Position) -> Sequence[Layer]:
        aim = self.camera.aim
        instant = self.instant()
        signs = Signs([], []) if self._cues else self._signs(self._marks, position)
        layers = [
            Layer((Part(ring_mesh(ring), (Pose(turn=by * SECTOR_DEGREES),)), Part(well_mesh(ring))), sharpness=0)
            for ring, by in instant.turning.items()
        ]
        layers += self._hub(position, self._idle_time + instant.tick + instant.ticking)
        layers += self._bridges(instant.tick, instant.ticking)
        figures = [
            staged(each, aim, self._idle_time, each.id == self._marks.selected) for each in instant.figures.values()
        ]
        gate_at, gate = gate_layer(self._machine, instant.tick, instant.ticking)
        standing = [(gate_at, [gate]), *((figure.at, figure.body) for figure in figures)]
        layers += [layer for figure in figures for layer in figure.floor]
        layers += signs.under
        layers += [layer for _, body in sorted(standing, key=lambda each: -self._distance(each[0])) for layer in body]
        layers += [layer for figure in figures for layer in figure.pips]
        return [*layers, *signs.over, *map(burst_layer, instant.bursts)]

    def _signs_for(self, marks: MachineMarks, position: Position) -> Signs:
        signs = forecast_signs(self._machine, marks.forecast, position) if marks.forecast else Signs([], [])
        return Signs([*choice_layers(marks, position), *signs.under], signs.over)

    def _bridges_at(self, tick: int, ticking: float) -> list[Layer]:
        return [*vent_layers(self._machine), *bridge_layers(self._machine, tick, ticking)]

    def _hub(self, position: Position, beats: float) -> list[Layer]:
        if not self._wanted:
            return [escapement_layer(Pose(z=-0.04), beats)]
        sides = [escapement_layer(Pose(x=x, z=-0.04, scale=0.3), beats) for x in (-0.97, 0.97)]
        return [*sides, *self._hub_plate(position)]

    def _plate_layers(self, position: Position) -> list[Layer]:
        pieces = tuple(piece_part(piece, HUB_PLATE) for piece in position.pieces)
        glows = tuple(
            Part(radiance(), part.poses)
            for part, piece in zip(pieces, position.pieces, strict=True)
            if piece.kind is PieceKind.CRYSTAL
        )
        cells = tuple(emulsion_parts(self._wanted, position.exposure, HUB_PLATE))
        return [layer for layer in (Layer(cells, "emulsion"), Layer(glows, "paint"), Layer(pieces)) if layer.parts]
