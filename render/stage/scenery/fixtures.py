"""The machine's fixtures, which are not part of a ring: bridges, vents, the gate and the escapement."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from math import cos, radians, sin

from components.level import Machine
from components.tables import NUMERALS
from render.gl.layers import Layer, Part, painted
from render.gl.mesh import Mesh, Pose, merged
from render.stage.dial import GAP, SECTOR_DEGREES, gap_radius, polar, shorter_way
from render.stage.scenery.rings import vent_mesh
from render.stage.shapes.flat import soft_spot
from render.stage.shapes.lettering import lettering
from render.stage.shapes.materials import BLACK, BRASS, STEEL, Material, additive
from render.stage.shapes.solids import (
    ball,
    block,
    cylinder,
    dished,
    lathe,
    pillowed,
    rectangle,
    rod,
    slab,
    torus,
    wheel,
)
from render.stage.timing import eased
from systems.geometry import next_line_up, shifted

LAMP = Material(0.12, 1.0, 0.5, polish=0.3, glow=1.1)
RUBY = Material(0.8, 0.02, 0.06, polish=0.6, glow=0.3)
DECK = Material(0.85, 0.5, 0.13, polish=0.5, glow=0.4)
GATEWAY = Material(0.1, 0.8, 0.45, polish=0.4, glow=0.5)
SPAN, WIDTH = GAP + 0.03, 0.7
GATE_GLOW = soft_spot(1.1, additive((0.2, 1, 0.66, 1), 0.55))
ESCAPE_TEETH = 15


@cache
def _bridge(deck: Material) -> Mesh:
    """A deck between two rails."""
    planks = slab(rectangle(WIDTH, SPAN), 0.05, deck, 0.015, under=False).at(z=0.03)
    ends = [(WIDTH / 2, side * (SPAN / 2 - 0.03), 0.02) for side in (-1, 1)]
    rail = merged(
        rod(end, (WIDTH / 2, 0, 0.08), 0.036, STEEL, sides=5) + ball(0.048, BRASS, 6).at(*end) for end in ends
    )
    return pillowed(planks, 0.25) + rail.around(2)


@cache
def _numeral_on_deck(sector: int) -> Mesh:
    text = NUMERALS[sector - 1]
    return lettering(text, 0.19, BLACK).stretched(x=min(1, 2.7 / len(text)))


@cache
def _gateposts() -> Mesh:
    post = lathe([(0.12, -0.05), (0.12, 0.04), (0.07, 0.08), (0.1, 0.14), (0, 0.15)], BRASS, 10)
    return (post + ball(0.095, LAMP, 10).at(z=0.2)).at(x=0.43).around(2)


@cache
def _portcullis() -> Mesh:
    bars = merged(rod((x, -0.12, 0.05), (x, 0.12, 0.12), 0.028, STEEL, sides=6) for x in (-0.2, -0.07, 0.07, 0.2))
    return bars + block(0.66, 0.06, 0.06, STEEL, 0.015).at(z=0.12)


@cache
def _escape_wheel() -> Mesh:
    brass = BRASS.times(0.8)._replace(grain=0.3)
    inlay = torus(0.56, 0.03, BRASS.times(1.1), 30)
    return dished(wheel(ESCAPE_TEETH, 0.86, brass, ratchet=True), 0.5) + inlay + ball(0.085, RUBY).at(z=0.07)


@cache
def _anchor() -> Mesh:
    """Two curved arms of steel, each tipped with a ruby pallet."""
    joints = [(0, 0, 0), (0.24, -0.03, 0), (0.46, -0.13, 0), (0.64, -0.3, 0)]
    parts = [cylinder(0.13, 0.12, BRASS), ball(0.07, RUBY).at(z=0.06)]
    for side in (1, -1):
        arm = [(x * side, y, z) for x, y, z in joints]
        for index, (start, end) in enumerate(pairwise(arm)):
            parts.append(rod(start, end, 0.07 - 0.008 * index, STEEL.times(1.3), tip=0.062 - 0.008 * index))
        pallet = pillowed(block(0.1, 0.22, 0.08, RUBY), 0.8).at(0.58 * side, -0.39, turn=38 * side)
        parts += [ball(0.07, BRASS, 8).at(*arm[-1]), pallet]
    return merged(parts)


def _bridge_states(machine: Machine, ring: int, tick: int, tick_progress: float) -> Iterator[tuple[float, float]]:
    """Each bridge's sector, and how far open it is. A shut one waits where it will next open."""
    (when, sectors), (then, onward) = (next_line_up(machine.rings[ring - 1], each) for each in (tick, tick + 1))
    for sector, goal in zip(sectors, onward, strict=True):
        travel = shorter_way(goal - sector)
        opened = (when == tick) * (1 - tick_progress) + (then == tick + 1) * tick_progress
        yield sector + travel * tick_progress, opened * (abs(1 - 2 * tick_progress) if travel else 1)


