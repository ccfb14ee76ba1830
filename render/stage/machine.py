"""The machine's stage: its rings, the units on them, and what the next tick will do."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from math import dist

import numpy as np

from components.events import Arrived
from components.level import Level
from components.machine import Place
from components.position import Automaton, Blight, Position
from components.rust_letters import letters_of
from components.tables import BLIGHT, CELLS
from ecs.forecast import Forecast
from ecs.intents import played_out, shaded_sectors
from render.gl.backdrop import Backdrop
from render.gl.layers import Layer, Part, painted, uncached
from render.gl.mesh import Pose
from render.stage.animation import MachineFrame, at_rest, frame_of
from render.stage.base import Stage
from render.stage.camera import Aim, Camera
from render.stage.dial import PITCH, SECTOR_DEGREES, place_at, rim_radius, spot
from render.stage.marks import MachineMarks
from render.stage.models.automata import HEIGHT
from render.stage.outlook import Outlook, outlooks
from render.stage.overlays.beams import beam_layers, flash_layer, shadow_layer
from render.stage.overlays.choices import choice_layers
from render.stage.overlays.clockwork import arrival_layers, turn_layers, wheel_layers
from render.stage.overlays.forecast import ForecastLayers, forecast_layers
from render.stage.overlays.plate import miniature_layers
from render.stage.overlays.wedges import shade_layers
from render.stage.scenery.background import background_layer, in_light_of, shadow_layers
from render.stage.scenery.cell_names import lit_name, name_layers
from render.stage.scenery.fixtures import bridge_layers, escapement_layer, gate_layers, vent_layers
from render.stage.scenery.glass_marks import spokes
from render.stage.scenery.grinders import grinder_layer
from render.stage.scenery.light_table import table_layers
from render.stage.scenery.rings import board_of, ring_mesh, well_mesh
from render.stage.scenery.rooms import Room
from render.stage.shapes.solids import circle, raised
from render.stage.timing import started
from render.stage.unit_layers import IDLE_STEP_S, NO_NEWS, SCALE, UnitLayers, burst_layer, unit_layers
from systems.geometry import shifted
from systems.spawning import arrivals_at

HOME_ELEVATION, DISTANCE = 63, 14
BACKDROP = Backdrop((0.1, 0.155, 0.235, 1), (0.012, 0.014, 0.025, 1))
HUB_PLATE = (Pose(scale=0.17),)
FADED = 0.3
"""The opacity of the pieces while a later tick is shown, since they will not be where they are."""


@lru_cache(maxsize=256)
def _still_body(unit: Automaton | Blight, aim: Aim) -> Layer:
    return unit_layers(at_rest(unit), aim).body


class MachineStage(Stage):
    def __init__(self, level: Level, room: Room | None = None) -> None:
        assert level.machine, "a machine's stage needs a level with a machine"
        self._machine, self._wanted = level.machine, level.plate.wanted if level.plate else ()
        self._rings = rings = len(level.machine.rings)
        rim = raised(circle(360, rim_radius(rings) + 0.14), -0.05)
        super().__init__(Camera(rim, HOME_ELEVATION, DISTANCE), room.backdrop if room else BACKDROP)
        self.room = room
        self._open = bool(level.plate and level.plate.open)
        self._grinders = [Place(*each) for each in level.machine.grinders]
        self._marks = MachineMarks()
        self._outlooks = lru_cache(maxsize=1)(outlooks)
        self._forecast_layers = lru_cache(maxsize=1)(self._forecast_for)
        self._clockwork_layers = lru_cache(maxsize=1)(self._clockwork_for)

    @property
    def cell_pixels(self) -> float:
        """About how wide a cell is on screen."""
        return dist(self._pixel(0, 0), self._pixel(*self._cell_to_the_right))

    @property
    def centre(self) -> tuple[float, float]:
        return self._pixel(0, 0)

    def mark(self, marks: MachineMarks) -> None:
        self._marks = marks

    def aim_at(self, picture: Container[int]) -> None:
        """Shows another target on the hub's plate."""
        self._wanted = tuple(cell in picture for cell in range(CELLS))

    def locate(self, place: tuple[float, float], height: float = 0) -> tuple[float, float]:
        """The pixel of a cell's middle, at a height where 1 is the top of an automaton."""
        return self._pixel(*spot(*place), height * HEIGHT * SCALE)

    def pick(self, x: float, y: float) -> Place | None:
        """The cell at a pixel: that of the nearest body there, or else of the floor. Motion makes no difference.

        A target or a step that is marked comes before anything that is drawn across it.
        """
        point = self._on_floor(x, y)
        floor = place_at(*point, self._rings) if point else None
        if point is None or self._position is None:
            return floor
        found = [*self._bodies_at(self._position, x, y), floor]
        return next((place for place in found if place in self._marks.targets | self._marks.steps), found[0])

    def letters(self, position: Position) -> dict[int, str]:
        """The name of each blight, by its id."""
        return letters_of((unit.id for unit in position.blight), len(position.automata) + 1)

    def unit_layers(self) -> dict[int, UnitLayers]:
        """Each unit as it is drawn in this frame, by its id."""
        marks, frame, forecast = self._marks, self.animation_frame(), self._shown_forecast()
        shown = [each for each in (self._before if self._timeline else None, self._position) if each]
        letters = {unit: letter for each in shown for unit, letter in self.letters(each).items()}
        news: Mapping[int, Outlook] = self._outlooks(forecast, self._position) if forecast and self._position else {}
        aim, idle, flat = self.camera.aim, round(self._idle_time / IDLE_STEP_S), self.camera.flat
        return {
            key: unit_layers(unit, aim, idle, key == marks.selected, flat, letters.get(key, ""), news.get(key, NO_NEWS))
            for key, unit in frame.units.items()
        }

    def forecast_layers(self) -> ForecastLayers:
        forecast = self._shown_forecast()
        if not (forecast and self._position):
            return ForecastLayers([], [], [], {})
        return self._forecast_layers(self._marks, self._position, self.camera.aim)

    def animation_frame(self) -> MachineFrame:
        """Where everything stands in this frame, which is the position last shown once motion has ended."""
        position = self._before if self._timeline else self._position
        return frame_of(position, started(self._timeline, self._elapsed)) if position else MachineFrame(0, {})

    @property
    def _cell_to_the_right(self) -> tuple[float, float]:
        return self.camera.aim.toward(0, 0, 0, PITCH)

    def _bodies_at(self, position: Position, x: float, y: float) -> Iterable[Place]:
        """The cells of the units that are drawn at a pixel, nearest first."""
        aim, pixel = self.camera.aim, (x - self._viewport.x, y - self._viewport.y)
        units = sorted(position.units, key=lambda unit: aim.seen(*spot(*unit.at))[1])
        bodies = [(*spot(*unit.at), 0.3 * HEIGHT * SCALE) for unit in units]
        hub, beside_hub, *middles = self.view.project(np.array([(0, 0, 0), (*self._cell_to_the_right, 0), *bodies])).T
        for unit, middle in zip(units, middles, strict=True):
            if unit.at.ring and dist(pixel, middle) < dist(hub, beside_hub):
                body = _still_body(unit, aim)
                if any(self.view.covers(part, *pixel, slack=self.view.outline_width + 0.5) for part in body.parts):
                    yield unit.at

    def _shown_forecast(self) -> Forecast | None:
        return None if self._timeline or self._marks.previewed_tick is not None else self._marks.forecast

    def _forecast_for(self, marks: MachineMarks, position: Position, aim: Aim) -> ForecastLayers:
        assert marks.forecast
        return forecast_layers(marks.forecast, position, self.letters(position), marks.detailed(), aim)

    def _clockwork_for(self, marks: MachineMarks, position: Position, aim: Aim) -> list[Layer]:
        if marks.previewed_tick is not None:
            tick, arrivals = marks.previewed_tick, arrivals_at(self._machine, position, marks.previewed_tick)
        elif marks.forecast and marks.forecast.events:
            tick, events = position.tick, played_out(marks.forecast).events
            arrivals = tuple((event.kind, event.at.sector) for event in events if type(event) is Arrived)
        else:
            return []
        wheels, turns = wheel_layers(self._machine, tick, aim), turn_layers(self._machine, tick)
        return [*turns, *wheels, *arrival_layers(self._rings, arrivals)]

    def _background(self) -> tuple[Sequence[Layer], Sequence[Layer]]:
        symmetric, detail = (Part(in_light_of(self.room, mesh)) for mesh in board_of(self._rings))
        wheels = [] if self.camera.flat else [background_layer(rim_radius(self._rings), self.room)]
        table = table_layers(HUB_PLATE) if self._wanted else ()
        fixed = [*table, *vent_layers(self._machine)]
        if self._in_motion:
            # With no sprites they share one depth, and what is drawn last is not lit where it is hidden.
            return [Layer((symmetric,))], [Layer((detail,)), *wheels, *fixed]
        shadows = shadow_layers(rim_radius(self._rings), self.room) if wheels else []
        return (), [*shadows, *wheels, Layer((symmetric, detail)), *fixed]

    def _foreground(self, position: Position) -> Sequence[Layer]:
        aim, marks, frame, forecast = self.camera.aim, self._marks, self.animation_frame(), self.forecast_layers()
        units = sorted(self.unit_layers().values(), key=lambda unit: aim.seen(*unit.at)[1], reverse=True)
        later = None if self._timeline else marks.previewed_tick
        time = (frame.tick, frame.tick_progress) if later is None else (later, 0)
        glow, gate = gate_layers(self._machine, *time)
        floor = [*self._floor(position, frame), glow]
        if later is None:
            floor += [*(layer for unit in units for layer in unit.floor), *forecast.floor]
            pieces = [layer for unit in units for layer in (unit.body, *unit.glow)]
            # A bite's arrow is seen whole, but never hides a blight's letter.
            pieces += [*(layer for unit in units if unit.friend for layer in unit.gauge), *forecast.over]
            pieces += [layer for unit in units if not unit.friend for layer in unit.gauge]
        else:
            pieces = [unit.body._replace(opacity=FADED) for unit in units]
        if not self._timeline:
            floor += choice_layers(marks, position, aim) if later is None else ()
            floor += self._clockwork_layers(marks, position, aim)
        floor += [gate, *chain(*bridge_layers(self._machine, *time, aim.bearing)), *forecast.under]
        if self._in_motion:  # A coarse picture keeps its sprites and moves them, and casts no shadows.
            floor = [layer for layer in floor if layer.shader != "shadow"] if self.coarse else uncached(floor)
        return [*floor, *pieces, *map(burst_layer, frame.bursts)]

    def _floor(self, position: Position, frame: MachineFrame) -> list[Layer]:
        # The ends of a name would stick out from behind the gauge of a unit on its cell.
        taken = {Place(round(unit.ring), shifted(round(unit.sector), 0)) for unit in frame.units.values()}
        names = {} if self._in_motion else name_layers(self._rings, self.camera.aim.bearing)
        layers = [name for place, name in names.items() if place not in taken and place.ring not in frame.turning]
        layers += [
            Layer((Part(ring_mesh(ring), (Pose(turn=by * SECTOR_DEGREES),)), Part(well_mesh(ring))), sharpness=0)
            for ring, by in frame.turning.items()
        ]
        beats = self._idle_time + frame.tick + frame.tick_progress
        if self._wanted:
            layers += [escapement_layer(Pose(x=x, z=-0.04, scale=0.3), beats) for x in (-0.97, 0.97)]
            layers += miniature_layers(self._wanted, position.exposure, position.pieces, HUB_PLATE)
        else:
            layers.append(escapement_layer(Pose(z=-0.04), beats))
        for place in self._grinders:
            layers.append(grinder_layer(place, frame.grinding.get(place, 0)))
            layers += [] if place in taken else [lit_name(place, self.camera.aim.bearing)]
        return [*layers, *(self._open_glass(position, frame) if self._open else ())]

    def _open_glass(self, position: Position, frame: MachineFrame) -> Iterable[Layer]:
        """At rest, the shade and the beams of the coming tick. In motion, each shadow follows its blight."""
        forecast, pieces = self._shown_forecast(), position.pieces
        shading: Iterable[float] = [u.sector for u in frame.units.values() if u.kind in BLIGHT and round(u.ring) == 1]
        if forecast and forecast.events:
            pieces, shading = forecast.before.pieces, sorted(shaded_sectors(forecast))
        yield painted(spokes(), *HUB_PLATE)
        yield from map(shadow_layer, shading)
        yield from shade_layers({shifted(round(sector), 0) for sector in shading}, HUB_PLATE)
        yield from beam_layers(self._rings, position, pieces, self.camera.aim.bearing)
        yield from (flash_layer(self._rings, *each) for each in frame.beams.items())
