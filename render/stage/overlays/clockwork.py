"""The marks of what the machine will do: where its wheels go next, which rings turn, and what the vents let out."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from components.level import Machine
from components.tables import SECTORS, BlightKind
from render.gl.layers import Layer, painted
from render.gl.mesh import Colour, Mesh, Pose, merged
from render.stage.camera import Aim
from render.stage.dial import GAP, gap_radius, polar, radius_of, shorter_way
from render.stage.models.bodies import build_body, parts_of
from render.stage.overlays.choices import on_cell
from render.stage.scenery.rings import GRILLE_ASIDE, bezel_middle
from render.stage.shapes.flat import EDGE_COLOUR, arrow, dashed, polygon, stroke
from render.stage.shapes.lettering import lettering
from render.stage.shapes.materials import MINT, WHITE, faded
from render.stage.shapes.solids import arc, circle, rectangle
from systems.clockwork import turns_at
from systems.geometry import next_line_up, topology
from systems.units import heading

PALE = faded((0.74, 0.86, 1, 1), 0.8)
PALE_GOLD = (0.9, 0.76, 0.45, 1)


def wheel_layers(machine: Machine, tick: int, aim: Aim) -> Iterator[Layer]:
    """Where each wheel next opens, with the ticks until then if over 1, and an arrow if it steps to get there."""
    for number, (ring, opened) in enumerate(zip(machine.rings, topology(machine, tick).bridges, strict=True), 1):
        (when, sectors), step = next_line_up(ring, tick + 1), int(np.sign(shorter_way(ring.bridge_step)))
        colour = MINT if number == 1 else PALE_GOLD
        for sector in sectors:
            if step:
                yield on_cell(_stepping(number, step, colour), sector)
            if sector not in opened:
                yield on_cell(_opening(number, colour), sector)
            if sector not in opened and when > tick + 1:
                yield painted(lettering(str(when - tick), 0.17, colour), aim.facing(*polar(gap_radius(number), sector)))


def turn_layers(machine: Machine, tick: int) -> Iterator[Layer]:
    """The rings that turn as this tick ends."""
    for ring, by in turns_at(machine, tick + 1):
        if turn := int(shorter_way(by)):
            yield from (on_cell(_turning(ring, turn), sector + 0.5) for sector in range(SECTORS))


def arrival_layers(rings: int, arrivals: Iterable[tuple[BlightKind, int]]) -> Iterator[Layer]:
    """Each kind waits on the vent at its sector, off the rings, with an arrow to the cell that it will take."""
    for kind, sector in arrivals:
        at = polar(bezel_middle(rings), sector + GRILLE_ASIDE / bezel_middle(rings) * SECTORS / (2 * np.pi))
        yield on_cell(_arriving(rings), sector)
        yield painted(_waiting_spot(), Pose(*at))
        parts = parts_of(build_body(kind), Pose(*at, turn=heading(kind, sector), scale=0.55))
        yield Layer(parts, outline=WHITE)


@cache
def _opening(ring: int, colour: Colour) -> Mesh:
    edge = rectangle(0.46, GAP - 0.02)
    return (polygon(edge, faded(EDGE_COLOUR, 0.7)) + dashed(edge, 0.034, faded(colour, 0.9), 0.14)).at(
        y=gap_radius(ring)
    )


@cache
def _stepping(ring: int, way: int, colour: Colour) -> Mesh:
    """In the gap, leading up to a bridge's next place."""
    radius = gap_radius(ring)
    bearings = np.degrees(np.linspace(-min(0.85, radius * 0.36), -0.27, 5) / radius) * way
    return merged(arrow(arc(radius, bearings), 0.05, colour))


@cache
def _turning(ring: int, by: int) -> Mesh:
    """On the line between two cells, a chevron for each sector of the turn."""
    points = np.array([(-0.06, 0.15), (0.07, 0), (-0.06, -0.15)]) * (np.sign(by), 1)
    chevron = stroke(points, 0.11, EDGE_COLOUR) + stroke(points, 0.055, PALE)
    return merged(chevron.at(x=0.13 * (index - (abs(by) - 1) / 2)) for index in range(abs(by))).at(y=radius_of(ring))


@cache
def _waiting_spot() -> Mesh:
    return polygon(circle(24, 0.36), EDGE_COLOUR) + dashed(circle(24, 0.36), 0.035, WHITE, 0.16)


@cache
def _arriving(rings: int) -> Mesh:
    line = np.array([(GRILLE_ASIDE, bezel_middle(rings) - 0.2), (GRILLE_ASIDE * 0.62, radius_of(rings) + 0.12)])
    return merged(arrow(line, 0.06, WHITE))
