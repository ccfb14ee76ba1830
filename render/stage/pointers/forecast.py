"""The forecast as geometry. What is solid happens to a unit; what is dashed is where the machine will be."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from components.events import Acted, Arrived, Bit, Chipped, Climbed, Stepped, Thrown, Turned
from components.level import Machine
from components.machine import Place
from components.position import Position
from components.tables import SECTORS
from ecs.forecast import Forecast
from render.gl.layers import Layer, Part
from render.gl.mesh import Array, Colour, Mesh, Pose, merged
from render.stage.dial import GAP, HUB, SECTOR_DEGREES, along, gap_radius, radius_of, shorter_way, spot
from render.stage.models.bodies import build_body, parts_of
from render.stage.pointers.choices import on_cell
from render.stage.shapes.inks import (
    EDGING,
    arrow,
    band,
    border,
    dashes,
    haze,
    length_of,
    patch,
    rounded,
    stretch,
    stroke,
)
from render.stage.shapes.materials import ALARM, EMBER, GOLD, MINT, SKY, WHITE, thinned
from render.stage.shapes.solids import arc, circle, oblong
from systems.geometry import layout, next_line_up
from systems.units import heading

PALE = (0.72, 0.8, 0.92, 1)
BRAZEN = (1, 0.86, 0.55, 1)


class Signs(NamedTuple):
    """What is drawn under the pieces, and what over them."""

    under: list[Layer]
    over: list[Layer]


def _inked(mesh: Mesh, pose: Pose | None = None) -> Layer:
    return Layer((Part(mesh, (pose,) if pose else ()),), "paint")


def _line(path: tuple[Place, ...]) -> Array:
    return rounded(np.array([spot(*along(path, share)) for share in np.linspace(0, 1, 3 * len(path) - 2)]))


@lru_cache(maxsize=128)
def _route(path: tuple[Place, ...], ink: Colour, width: float) -> Mesh:
    """An arrow along the cells of a path, into a ring where it ends."""
    line = _line(path)
    landing = patch(circle(24, 0.27), thinned(ink, 0.22)) + border(circle(24, 0.27), 0.04, ink)
    return landing.at(*line[-1]) + arrow(stretch(line, 0.25, length_of(line) + 0.08), width, ink)


@cache
def _jaws() -> Mesh:
    """Two rows of teeth, closing towards y."""
    fang = patch([(0.06, 0), (0, 0.15), (-0.06, 0)], WHITE)
    jaw = merged(fang.at(x, 0.02) for x in (-0.11, 0, 0.11)).at(y=-0.17)
    badge = patch(circle(20, 0.25), ALARM, edging=0.035)
    return badge + jaw.at(scale=0.95).around(2)


@lru_cache(maxsize=128)
def _blow(start: Place, end: Place, ink: Colour) -> Mesh:
    line = _line((start, end))
    length = length_of(line)
    return arrow(stretch(line, 0.22, max(0.7, length - 0.3)), 0.12, ink)


@cache
def _turning(ring: int, by: int) -> Mesh:
    """Chevrons on the line between two cells, one for each sector of the turn."""
    points = [(-0.07, 0.15), (0.07, 0), (-0.07, -0.15)]
    chevron = stroke(np.multiply(points, 1.1), 0.125, EDGING) + stroke(points, 0.06, PALE)
    row = merged(chevron.at(x=(index - (abs(by) - 1) / 2) * 0.15) for index in range(abs(by)))
    return row.at(y=radius_of(ring), turn=0 if by > 0 else 180)


@cache
def _opening(ring: int) -> Mesh:
    edge = oblong(0.46, GAP + 0.26)
    ink = MINT if ring == 1 else BRAZEN
    mark = patch(edge, thinned(EDGING, 0.6)) + patch(edge, thinned(ink, 0.14))
    mark += dashes(np.vstack([edge, edge[:1]]), 0.04, ink, pitch=0.163)
    if ring == 1:
        mark += patch(circle(12, 0.07), ink, edging=0.025).at(0.36, -0.12) + patch(
            circle(12, 0.07), ink, edging=0.025
        ).at(-0.36, -0.12)
    return mark.at(y=gap_radius(ring))


@cache
def _gate_travel(by: int) -> Mesh:
    clear = np.sign(by) * 19
    return arrow(
        arc(HUB - 0.26, np.linspace(clear * 0.3, by * SECTOR_DEGREES + clear * 0.25, 4 + 3 * abs(by))), 0.06, MINT
    )


@cache
def _breach() -> Mesh:
    """The hub, ringed with hazard stripes."""
    sweep = np.linspace(0, 7.5, 3)
    stripe = band([arc(HUB + 0.04, sweep), arc(HUB - 0.18, sweep + 7)], [ALARM, ALARM], closed=False)
    return (
        haze(HUB * 1.3, thinned(ALARM, 0.4), core=0.6)
        + border(circle(48, HUB + 0.07), 0.28, EDGING)
        + stripe.around(24)
    )


@cache
def _birthplace() -> Mesh:
    edge = circle(32, 0.42)
    return patch(edge, thinned(EMBER, 0.12)) + dashes(np.vstack([edge, edge[:1]]), 0.05, EMBER, pitch=0.22)


def _bridge_signs(machine: Machine, tick: int) -> Iterator[Layer]:
    now, onward = layout(machine, tick), layout(machine, tick + 1)
    for ring, (opened, opening) in enumerate(zip(now.bridges, onward.bridges, strict=True), 1):
        yield from (on_cell(_opening(ring), sector) for sector in sorted(opening - opened))
    if travel := int(shorter_way(next_line_up(machine.rings[0], tick + 1)[1][0] - now.aim)):
        yield on_cell(_gate_travel(travel), now.aim)


def _turn_signs(ring: int, by: int) -> Iterator[Layer]:
    if by := int(shorter_way(by)):
        yield from (on_cell(_turning(ring, by), sector + 0.5) for sector in range(ring % 2, SECTORS, 2))


def _order_signs(signs: Signs, forecast: Forecast, position: Position) -> None:
    places = {unit.id: unit.at for unit in position.units}
    for event in forecast.order_events:
        match event:
            case Stepped(unit, path) | Thrown(unit, path):
                signs.under.append(_inked(_route(path, SKY, 0.1)))
                places[unit] = path[-1]
            case Acted(unit, _, target) if unit in places and target in places:
                hostile = any(isinstance(each, Chipped) for each in forecast.order_events)
                signs.over.append(_inked(_blow(places[unit], places[target], SKY if hostile else GOLD), Pose(z=0.2)))
            case Turned(ring, by):
                for unit, place in places.items():
                    if place.ring == ring:
                        signs.under.append(_inked(_route((place, forecast.before.unit(unit).at), SKY, 0.08)))


def forecast_signs(machine: Machine, forecast: Forecast, position: Position, bearing: float) -> Signs:
    signs = Signs([], [])
    if forecast.after.tick > forecast.before.tick:
        signs.under.extend(_bridge_signs(machine, forecast.before.tick))
    places = {unit.id: unit.at for unit in forecast.before.units}
    routes = []
    for event in forecast.events:
        match event:
            case Climbed(_, path) if path[-1].ring == 0:
                routes += [_inked(_breach()), _inked(_route(path, ALARM, 0.17))]
            case Climbed(_, path):
                routes.append(_inked(_route(path, EMBER, 0.095)))
            case Bit(unit, target, _):
                x, y = spot(*along((places[unit], places[target]), 0.42))
                routes.append(_inked(_blow(places[unit], places[target], ALARM)))
                signs.over.append(_inked(_jaws(), Pose(x, y, 0.2, bearing, -30, scale=0.8)))
            case Turned(ring, by):
                signs.under.extend(_turn_signs(ring, by))
            case Arrived(unit, kind, at):
                pose = Pose(*spot(*at), turn=heading(kind, at.sector), scale=0.85)
                ghost = Layer(parts_of(build_body(kind, unit), pose, flash=0.12), opacity=0.5, outline=WHITE)
                routes += [_inked(_birthplace(), Pose(*spot(*at))), ghost]
    signs.under.extend(routes)
    _order_signs(signs, forecast, position)
    return signs
