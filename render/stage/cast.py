"""Turns the figures and bursts of an instant into layers."""

from functools import cache
from math import atan2, cos, degrees, hypot, pi, radians, sin
from random import Random
from typing import NamedTuple

from components.tables import AUTOMATA
from render.gl.layers import Layer, Part
from render.gl.mesh import Colour, Mesh, Pose, merged
from render.stage.camera import Aim
from render.stage.dial import spot
from render.stage.figures import Burst, Figure
from render.stage.models.blight import HABITS, bloom_height, extent
from render.stage.models.bodies import apply_frozen, build_body, parts_of, refresh_rust, refresh_winding
from render.stage.pointers.gauges import pips
from render.stage.shapes.inks import border, haze, patch
from render.stage.shapes.materials import BLACK, GOLD, STAIN, WHITE, as_light, thinned
from render.stage.shapes.solids import circle
from systems.units import heading

SCALE = 1.12
LUNGE = 0.35
IDLE_S, IDLE_STEPS = 3.0, 72
"""Idle motion comes round in whole steps, so that its sprites are drawn once and used again."""
BLOOMLIGHT: Colour = (1, 0.25, 0.12, 1)


class Staged(NamedTuple):
    """One figure's layers, by where they go in the picture."""

    at: tuple[float, float]
    floor: list[Layer]
    body: list[Layer]
    pips: list[Layer]


@cache
def _pool(winding: int) -> Mesh:
    """An automaton's contact shadow, in the light of its coils."""
    return haze(0.72, as_light(GOLD, 0.05 * winding), core=0.3) + haze(0.5, thinned(BLACK, 0.9), core=0.62)


@cache
def _stain(kind: str) -> Mesh:
    habit = HABITS[kind]
    stain = haze(1, thinned(STAIN, 0.9), core=0.45) + haze(0.75, thinned(BLACK, 0.8), core=0.4)
    return stain.stretched(habit.width + 0.33, habit.depth + 0.3)


@cache
def _breath() -> Mesh:
    return haze(0.3, as_light(BLOOMLIGHT, 0.75))


def _pose(figure: Figure) -> Pose:
    x, y = spot(figure.ring, figure.sector)
    turn = heading(figure.kind, figure.sector)
    if figure.lunge:
        across, up = figure.quarry[0] - x, figure.quarry[1] - y
        turn += ((degrees(atan2(across, up)) - turn + 180) % 360 - 180) * figure.lunge
        share = LUNGE * figure.lunge**2 / max(1, hypot(across, up)) ** 0.5
        x, y = x + across * share, y + up * share
    return Pose(x, y, figure.lift, turn, scale=SCALE * figure.size)


def staged(figure: Figure, aim: Aim, idle_time: float, selected: bool) -> Staged:
    pose, body = _pose(figure), build_body(figure.kind, figure.id)
    idle = int(idle_time / IDLE_S * IDLE_STEPS) % IDLE_STEPS / IDLE_STEPS
    facing = Pose(pose.x, pose.y, turn=aim.bearing, pitch=aim.elevation - 90)
    glow = []
    if figure.kind in AUTOMATA:
        body = apply_frozen(refresh_winding(body, figure.strength), figure.slump)
        ground = Part(_pool(figure.strength), (pose._replace(z=0),))
    else:
        body = refresh_rust(body, figure.strength)
        ground = Part(
            _stain(figure.kind), (pose._replace(z=0, scale=pose.scale * extent(figure.kind, figure.strength)),)
        )
        heart = facing._replace(
            z=pose.z + (bloom_height(figure.kind, figure.strength) + 0.04) * pose.scale, scale=pose.scale
        )
        breath = round(4 + 4 * sin(2 * pi * idle + figure.id)) / 10
        glow.append(Layer((Part(_breath(), (heart,), (breath, 0, 0, 0)),), "paint", 0))
    parts = parts_of(body, pose, figure.flash, figure.swing, idle, aim.bearing)
    shadow = Layer(parts_of(body, pose, 0, figure.swing, 0, aim.bearing)[:2], "shadow", 0.5, opacity=0.45)
    forward = radians(aim.bearing)
    feet = facing._replace(x=pose.x - 0.47 * sin(forward), y=pose.y - 0.47 * cos(forward))
    row = Layer((Part(pips(figure.kind, figure.strength), (feet,)),), "paint", opacity=min(1, figure.size))
    return Staged(
        (pose.x, pose.y),
        [Layer((ground,), "paint", 0), shadow],
        [Layer(parts, outline=WHITE if selected else BLACK), *glow],
        [row] if figure.strength else [],
    )


@cache
def _ripple(ink: Colour) -> Mesh:
    return border(circle(48, 0.7), 0.16, thinned(ink, 0.9), thinned(ink, 0))


@cache
def _flakes(ink: Colour) -> Mesh:
    dice = Random(0)
    flake = patch([(0.04, 0), (0, 0.11), (-0.035, 0.01), (0, -0.05)], ink)
    return merged(
        flake.at(y=dice.uniform(0.35, 0.75), scale=dice.uniform(0.6, 1.3)).at(
            turn=26 * index, pitch=-dice.uniform(0, 60)
        )
        for index in range(14)
    )


def burst_layer(burst: Burst) -> Layer:
    """Flakes that fly and fall, or a ripple across the floor."""
    spread = 1 - (1 - burst.progress) ** 3
    height = 0.35 + burst.progress * (1 - 1.4 * burst.progress) if burst.flakes else 0
    pose = Pose(*burst.at, height, scale=burst.size * (0.25 + 0.75 * spread))
    mesh = _flakes(burst.ink) if burst.flakes else _ripple(burst.ink)
    return Layer((Part(mesh, (pose,), (burst.progress**2, 0, 0, 0)),), "paint", 0)