@lru_cache(maxsize=2)
def vent_layers(machine: Machine) -> list[Layer]:
    mesh = vent_mesh(len(machine.rings))
    return [Layer((Part(mesh, (Pose(turn=vent * SECTOR_DEGREES),)),), outline=BLACK) for vent in machine.vents]


@lru_cache(maxsize=2)
def bridge_layers(machine: Machine, tick: int, tick_progress: float, bearing: float) -> list[tuple[Layer, ...]]:
    """Open, a bridge spans its gap and bears its sector's numeral. As it shuts it swings round and sinks."""
    layers: list[tuple[Layer, ...]] = []
    for ring in range(1, len(machine.rings) + 1):
        for sector, opened in _bridge_states(machine, ring, tick, tick_progress):
            shut, (x, y) = 1 - opened, polar(gap_radius(ring), sector)
            pose = Pose(x, y, -0.06 * shut, sector * SECTOR_DEGREES + 90 * shut, scale=1 - 0.7 * shut)
            bridge = Part(_bridge(GATEWAY if ring == 1 else DECK), (pose,), (0, 0, 0, 0.72 * shut))
            # On the near side of the dial it keeps to the deck's upper end, clear of the gauge of the piece within.
            seen = radians(sector * SECTOR_DEGREES - bearing)
            along = pose._replace(z=0.03), Pose(x=0.16 * sin(2 * seen) * (cos(seen) < 0), turn=bearing - pose.turn)
            numeral = painted(_numeral_on_deck(shifted(round(sector), 0)), *along)
            if opened:
                layers.append((Layer((bridge,), outline=BLACK), *([] if shut else [numeral])))
    return layers


def gate_layers(machine: Machine, tick: int, tick_progress: float) -> tuple[Layer, Layer]:
    """The gate's glow; and its posts, which stand within the hub and are barred while it is shut."""
    ((sector, opened),) = _bridge_states(machine, 1, tick, tick_progress)
    x, y = polar(gap_radius(1) - 0.3, sector)
    pose = Pose(x, y, turn=sector * SECTOR_DEGREES)
    bars = (Part(_portcullis(), (pose, Pose(pitch=-90 * opened, scale=1 - 0.9 * opened))),) if opened < 1 else ()
    glow = painted(GATE_GLOW, Pose(x, y), sharpness=0, fade=0.6 * (1 - opened))
    return glow, Layer((Part(_gateposts(), (pose,)), *bars), outline=BLACK)


def escapement_layer(pose: Pose, beats: float) -> Layer:
    """The wheel jumps half a tooth at the start of each beat, as the anchor rocks over."""
    beat, jump = int(beats) % 6, eased(min(1, round(beats % 1 * 24) / 4))
    rock = (jump if beat % 2 else 1 - jump) * 12 - 6
    anchor = Part(_anchor(), (pose, Pose(y=0.94, z=0.07, turn=rock)))
    escape_wheel = Part(_escape_wheel(), (pose, Pose(y=-0.1, turn=(beat + jump) * 180 / ESCAPE_TEETH)))
    return Layer((anchor, escape_wheel), outline=BLACK)
