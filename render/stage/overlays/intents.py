"""The marks of what each blight will do: its letter on the cell where it will stand, or an arrow to whom it bites."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from math import atan2, degrees, dist, radians, tan
from typing import NamedTuple

import numpy as np

from components.machine import Place
from components.position import Position
from ecs.intents import Intent
from render.gl.layers import Layer, painted
from render.gl.mesh import Array, Mesh, Pose, merged
from render.stage.camera import Aim
from render.stage.dial import HUB, SECTOR_DEGREES, cell_outline, polar, radius_of, spot
from render.stage.gauges import DISC_RADIUS, ORANGE, letter_disc
from render.stage.overlays import forecast_meshes as meshes
from render.stage.overlays.choices import on_cell
from render.stage.scenery.cell_names import cell_name
from render.stage.shapes.flat import arrow, border, length_of, polygon, segment, strip
from render.stage.shapes.materials import ALARM, EMBER, WHITE, faded
from render.stage.shapes.solids import circle, unit
from render.stage.unit_layers import GAUGE_AHEAD

Point = tuple[float, float]
DISC_ABOVE_NAME = 0.14
BESIDE_BRIDGE, BITE_LIFT = 0.6, 0.17


class IntentMark(NamedTuple):
    """One blight's mark, which is empty if it stays and bites nobody.

    Only a bite is drawn over the pieces, and it touches no others than its two."""

    floor: list[Layer]
    tag: list[Layer]
    bite: list[Layer]


def intent_marks(
    intents: Iterable[Intent],
    letters: Mapping[int, str],
    position: Position,
    after_order: Position,
    gate: int,
    aim: Aim,
) -> dict[int, IntentMark]:
    """`position` is the one that is drawn, and `after_order` is as an order that is only pointed at would leave it."""
    marks = {each: IntentMark([], [], []) for each in intents}
    filled, obstacles = {unit.at for unit in position.units}, list(_footprints(position, aim))
    for intent, mark in marks.items():
        if intent.bite and (victim := after_order.unit(intent.bite.target)):
            # Along a ring it runs above the gauges.
            lift = aim.toward(0, 0, -BITE_LIFT if intent.start.ring == victim.at.ring else 0)
            line = _bite_line(intent.start, victim.at) + lift
            mark.bite.append(painted(_bite(intent.start, victim.at), Pose(*lift))._replace(outline=WHITE))
            obstacles += [((x, y), 0.17) for x, y in (line[0], line.mean(0), line[-1])]
    for intent, (floor, tag, _) in marks.items():
        end, disc = intent.end, letter_disc(letters[intent.unit])
        if not end.ring:
            floor.append(painted(meshes.losing_path(intent.path))._replace(outline=WHITE))
            tag.append(painted(disc, aim.facing(*_in_hub(end, intent.order))))
        elif not stays(intent, position):
            floor.append(on_cell(_landing(end.ring), end.sector))
            floor += [painted(_tether(intent.start, end))] if end != intent.start else []
            if end in filled:
                on_hub_wall = end.ring == 1 and end.sector != gate
                at = polar(HUB - 0.04, end.sector) if on_hub_wall else _clearest_spot(end, obstacles)
                tag.append(painted(_pointer(), Pose(*at, turn=degrees(atan2(*np.subtract(spot(*end), at))))))
            else:
                at = aim.toward(*spot(*end), -DISC_ABOVE_NAME)
                tag.append(Layer((cell_name(end, aim.bearing, WHITE),), "paint"))
            tag.append(painted(disc, aim.facing(*at)))
            obstacles.append((at, DISC_RADIUS))
    return {intent.unit: mark for intent, mark in marks.items()}


def stays(intent: Intent, position: Position) -> bool:
    """Whether it ends the tick on the cell where it is drawn. Its disc is then on its own gauge."""
    return (drawn := position.unit(intent.unit)) is not None and drawn.at == intent.end


def _in_hub(gate: Place, order: int) -> Point:
    """Those that pass the gate line up across the hub."""
    return polar(HUB - 0.55 - 0.42 * order, gate.sector)


def _footprints(position: Position, aim: Aim) -> Iterator[tuple[Point, float]]:
    """Circles on the floor that are about what each piece and its gauge hide."""
    for each in position.units:
        x, y = spot(*each.at)
        yield (x, y), 0.45
        for side in (-0.27, 0.27):
            yield aim.toward(x, y, GAUGE_AHEAD - 0.04, side), 0.19


def _clearest_spot(place: Place, obstacles: list[tuple[Point, float]]) -> Point:
    """For a tag in a cell that a piece stands on: beside the piece, or where the cell is narrow, in a corner."""
    near = [(at, size) for at, size in obstacles if dist(at, spot(*place)) < 2]
    spots = []
    for outward, side in product((0, 0.2, -0.2, 0.36, 0.46), (1, -1)):
        radius = radius_of(place.ring) + outward
        aside = min(0.8, radius * tan(radians(SECTOR_DEGREES / 2)) - DISC_RADIUS * 0.9)
        (x, y), (across, up) = np.array(spot(*place)) * radius / radius_of(place.ring), unit(np.array(spot(*place)))
        spots.append((float(x + up * aside * side), float(y - across * aside * side)))
    return max(spots, key=lambda each: min(DISC_RADIUS + 0.06, *(dist(each, at) - size for at, size in near)))


@cache
def _pointer() -> Mesh:
    """On a disc at the edge of a cell, it says which cell is meant."""
    return polygon([(0.13, 0.1), (0, 0.36), (-0.13, 0.1)], ORANGE, edging=0.025)


@cache
def _landing(ring: int) -> Mesh:
    edge = cell_outline(ring, 0.05)
    wash = strip([edge[: len(edge) // 2], edge[len(edge) // 2 :][::-1]], [faded(EMBER, 0.13)] * 2, closed=False)
    return wash + border(edge, 0.03, faded(ORANGE, 0.85))


@lru_cache(maxsize=256)
def _tether(start: Place, end: Place) -> Mesh:
    """A dotted line that ties a mark to its blight. It is not the path, so it cuts straight across the rings."""
    line = meshes.line_through((start, end), points=9)
    dot = polygon(circle(8, 0.03), faded(ORANGE, 0.85))
    return merged(dot.at(*segment(line, 0, along)[-1]) for along in np.arange(0.3, length_of(line) - 0.3, 0.14))


@lru_cache(maxsize=256)
def _bite_line(biter: Place, victim: Place) -> Array:
    """Across a bridge it keeps to one side, so that the bridge is still seen."""
    line = meshes.line_through((biter, victim))
    if biter.ring == victim.ring:
        return segment(line, 0.33, length_of(line) - min(0.5, length_of(line) * 0.24))
    aside = unit(np.array(spot(*biter)))[::-1] * (BESIDE_BRIDGE, -BESIDE_BRIDGE)
    shares = np.linspace(0.08, 0.92, 9)[:, None]
    bowed: Array = line[0] + (line[-1] - line[0]) * shares + aside * (0.45 + 0.55 * np.sin(shares * np.pi))
    return bowed


@lru_cache(maxsize=256)
def _bite(biter: Place, victim: Place) -> Mesh:
    return merged(arrow(_bite_line(biter, victim), 0.072, ALARM))
