"""Turns the figures and bursts of an instant into layers."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import atan2, degrees, hypot, pi, radians, sin, tan
from random import Random
from typing import NamedTuple

from components.tables import AUTOMATA
from render.gl.layers import Layer, Part
from render.gl.mesh import Colour, Mesh, Pose, merged
from render.stage.camera import Aim
from render.stage.dial import SECTOR_DEGREES, polar, spot
from render.stage.figures import Burst, Figure
from render.stage.models.blight import HABITS, bloom_height, extent
from render.stage.models.bodies import Body, apply_frozen, build_body, parts_of, refresh_rust, refresh_winding
from render.stage.models.trunk import HEIGHT
from render.stage.pointers.gauges import pips
from render.stage.shapes.inks import border, haze, patch
from render.stage.shapes.materials import BLACK, STAIN, WHITE, as_light, thinned
from render.stage.shapes.solids import circle
from systems.units import heading

SCALE = 1.04
LUNGE = 0.35
FEET = 0.4
LOW = 0.4
IDLE_S, IDLE_STEPS = 3.0, 72
"""Idle motion comes round in whole steps, so that its sprites are drawn once and used again."""
HEAT: Colour = (1, 0.42, 0.05, 1)
BLOOMLIGHT: Colour = (1, 0.25, 0.12, 1)


class Staged(NamedTuple):
    """One figure's layers, by where they go in the picture."""

    at: tuple[float, float]
    tall: bool
    low: bool
    ground: Layer
    shadow: Layer
    body: Layer
    glow: list[Layer]
    pips: list[Layer]


@cache
def _pool(winding: int) -> Mesh:
    """An automaton's contact shadow, in the light of its coils."""
    return haze(0.72, as_light(HEAT, 0.06 * winding), core=0.3) + haze(0.5, thinned(BLACK, 0.9), core=0.62)


@cache
def _heat(winding: int) -> Mesh:
    """The glare round the coils that are lit."""
    return (
        haze(0.42, as_light(HEAT, 0.2 + 0.02 * winding), core=0.2)
        .stretched(y=0.65 + 0.05 * winding)
        .at(y=0.025 * winding - 0.1)
    )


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


def _automaton(figure: Figure, pose: Pose, aim: Aim) -> tuple[Body, Part, list[Part]]:
    """Its body, what it casts on the floor, and what glows over it. So too for a blight."""
    body = apply_frozen(refresh_winding(build_body(figure.kind), figure.strength), figure.slump)
    coils = aim.facing(pose.x, pose.y, pose.z + 0.1)._replace(scale=pose.scale)
    glow = [Part(_heat(figure.strength), (coils,))] if figure.strength else []
    return body, Part(_pool(figure.strength), (pose._replace(z=0),)), glow


def _blight(figure: Figure, pose: Pose, aim: Aim, idle: float) -> tuple[Body, Part, list[Part]]:
    kind, crust = figure.kind, figure.strength
    stain = Part(_stain(kind), (pose._replace(z=0, scale=pose.scale * extent(kind, crust)),))
    heart = aim.facing(pose.x, pose.y, pose.z + (bloom_height(kind, crust) + 0.04) * pose.scale)
    faded = round(4 + 4 * sin(2 * pi * idle + figure.id)) / 10
    breath = Part(_breath(), (heart._replace(scale=pose.scale),), (faded, 0, 0, 0))
    return refresh_rust(build_body(kind, figure.id), crust), stain, [breath]


def staged(figure: Figure, aim: Aim, idle_time: float = 0, selected: bool = False) -> Staged:
    pose, tall = _pose(figure), figure.kind in AUTOMATA
    idle = int(idle_time / IDLE_S * IDLE_STEPS) % IDLE_STEPS / IDLE_STEPS
    body, ground, glow = _automaton(figure, pose, aim) if tall else _blight(figure, pose, aim, idle)
    parts = parts_of(body, pose, figure.flash, figure.swing, idle, aim.bearing)
    # The shadow leaves out idle motion and small parts, and so is seldom drawn again.
    shadow = Layer(parts_of(body, pose, 0, figure.swing, 0, aim.bearing)[:2], "shadow", 0.5, opacity=0.45)
    back_x, back_y = polar(FEET, aim.bearing / SECTOR_DEGREES)
    row = Part(pips(figure.kind, figure.strength), (aim.facing(pose.x - back_x, pose.y - back_y),))
    return Staged(
        (pose.x, pose.y),
        tall,
        low=not tall and bloom_height(figure.kind, figure.strength) < LOW,
        ground=Layer((ground,), "paint", 0),
        shadow=shadow,
        body=Layer(parts, outline=WHITE if selected else BLACK),
        glow=[Layer((part,), "paint", 0) for part in glow],
        pips=[Layer((row,), "paint", opacity=min(1, figure.size))] if figure.strength else [],
    )


def glimpses(figures: Sequence[Staged], aim: Aim) -> Iterator[Layer]:
    """A low blight that stands behind an automaton shows through it, so that none is ever lost to sight."""
    hidden_depth = 0.25 + HEIGHT * SCALE / tan(radians(aim.elevation))
    tall = [aim.seen(*figure.at) for figure in figures if figure.tall]
    for figure in figures:
        x, y = aim.seen(*figure.at)
        if figure.low and any(abs(x - right) < 0.65 and 0 < y - back < hidden_depth for right, back in tall):
            yield figure.body._replace(opacity=0.55)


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
