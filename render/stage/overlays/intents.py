"""The marks of what each blight will do: its letter on the cell where it will stand, or an arrow to whom it bites."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from math import atan2, degrees, dist, hypot, radians, sin, tan
from typing import NamedTuple

import numpy as np

from components.events import Budded
from components.machine import Place
from components.position import Position
from components.tables import AUTOMATA
from ecs.forecast import Forecast
from ecs.intents import intents, played_out
from render.gl.layers import Layer, painted
from render.gl.mesh import Array, Colour, Mesh, Pose, merged
from render.stage.camera import Aim
from render.stage.dial import HUB, PITCH, SECTOR_DEGREES, cell_outline, polar, radius_of, spot
from render.stage.gauges import DISC_RADIUS, ORANGE, letter_disc
from render.stage.models.bodies import build_body, parts_of
from render.stage.overlays import forecast_meshes as meshes
from render.stage.overlays.choices import on_cell
from render.stage.scenery.cell_names import BELOW_MIDDLE, lit_name
from render.stage.shapes.flat import arrow, border, length_of, points_along, polygon, segment, strip
from render.stage.shapes.materials import ALARM, BLACK, SKY, WHITE, faded
from render.stage.shapes.solids import circle, unit
from render.stage.unit_layers import GAUGE_AHEAD

Point = tuple[float, float]
DISC_ABOVE_NAME, FURTHEST_ABOVE_NAME = 0.14, 0.36
DISC_TO_NAME = 0.3
"""From the middle of one to that of the other, as the eye sees them."""
BESIDE_BRIDGE, BITE_LIFT = 0.6, 0.17


class IntentMark(NamedTuple):
    """One unit's mark. A blight's is empty if it bites nobody, and stays or perishes.

    Only a bite is drawn over the pieces, and it touches no others than its two."""

    floor: list[Layer]
    tag: list[Layer]
    bite: list[Layer]


def intent_marks(forecast: Forecast, letters: Mapping[int, str], position: Position, aim: Aim) -> dict[int, IntentMark]:
    """By the id of a blight, a bud or a barged automaton. `position` is the one that is drawn."""
    planned, whole = intents(forecast), played_out(forecast)
    marks = defaultdict[int, IntentMark](lambda: IntentMark([], [], []))
    tags = _Tags(position, aim)
    places = {unit.id: unit.at for unit in forecast.before.automata}
    barged: set[int] = set()
    for intent in sorted(planned.values(), key=lambda intent: intent.order):
        mark = marks[intent.unit]
        if intent.bite:
            victim = places[intent.bite.target]
            lift = _bite_lift(intent.start, victim, aim)
            line = _bite_line(intent.start, victim) + lift
            arrow_mesh = _bite(intent.start, victim, bool(intent.barge))
            # A victim that has been barged is bitten from further off, and the arrow passes under whatever is between.
            level = mark.floor if intent.bite.target in barged else mark.bite
            level.append(painted(arrow_mesh, Pose(*lift))._replace(outline=WHITE))
            tags.obstacles += (
                [((x, y), 0.17) for x, y in (line[0], line.mean(0), line[-1])] if level is mark.bite else []
            )
            barged.update([intent.bite.target] if intent.barge else [])
    for intent in planned.values():
        mark, disc = marks[intent.unit], letter_disc(letters[intent.unit])
        if not intent.end.ring:
            mark.floor.append(painted(meshes.losing_path(intent.path))._replace(outline=WHITE))
            mark.tag.append(painted(disc, aim.facing(*_in_hub(intent.end, intent.order))))
        elif not intent.gone and not ((drawn := position.unit(intent.unit)) and drawn.at == intent.end):
            mark.tag.append(painted(disc, aim.facing(*tags.place(mark, intent.way, ORANGE))))
    for each in (each for each in whole.after.automata if each.id in barged):
        at = tags.place(marks[each.id], (places[each.id], each.at), SKY)
        marks[each.id].tag.extend(_token(each.id, each.kind, at, aim, SKY))
    for bud in (event for event in whole.events if isinstance(event, Budded)):
        at = tags.place(marks[bud.unit], (planned[bud.nest].start, bud.at), WHITE)
        marks[bud.unit].tag.extend(_token(bud.unit, bud.kind, at, aim, WHITE))
    return dict(marks)


class _Tags:
    """Finds room for each tag in turn, clear of the pieces, the bites and the tags before it."""

    def __init__(self, position: Position, aim: Aim) -> None:
        self._aim, self._filled = aim, {unit.at for unit in position.units}
        self.obstacles = list(_footprints(position, aim))

    def place(self, mark: IntentMark, way: tuple[Place, ...], colour: Colour) -> Point:
        """Marks the last cell of `way`, dots the way there, and returns where its tag goes."""
        start, end = way[0], way[-1]
        mark.floor.append(on_cell(_landing(end.ring, colour), end.sector))
        mark.floor.extend([painted(_tether(way, colour))] if end != start else [])
        if end in self._filled:
            at = _clearest_spot(end, self.obstacles)
            turn = degrees(atan2(*np.subtract(spot(*end), at)))
            mark.tag.append(painted(_pointer(colour), Pose(*at, turn=turn)))
        else:
            at = self._aim.toward(*spot(*end), -_clear_of_name(self._aim))
            mark.tag.append(lit_name(end, self._aim.bearing))
        self.obstacles.append((at, DISC_RADIUS))
        return at


def _clear_of_name(aim: Aim) -> float:
    """How far beyond its cell's middle a disc goes. A low camera shortens the floor, but not the disc."""
    needed = DISC_TO_NAME / sin(radians(aim.elevation)) - BELOW_MIDDLE
    return min(FURTHEST_ABOVE_NAME, max(DISC_ABOVE_NAME, needed))


