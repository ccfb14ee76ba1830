"""Turns each unit of an animation frame into layers: its body, shadow, glow and gauge. Also the bursts round them."""

from functools import cache, lru_cache
from math import atan2, degrees, hypot, pi, sin
from random import Random
from typing import NamedTuple

from components.tables import AUTOMATA
from render.gl.layers import Layer, painted
from render.gl.mesh import Colour, Mesh, Pose, merged
from render.stage.animation import AnimatedUnit, Burst
from render.stage.camera import Aim
from render.stage.dial import spot
from render.stage.gauges import crust_gauge, winding_gauge
from render.stage.models.blight import BLIGHT_SHAPES, bloom_height, extent
from render.stage.models.bodies import apply_frozen, build_body, parts_of, refresh_rust, refresh_winding
from render.stage.outlook import Outlook
from render.stage.shapes.flat import border, polygon, soft_spot
from render.stage.shapes.materials import BLACK, STAIN, WHITE, additive, faded
from render.stage.shapes.solids import circle
from systems.units import heading

SCALE, BLIGHT_SCALE = 0.71, 0.78
SEEN_FROM = 52
"""A camera that is higher than this sees bodies leant back, since from above one would look much like another."""
LUNGE = 0.35
GAUGE_AHEAD = 0.335
AUTOMATON_AHEAD = 0.22
"""How much nearer the camera than its cell's middle an automaton stands, so that all of it is seen within the cell."""
IDLE_STEP_S, IDLE_STEPS = 1 / 24, 72
"""Idle motion repeats in whole steps, so that its sprites are drawn once and used again."""
HEAT: Colour = (1, 0.42, 0.05, 1)
NO_NEWS = Outlook()
BLOOM_GLOW = soft_spot(0.3, additive((1, 0.25, 0.12, 1), 0.75))


class UnitLayers(NamedTuple):
    """One unit's layers, by where they go in the picture."""

    at: tuple[float, float]
    friend: bool
    floor: list[Layer]
    body: Layer
    glow: list[Layer]
    gauge: list[Layer]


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
def _counter(friend: bool) -> Mesh:
    """What a unit lies on in the plan view: a brass-rimmed disc for an automaton, and a dark one for a blight."""
    ground, rim = ((0.1, 0.09, 0.07, 1), (0.85, 0.68, 0.36, 1)) if friend else ((0.13, 0.04, 0.02, 1), STAIN)
    return polygon(circle(32, 0.45), ground) + border(circle(32, 0.45), 0.035, rim)


def _pose(unit: AnimatedUnit) -> Pose:
    x, y = spot(unit.ring, unit.sector)
    turn = heading(unit.kind, unit.sector)
    if unit.lunge:
        across, up = unit.target_at[0] - x, unit.target_at[1] - y
        turn += ((degrees(atan2(across, up)) - turn + 180) % 360 - 180) * unit.lunge
        share = LUNGE * unit.lunge**2 / max(1, hypot(across, up)) ** 0.5
        x, y = x + across * share, y + up * share
    return Pose(x, y, unit.lift, turn, scale=(SCALE if unit.kind in AUTOMATA else BLIGHT_SCALE) * unit.size)


@lru_cache(maxsize=64)
def unit_layers(
    unit: AnimatedUnit,
    aim: Aim,
    idle_step: int = 0,
    selected: bool = False,
    flat: bool = False,
    letter: str = "",
    outlook: Outlook = NO_NEWS,
) -> UnitLayers:
    """`flat` is for the plan view. What follows it goes on the gauge."""
    kind, strength, middle, friend = unit.kind, unit.strength, _pose(unit), unit.kind in AUTOMATA
    idle = idle_step % IDLE_STEPS / IDLE_STEPS
    ahead = AUTOMATON_AHEAD if friend else BLIGHT_SHAPES[kind].height * 0.42 - 0.14
    x, y = aim.toward(middle.x, middle.y, ahead)
    pose = middle._replace(x=x, y=y)
    leant = Pose(x, y, pose.z, aim.bearing, max(0, aim.elevation - SEEN_FROM), scale=pose.scale)

    def glow_at(mesh: Mesh, height: float, fade: float = 0) -> Layer:
        facing = Pose(z=height, pitch=min(aim.elevation, SEEN_FROM) - 90)
        return painted(mesh, leant, facing, sharpness=0, fade=fade)

    if friend:
        body = apply_frozen(refresh_winding(build_body(kind, 0, unit.fittings), strength), unit.slump)
        ground = painted(_contact_shadow(strength), pose._replace(z=0), sharpness=0)
        glow = [glow_at(_coil_glow(strength), 0.1)] if strength else []
        # The cost keeps to the side that the bites' arrows don't come from. Across a bridge, they bow clockwise.
        sources = (spot(unit.ring, sector + (ring != unit.ring) / 2) for ring, sector in outlook.bitten_from)
        from_right = sum(aim.seen(*source)[0] - aim.seen(x, y)[0] for source in sources) > 0.01
        strength = strength if outlook.loss is None else outlook.winding
        gauge = winding_gauge(strength, outlook.loss, -1 if from_right else 1)
    else:
        body = refresh_rust(build_body(kind, unit.id), strength)
        ground = painted(_stain(kind), pose._replace(z=0, scale=pose.scale * extent(kind, strength)), sharpness=0)
        pulse = round(4 + 4 * sin(2 * pi * idle + unit.id)) / 10
        glow = [glow_at(BLOOM_GLOW, bloom_height(kind, strength) + 0.04, pulse)]
        gauge = crust_gauge(kind, strength, letter, outlook.stays, outlook.loss)
    # The shadow leaves out idle motion and small parts, and so is seldom drawn again.
    shadow = Layer(parts_of(body, pose, 0, unit.swing, 0, aim.bearing)[:2], "shadow", 0.5, opacity=0.45)
    floor = [painted(_counter(friend), Pose(middle.x, middle.y, scale=unit.size))] if flat else [ground, shadow]
    upright = parts_of(body, Pose(turn=pose.turn - aim.bearing), unit.flash, unit.swing, idle)
    parts = tuple(part._replace(poses=(leant, *part.poses)) for part in upright)
    at_feet = painted(gauge, aim.facing(*aim.toward(middle.x, middle.y, GAUGE_AHEAD)), opacity=min(1, unit.size))
    solid = Layer(parts, outline=WHITE if selected else BLACK, unit=unit.id)
    return UnitLayers((x, y), friend, floor, solid, glow, [at_feet] if strength else [])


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
