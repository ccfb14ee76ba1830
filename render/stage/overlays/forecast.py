"""The forecast's layers: each blight's mark, the paths that are asked for, and what an order pointed at would do."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from components import events as e
from components.machine import Place
from components.position import Position
from ecs.forecast import Forecast
from ecs.intents import Intent, intents, played_out
from render.gl.layers import Layer, painted
from render.gl.mesh import Mesh
from render.stage.camera import Aim
from render.stage.overlays import forecast_meshes as meshes
from render.stage.overlays.choices import on_cell, sight
from render.stage.overlays.intents import IntentMark, intent_marks
from render.stage.shapes.materials import GOLD, GREEN, SKY
from systems.geometry import carried

LANE_COLOURS = (1, 0.58, 0.26, 1), (1, 0.8, 0.62, 1), (1, 0.42, 0.36, 1)


class ForecastLayers(NamedTuple):
    """In the order in which they are drawn."""

    floor: list[Layer]
    """Under the bridges."""
    under: list[Layer]
    """Over the bridges, and under the pieces."""
    over: list[Layer]
    marks: Mapping[int, IntentMark]
    """Which of those layers are each blight's mark at rest."""

    def add(self, shaft: Mesh, head: Mesh) -> None:
        self.under.extend([painted(shaft), painted(head)])


def forecast_layers(
    forecast: Forecast,
    position: Position,
    letters: Mapping[int, str],
    detailed: frozenset[int],
    aim: Aim,
) -> ForecastLayers:
    """`position` is the one on the stage, before any order that the forecast supposes."""
    planned = intents(forecast)
    marks = intent_marks(forecast, letters, position, aim)
    layers = ForecastLayers([on_cell(meshes.breach(), 0)] if forecast.if_stopped else [], [], [], marks)
    _add_paths(layers, (intent for intent in planned.values() if intent.unit in detailed))
    _add_order(layers, forecast, position)
    _add_hazards(layers, forecast, position)
    for floor, tag, bite in marks.values():
        layers.floor.extend(floor)
        layers.under.extend(tag)
        layers.over.extend(bite)
    return layers


def _add_paths(layers: ForecastLayers, planned: Iterable[Intent]) -> None:
    """A climb is a solid arrow, and the ride on a turning ring that follows it is a broken one."""
    lanes: list[set[tuple[Place, Place]]] = [set() for _ in LANE_COLOURS]
    for intent in planned:
        free = (each for each, taken in enumerate(lanes) if taken.isdisjoint(pairwise(intent.path)))
        lane = next(free, len(lanes) - 1)
        lanes[lane].update(pairwise(intent.path))
        if intent.path and intent.end.ring:
            layers.add(*meshes.route(intent.path, LANE_COLOURS[lane], lane))
        if intent.carried:
            layers.add(*meshes.ride(intent.reached, intent.end, LANE_COLOURS[lane]))


def _add_order(layers: ForecastLayers, forecast: Forecast, position: Position) -> None:
    places = {unit.id: unit.at for unit in position.units}
    hostile = any(isinstance(event, e.Chipped) for event in forecast.order_events)
    for event in forecast.order_events:
        match event:
            case e.Stepped(unit, path) | e.Thrown(unit, path):
                layers.add(*meshes.route(path, SKY))
                places[unit] = path[-1]
            case e.Acted(unit, _, target) if unit in places and target in places:
                layers.over.extend(map(painted, meshes.strike(places[unit], places[target], SKY if hostile else GOLD)))
            case e.Turned(ring, by):
                for unit, place in places.items():
                    if place.ring == ring:
                        places[unit] = carried(place, by)
                        layers.add(*meshes.route((place, places[unit]), SKY))


def _add_hazards(layers: ForecastLayers, forecast: Forecast, position: Position) -> None:
    """Each burst, with a spike to each that it reaches; each grinder that will bite; and whom a lay would burn."""
    places = {unit.id: unit.at for unit in position.units}
    laid = {event.piece for event in forecast.order_events if isinstance(event, e.Laid)}
    for event in (*forecast.order_events, *played_out(forecast).events):
        match event:
            case e.Stepped(unit, path) | e.Thrown(unit, path) | e.Climbed(unit, path):
                places[unit] = path[-1]
            case e.Turned(ring, by):
                places |= {unit: carried(place, by) for unit, place in places.items() if place.ring == ring}
            case e.Barged(unit, target, path):
                places[target], places[unit] = path
            case e.Burst(_, at, targets):
                layers.floor.append(painted(meshes.blast(at, tuple(places[target] for target in targets))))
            case e.Ground(_, at):
                layers.floor.append(on_cell(meshes.grinding(at.ring), at.sector))
            case e.Beamed(piece, _, targets) if piece in laid:
                layers.floor.extend(on_cell(sight(places[each].ring, GREEN), places[each].sector) for each in targets)
