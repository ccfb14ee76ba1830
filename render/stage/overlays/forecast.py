"""The forecast as geometry. What is solid happens to a unit; what is dashed is where the machine will be."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from components import events as e
from components.level import Machine
from components.machine import Place
from components.position import Position
from components.tables import SECTORS
from ecs.forecast import Forecast
from render.gl.layers import Layer, painted
from render.gl.mesh import Mesh, Pose
from render.stage.camera import Aim
from render.stage.dial import shorter_way, spot
from render.stage.models.bodies import build_body, parts_of
from render.stage.overlays import forecast_meshes as meshes
from render.stage.overlays.choices import on_cell
from render.stage.shapes.materials import GOLD, SKY, WHITE
from systems.geometry import carried, topology
from systems.units import heading

LANE_COLOURS = (1, 0.58, 0.26, 1), (1, 0.8, 0.62, 1), (1, 0.42, 0.36, 1)


class ForecastLayers(NamedTuple):
    """What is drawn under the pieces, and what over them. The head of an arrow is never hidden."""

    under: list[Layer]
    over: list[Layer]

    def add(self, under: Mesh, over: Mesh) -> None:
        self.under.append(painted(under))
        self.over.append(painted(over))


def forecast_layers(machine: Machine, forecast: Forecast, position: Position, aim: Aim) -> ForecastLayers:
    """`position` is the one on the stage, before any order that the forecast supposes."""
    layers = ForecastLayers(list(_machine_layers(machine, forecast)), [])
    places = {unit.id: unit.at for unit in forecast.before.units}
    lanes: list[set[tuple[Place, Place]]] = [set() for _ in LANE_COLOURS]
    for event in forecast.events:
        match event:
            case e.Climbed(_, path) if path[-1].ring == 0:
                layers.under.insert(0, on_cell(meshes.breach(), 0))
                layers.over.append(painted(meshes.losing_path(path))._replace(outline=WHITE))
            case e.Climbed(_, path):
                free = (each for each, taken in enumerate(lanes) if taken.isdisjoint(pairwise(path)))
                lane = next(free, len(lanes) - 1)
                lanes[lane].update(pairwise(path))
                layers.add(*meshes.route(path, LANE_COLOURS[lane], lane))
                if path[-1] in places.values():
                    # Its head lies on the blight that it follows, and rust on rust would be lost.
                    layers.over[-1] = layers.over[-1]._replace(outline=WHITE)
            case e.Bit(unit, target, _):
                _add_bite(layers, places[unit], places[target], aim)
    _add_order(layers, forecast, position)
    return layers


def _add_bite(layers: ForecastLayers, biter: Place, victim: Place, aim: Aim) -> None:
    """The jaws keep under the pieces, unless one stands so directly in front of the other that it would hide them."""
    line, mouth = meshes.bite(biter, victim)
    in_line = abs(aim.seen(*spot(*biter))[0] - aim.seen(*spot(*victim))[0]) < 0.7
    layers.under.append(painted(line))
    (layers.over if in_line else layers.under).append(painted(meshes.jaws(), aim.facing(*mouth)))


def _machine_layers(machine: Machine, forecast: Forecast) -> Iterator[Layer]:
    if forecast.after.tick > forecast.before.tick:
        yield from _bridge_layers(machine, forecast.before.tick)
    for event in forecast.events:
        match event:
            case e.Turned(ring, by) if turn := int(shorter_way(by)):
                yield from (on_cell(meshes.turning(ring, turn), each - turn / 2) for each in _spaced(turn))
            case e.Arrived(unit, kind, at):
                pose = Pose(*spot(*at), turn=heading(kind, at.sector), scale=0.8)
                yield on_cell(meshes.arrival(at.ring), at.sector)
                yield Layer(parts_of(build_body(kind, unit), pose, flash=0.08), opacity=0.6, outline=WHITE)


def _spaced(turn: int) -> list[float]:
    """Sectors for a few turning arrows, spread round a ring."""
    count = min(4, SECTORS // (2 * abs(turn)))
    return [1.5 + index * SECTORS / count for index in range(count)]


def _bridge_layers(machine: Machine, tick: int) -> Iterator[Layer]:
    now, onward = topology(machine, tick), topology(machine, tick + 1)
    for ring, (opened, opening) in enumerate(zip(now.bridges, onward.bridges, strict=True), 1):
        yield from (on_cell(meshes.opening(ring), sector) for sector in sorted(opening - opened))
    if travel := int(shorter_way(onward.aim - now.aim)):
        yield on_cell(meshes.gate_travel(travel), now.aim)


def _add_order(layers: ForecastLayers, forecast: Forecast, position: Position) -> None:
    places = {unit.id: unit.at for unit in position.units}
    hostile = any(isinstance(event, e.Chipped) for event in forecast.order_events)
    for event in forecast.order_events:
        match event:
            case e.Stepped(unit, path) | e.Thrown(unit, path):
                layers.add(*meshes.route(path, SKY))
                places[unit] = path[-1]
            case e.Acted(unit, _, target) if unit in places and target in places:
                layers.add(*meshes.strike(places[unit], places[target], SKY if hostile else GOLD))
            case e.Turned(ring, by):
                for unit, place in places.items():
                    if place.ring == ring:
                        places[unit] = carried(place, by)
                        layers.add(*meshes.route((place, places[unit]), SKY))