def _token(unit_id: int, kind: str, at: Point, aim: Aim, colour: Colour) -> tuple[Layer, Layer]:
    """A small likeness of a unit that has no letter, on a disc."""
    height, scale = (-0.62, 0.32) if kind in AUTOMATA else (-0.1, 0.55)
    upright = Pose(*at, 0, aim.bearing, aim.elevation - (15 if kind in AUTOMATA else 50), scale=scale)
    parts = parts_of(build_body(kind), Pose(z=height, turn=150))
    stood = tuple(part._replace(poses=(upright, *part.poses)) for part in parts)
    likeness = Layer(stood, outline=BLACK, unit=-unit_id)
    return painted(_token_disc(colour), aim.facing(*at)), likeness


@cache
def _token_disc(colour: Colour) -> Mesh:
    edge = circle(24, DISC_RADIUS + 0.02)
    return polygon(edge, colour, 0.025)


def _bite_lift(biter: Place, victim: Place, aim: Aim) -> Point:
    """Along a ring an arrow runs above the gauges, unless it comes from below, when that would lay it across one."""
    across, up = aim.seen(*np.subtract(spot(*victim), spot(*biter)))
    return aim.toward(0, 0, -BITE_LIFT if biter.ring == victim.ring and up < 2 * abs(across) else 0)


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
    middle = spot(*place)
    near = [(at, size) for at, size in obstacles if dist(at, middle) < 2]
    return max(_tag_spots(place), key=lambda tag: min(DISC_RADIUS + 0.06, *(dist(tag, at) - size for at, size in near)))


@cache
def _tag_spots(place: Place) -> list[Point]:
    spots = []
    for outward, side in product((0, 0.2, -0.2, 0.36, 0.46, -0.42, 0.58), (1, -1)):
        radius = radius_of(place.ring) + outward
        aside = min(0.8, radius * tan(radians(SECTOR_DEGREES / 2)) - DISC_RADIUS * 0.9)
        (x, y), (across, up) = np.array(spot(*place)) * radius / radius_of(place.ring), unit(np.array(spot(*place)))
        # A far corner would reach past the middle of the gap, and seem to be on the next ring.
        within = min(1, (radius_of(place.ring) + 0.49 * PITCH) / hypot(radius, aside))
        spots.append((float(x + up * aside * side) * within, float(y - across * aside * side) * within))
    return spots


@cache
def _pointer(colour: Colour) -> Mesh:
    """On a disc at the edge of a cell, it says which cell is meant."""
    return polygon([(0.13, 0.1), (0, 0.36), (-0.13, 0.1)], colour, edging=0.025)


@cache
def _landing(ring: int, colour: Colour) -> Mesh:
    edge = cell_outline(ring, 0.05)
    wash = strip([edge[: len(edge) // 2], edge[len(edge) // 2 :][::-1]], [faded(colour, 0.12)] * 2, closed=False)
    return wash + border(edge, 0.03, faded(colour, 0.85))


@lru_cache(maxsize=256)
def _tether(way: tuple[Place, ...], colour: Colour) -> Mesh:
    """A dotted line that ties a mark to its unit. A player reads it as the path, so it keeps to the bridges."""
    line = meshes.line_through(way, points=8 * len(way) - 7)
    dot = polygon(circle(8, 0.03), faded(colour, 0.85))
    return dot.copied_to(points_along(line, np.arange(0.3, length_of(line) - 0.3, 0.14)))


@lru_cache(maxsize=256)
def _bite_line(biter: Place, victim: Place) -> Array:
    """Across a bridge it keeps to one side, so that the bridge is still seen."""
    line = meshes.line_through((biter, victim))
    if biter.sector != victim.sector:
        return segment(line, 0.33, length_of(line) - min(0.5, length_of(line) * 0.24))
    aside = unit(np.array(spot(*biter)))[::-1] * (BESIDE_BRIDGE, -BESIDE_BRIDGE)
    shares = np.linspace(0.08, 0.92, 9)[:, None]
    bowed: Array = line[0] + (line[-1] - line[0]) * shares + aside * (0.45 + 0.55 * np.sin(shares * np.pi))
    return bowed


@lru_cache(maxsize=256)
def _bite(biter: Place, victim: Place, barges: bool) -> Mesh:
    """A barge has a head at each end, since the two change places."""
    line = _bite_line(biter, victim)
    if not barges:
        return merged(arrow(line, 0.072, ALARM))
    length = length_of(line)
    halves = (segment(line, length / 2, length), ALARM), (segment(line[::-1], length / 2, length), SKY)
    return merged(mesh for half, colour in halves for mesh in arrow(half, 0.065, colour))
