"""Turns each unit of an animation frame into layers: its body, shadow, glow and pips. Also the bursts round them."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import atan2, degrees, hypot, pi, radians, sin, tan
from random import Random
from typing import NamedTuple

import numpy as np

from components.tables import AUTOMATA, FULL_WINDING, full_crust
from render.gl.layers import Layer, painted
from render.gl.mesh import Colour, Mesh, Pose, merged
from render.stage.animation import AnimatedUnit, Burst
from render.stage.camera import Aim
from render.stage.dial import SECTOR_DEGREES, polar, spot
from render.stage.models.automata import HEIGHT
from render.stage.models.blight import BLIGHT_SHAPES, bloom_height, extent
from render.stage.models.bodies import apply_frozen, build_body, parts_of, refresh_rust, refresh_winding
from render.stage.shapes.flat import border, polygon, soft_spot
from render.stage.shapes.materials import BLACK, EMBER, GOLD, STAIN, WHITE, additive, faded
from render.stage.shapes.solids import circle, rectangle
from systems.units import heading

SCALE = 1.04
LUNGE = 0.35
PIPS_AHEAD, PIP_PITCH = 0.4, 0.135
LOW_BLIGHT = 0.4
IDLE_S, IDLE_STEPS = 3.0, 72
"""Idle motion repeats in whole steps, so that its sprites are drawn once and used again."""
HEAT: Colour = (1, 0.42, 0.05, 1)
SPENT: Colour = (0.33, 0.33, 0.36, 1)
BLOOM_GLOW = soft_spot(0.3, additive((1, 0.25, 0.12, 1), 0.75))


class UnitLayers(NamedTuple):
    """One unit's layers, by where they go in the picture."""

    at: tuple[float, float]
    tall: bool
    low: bool
    ground: Layer
    shadow: Layer
    body: Layer
    glow: list[Layer]
    pips: list[Layer]


@cache
def _contact_shadow(winding: int) -> Mesh:
    """An automaton's contact shadow, in the light of its coils."""
    return soft_spot(0.72, additive(HEAT, 0.06 * winding), core=0.3) + soft_spot(0.5, faded(BLACK, 0.9), core=0.62)


@cache
def _coil_glow(winding: int) -> Mesh:
    """The glare round the coils that are lit."""
    glow = soft_spot(0.42, additive(HEAT, 0.2 + 0.02 * winding), core=0.2)
    return glow.stretched(y=0.65 + 0.05 * winding).at(y=0.025 * winding - 0.1)


@cache
def _stain(kind: str) -> Mesh:
    shape = BLIGHT_SHAPES[kind]
    stain = soft_spot(1, faded(STAIN, 0.9), core=0.45) + soft_spot(0.75, faded(BLACK, 0.8), core=0.4)
    return stain.stretched(shape.width + 0.33, shape.depth + 0.3)


@cache
def _pips(kind: str, strength: int) -> Mesh:
    """Winding is bars in two groups of three, and crust is diamonds. A spent pip is small as well as dark."""
    if kind in AUTOMATA:
        places = (np.arange(FULL_WINDING) - (FULL_WINDING - 1) / 2) * PIP_PITCH
        places += np.sign(places) * 0.02
        full, spent = polygon(rectangle(0.092, 0.15, 0.015), GOLD), polygon(rectangle(0.07, 0.04), SPENT)
    else:
        places = (np.arange(full_crust(kind)) - (full_crust(kind) - 1) / 2) * PIP_PITCH * 1.25
        diamond = np.array([(1, 0), (0, 1.15), (-1, 0), (0, -1.15)])
        full, spent = polygon(diamond * 0.074, EMBER), polygon(diamond * 0.035, SPENT)
    edge = rectangle(float(np.ptp(places)) + 0.2, 0.235, 0.05)
    row = [(full if index < strength else spent).at(x=x) for index, x in enumerate(places)]
    return merged([polygon(edge, faded(BLACK, 0.92)), border(edge, 0.014, faded(SPENT, 0.8)), *row]).at(scale=1.1)


