"""What belongs to the frame and lies over the rings: bridges, vents, the gate and the escapement."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from components.level import Machine
from render.gl.layers import Layer, Part
from render.gl.mesh import Mesh, Pose, merged
from render.stage.cues import eased
from render.stage.dial import GAP, SECTOR_DEGREES, gap_radius, polar, shorter_way
from render.stage.scenery.rings import vent_mesh, vent_stain
from render.stage.shapes.inks import haze
from render.stage.shapes.materials import BLACK, BRASS, STEEL, Material, as_light
from render.stage.shapes.solids import ball, block, dished, drum, hoop, lathe, oblong, pillowed, rod, slab, wheel
from systems.geometry import next_line_up

LAMP = Material(0.12, 1.0, 0.5, polish=0.3, glow=1.1)
RUBY = Material(0.8, 0.02, 0.06, polish=0.6, glow=0.3)
DECK = Material(0.85, 0.5, 0.13, polish=0.7, glow=0.12)
GATEWAY = Material(0.1, 0.8, 0.45, polish=0.4, glow=0.5)
SPAN = GAP + 0.3
GATELIGHT = (0.2, 1, 0.66, 1)
ESCAPE_TEETH = 15


@cache
def _bridge(deck: Material) -> Mesh:
    """A low arch between two rails."""
    plank = slab(oblong(0.4, SPAN / 3 - 0.02), 0.05, deck, 0, under=False)
    planks = merged(plank.at(y=step * SPAN / 3, z=0.075 - 0.025 * step**2, pitch=step * 14) for step in (-1, 0, 1))
    ends = [(0.22, side * SPAN / 2, 0.05) for side in (-1, 1)]
    rail = merged(rod(end, (0.22, 0, 0.14), 0.036, STEEL, sides=5) + ball(0.056, BRASS, 6).at(*end) for end in ends)
    return pillowed(planks, 0.45) + rail.around(2)


@cache
def _gateposts() -> Mesh:
    post = lathe([(0.14, -0.05), (0.14, 0.06), (0.09, 0.11), (0.07, 0.34), (0.12, 0.39), (0, 0.4)], BRASS, 10)
    return (post + ball(0.115, LAMP, 10).at(z=0.49)).at(x=0.38).around(2)


@cache
def _portcullis() -> Mesh:
    bars = merged(rod((x, 0, 0), (x, 0, 0.42), 0.028, STEEL, sides=6) for x in (-0.2, -0.07, 0.07, 0.2))
    return bars + block(0.66, 0.07, 0.06, STEEL, 0.015).at(z=0.3) + block(0.66, 0.07, 0.06, STEEL, 0.015).at(z=0.1)


@cache
def _lamplight() -> Mesh:
    return haze(1.1, as_light(GATELIGHT, 0.55))


@cache
def _escape_wheel() -> Mesh:
    brass = BRASS.times(0.8)._replace(grain=0.3)
    inlay = hoop(0.56, 0.03, BRASS.times(1.1), 30)
    return dished(wheel(ESCAPE_TEETH, 0.86, brass, ratchet=True), 0.5) + inlay + ball(0.085, RUBY).at(z=0.07)


@cache
def _anchor() -> Mesh:
    """Two curved arms of steel, each tipped with a ruby pallet."""
    joints = [(0, 0, 0), (0.24, -0.03, 0), (0.46, -0.13, 0), (0.64, -0.3, 0)]
    parts = [drum(0.13, 0.12, BRASS), ball(0.07, RUBY).at(z=0.06)]
    for side in (1, -1):
        arm = [(x * side, y, z) for x, y, z in joints]
        for index, (start, end) in enumerate(pairwise(arm)):
            parts.append(rod(start, end, 0.07 - 0.008 * index, STEEL.times(1.3), tip=0.062 - 0.008 * index))
        pallet = pillowed(block(0.1, 0.22, 0.08, RUBY), 0.8).at(0.58 * side, -0.39, turn=38 * side)
        parts += [ball(0.07, BRASS, 8).at(*arm[-1]), pallet]
    return merged(parts)


def _spans(machine: Machine, ring: int, tick: int, ticking: float) -> Iterator[tuple[float, float]]:
    """Each bridge's sector, and how far open it is. A shut one waits where it will next open."""
    (when, sectors), (then, onward) = (next_line_up(machine.rings[ring - 1], each) for each in (tick, tick + 1))
    for sector, goal in zip(sectors, onward, strict=True):
        travel = shorter_way(goal - sector)
        opened = (when == tick) * (1 - ticking) + (then == tick + 1) * ticking
        yield sector + travel * ticking, opened * (abs(1 - 2 * ticking) if travel else 1)


def _bridge_layers(machine: Machine, tick: int, ticking: float) -> list[Layer]:
    """Open, a bridge spans its gap. Shut, it has swung round to lie along it, sunk and in shade."""
    layers = []
    for ring in range(1, len(machine.rings) + 1):
        for sector, opened in _spans(machine, ring, tick, ticking):
            shut = 1 - opened
            x, y = polar(gap_radius(ring), sector)
            pose = Pose(x, y, -0.06 * shut, sector * SECTOR_DEGREES + 90 * shut, scale=1 - 0.52 * shut)
            if ring == 1:
                layers.append(Layer((Part(_lamplight(), (Pose(x, y),), (0.6 * shut, 0, 0, 0)),), "paint", 0))
            layers.append(
                Layer((Part(_bridge(GATEWAY if ring == 1 else DECK), (pose,), (0, 0, 0, 0.72 * shut)),), outline=BLACK)
            )
    return layers


def _vent_layers(machine: Machine) -> Iterator[Layer]:
    for sector in machine.vents:
        poses = (Pose(turn=sector * SECTOR_DEGREES),)
        yield Layer((Part(vent_stain(len(machine.rings)), poses),), "paint", 0)
        yield Layer((Part(vent_mesh(len(machine.rings)), poses),), outline=BLACK)


@lru_cache(maxsize=2)
def frame_layers(machine: Machine, tick: int, ticking: float) -> list[Layer]:
    """The vents and the bridges, `ticking` of the way from this tick to the next."""
    return [*_vent_layers(machine), *_bridge_layers(machine, tick, ticking)]


def gate_layer(machine: Machine, tick: int, ticking: float) -> tuple[tuple[float, float], Layer]:
    """The gate's posts, barred while it is shut, and the spot where they stand."""
    ((sector, opened),) = _spans(machine, 1, tick, ticking)
    x, y = polar(gap_radius(1) - 0.12, sector)
    pose = Pose(x, y, turn=sector * SECTOR_DEGREES)
    bars = (Part(_portcullis(), (pose, Pose(pitch=-90 * opened, scale=1 - 0.9 * opened))),) if opened < 1 else ()
    return (x, y), Layer((Part(_gateposts(), (pose,)), *bars), outline=BLACK)


def escapement_layer(pose: Pose, beats: float) -> Layer:
    """The wheel jumps half a tooth at the start of each beat, as the anchor rocks over."""
    update = int(beats) % 6
    jump = eased(min(1, round(beats % 1 * 24) / 4))
    rock = (jump if update % 2 else 1 - jump) * 12 - 6
    return Layer(
        (
            Part(_anchor(), (pose, Pose(y=0.94, z=0.07, turn=rock))),
            Part(_escape_wheel(), (pose, Pose(y=-0.1, turn=(update + jump) * 180 / ESCAPE_TEETH))),
        ),
        outline=BLACK,
    )
