"""What the player may choose on the machine: steps, targets, the selection and the cursor."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from components.machine import Place
from components.position import Position
from render.gl.layers import Layer, painted
from render.gl.mesh import Colour, Mesh, Pose, merged
from render.stage.camera import Aim
from render.stage.dial import SECTOR_DEGREES, cell_outline, spot
from render.stage.marks import MachineMarks
from render.stage.scenery.cell_names import lit_name
from render.stage.shapes.flat import border, polygon, segment, strip, stroke
from render.stage.shapes.materials import ALARM, GOLD, SKY, WHITE, faded
from render.stage.shapes.solids import circle, inset

STEP_DOT = polygon(circle(16, 0.085), SKY, 0.02)


def on_cell(mesh: Mesh, sector: float) -> Layer:
    """A mark that was built at 12 o'clock, turned to its sector."""
    return painted(mesh, Pose(turn=sector * SECTOR_DEGREES))


def _highlight(ring: int, colour: Colour, strength: float) -> Mesh:
    edge = cell_outline(ring, 0.06)
    half = len(edge) // 2
    wash = strip([edge[:half], edge[half:][::-1]], [faded(colour, strength)] * 2, closed=False)
    return wash + border(edge, 0.12, faded(colour, 0.3), faded(colour, 0)) + border(edge, 0.035, colour)


@cache
def _step(ring: int) -> Mesh:
    return _highlight(ring, SKY, 0.16)


@cache
def _selection(ring: int) -> Mesh:
    return _highlight(ring, WHITE, 0.12)


@cache
def sight(ring: int, colour: Colour) -> Mesh:
    """Four heavy corners round a target."""
    edge = inset(cell_outline(ring, 0.06), 0.035)
    half, corners = len(edge) // 2, []
    for index in (0, half - 1, half, -1):
        loop = np.roll(edge, -index, 0)
        arms = [segment(np.vstack([loop[:1], way]), 0, 0.26) for way in (loop[1:], loop[:0:-1])]
        corners.append(stroke(np.vstack([arms[0][::-1], arms[1][1:]]), 0.085, WHITE))
    return _highlight(ring, colour, 0.4) + merged(corners)


@cache
def _cursor(ring: int) -> Mesh:
    return border(cell_outline(ring, 0), 0.05, WHITE)


def choice_layers(marks: MachineMarks, position: Position, aim: Aim) -> Iterator[Layer]:
    friends = {automaton.at for automaton in position.automata}
    for place in sorted(marks.steps):
        yield on_cell(_step(place.ring), place.sector)
        yield painted(STEP_DOT, Pose(*aim.toward(*spot(*place), -0.12)))
        yield lit_name(place, aim.bearing)
    for ring, sector in sorted(marks.targets):
        yield on_cell(sight(ring, GOLD if Place(ring, sector) in friends else ALARM), sector)
    if selected := position.unit(marks.selected):
        yield on_cell(_selection(selected.at.ring), selected.at.sector)
    if marks.hover:
        yield on_cell(_cursor(marks.hover[0]), marks.hover[1])