def _pose(unit: AnimatedUnit) -> Pose:
    x, y = spot(unit.ring, unit.sector)
    turn = heading(unit.kind, unit.sector)
    if unit.lunge:
        across, up = unit.target_at[0] - x, unit.target_at[1] - y
        turn += ((degrees(atan2(across, up)) - turn + 180) % 360 - 180) * unit.lunge
        share = LUNGE * unit.lunge**2 / max(1, hypot(across, up)) ** 0.5
        x, y = x + across * share, y + up * share
    return Pose(x, y, unit.lift, turn, scale=SCALE * unit.size)


def unit_layers(unit: AnimatedUnit, aim: Aim, idle_time: float = 0, selected: bool = False) -> UnitLayers:
    kind, strength, pose, tall = unit.kind, unit.strength, _pose(unit), unit.kind in AUTOMATA
    idle = int(idle_time / IDLE_S * IDLE_STEPS) % IDLE_STEPS / IDLE_STEPS

    def glow_at(mesh: Mesh, height: float, fade: float = 0) -> Layer:
        facing = aim.facing(pose.x, pose.y, pose.z + height)._replace(scale=pose.scale)
        return painted(mesh, facing, sharpness=0, fade=fade)

    if tall:
        body = apply_frozen(refresh_winding(build_body(kind), strength), unit.slump)
        ground = painted(_contact_shadow(strength), pose._replace(z=0), sharpness=0)
        glow = [glow_at(_coil_glow(strength), 0.1)] if strength else []
    else:
        body = refresh_rust(build_body(kind, unit.id), strength)
        ground = painted(_stain(kind), pose._replace(z=0, scale=pose.scale * extent(kind, strength)), sharpness=0)
        pulse = round(4 + 4 * sin(2 * pi * idle + unit.id)) / 10
        glow = [glow_at(BLOOM_GLOW, (bloom_height(kind, strength) + 0.04) * pose.scale, pulse)]
    # The shadow leaves out idle motion and small parts, and so is seldom drawn again.
    shadow = Layer(parts_of(body, pose, 0, unit.swing, 0, aim.bearing)[:2], "shadow", 0.5, opacity=0.45)
    solid = Layer(parts_of(body, pose, unit.flash, unit.swing, idle, aim.bearing), outline=WHITE if selected else BLACK)
    x, y = polar(PIPS_AHEAD, aim.bearing / SECTOR_DEGREES)
    pips = painted(_pips(kind, strength), aim.facing(pose.x - x, pose.y - y), opacity=min(1, unit.size))
    low = not tall and bloom_height(kind, strength) < LOW_BLIGHT
    return UnitLayers((pose.x, pose.y), tall, low, ground, shadow, solid, glow, [pips] if strength else [])


def see_through_layers(units: Sequence[UnitLayers], aim: Aim) -> Iterator[Layer]:
    """A low blight that stands behind an automaton shows through it, so that none is ever lost to sight."""
    hidden_depth = 0.25 + HEIGHT * SCALE / tan(radians(aim.elevation))
    tall = [aim.seen(*unit.at) for unit in units if unit.tall]
    for unit in units:
        x, y = aim.seen(*unit.at)
        if unit.low and any(abs(x - right) < 0.65 and 0 < y - back < hidden_depth for right, back in tall):
            yield unit.body._replace(opacity=0.55)


@cache
def _ripple(colour: Colour) -> Mesh:
    return border(circle(48, 0.7), 0.16, faded(colour, 0.9), faded(colour, 0))


@cache
def _flakes(colour: Colour) -> Mesh:
    rng = Random(0)
    flake = polygon([(0.04, 0), (0, 0.11), (-0.035, 0.01), (0, -0.05)], colour)
    flakes = (flake.at(y=rng.uniform(0.35, 0.75), scale=rng.uniform(0.6, 1.3)) for _ in range(14))
    return merged(each.at(turn=26 * index, pitch=-rng.uniform(0, 60)) for index, each in enumerate(flakes))


def burst_layer(burst: Burst) -> Layer:
    """Flakes that fly and fall, or a ripple across the floor."""
    spread = 1 - (1 - burst.progress) ** 3
    height = 0.35 + burst.progress * (1 - 1.4 * burst.progress) if burst.flakes else 0
    pose = Pose(*burst.at, height, scale=burst.size * (0.25 + 0.75 * spread))
    mesh = _flakes(burst.colour) if burst.flakes else _ripple(burst.colour)
    return painted(mesh, pose, sharpness=0, fade=burst.progress**2)
