"""The five automata. All share a trunk that is one great spring, and each has a feature of its own."""

from collections.abc import Callable
from functools import cache
from math import pi, sin
from typing import NamedTuple

import numpy as np

from components.tables import FULL_WINDING, AutomatonKind
from render.gl.mesh import Mesh, Pose, merged
from render.stage.shapes.materials import BRASS, IRON, LENS, SOOT, SPRING_GOLD, STEEL
from render.stage.shapes.solids import ball, block, dished, drum, hoop, lathe, occluded, pillowed, rod, slab, toothed

FIRST_COIL, COIL_PITCH = 0.19, 0.084
SHOULDER = 0.72
HEIGHT = 1.3


class Model(NamedTuple):
    fixed: Mesh
    """What it has besides the common trunk, that doesn't move."""
    feature: Mesh
    """Built about its own pivot."""
    pose: Callable[[float, float], Pose]
    """The feature's pose, from how far through its act it is and from the idle clock, which runs from 0 to 1."""
    stance: Callable[[float], float]
    """Like an actor, it holds its feature where the house can see it. From its heading as seen, this gives the feature's."""


def _side_on(heading: float) -> float:
    # It changes sides between two sectors, so never while it stands still under the home camera.
    return float(np.interp(heading, (0, 6, 24, 78, 96, 156, 174, 264, 282), (-78, -78, 78, 78, 96, 96, 264, 264, 282)))


def _face_on(heading: float) -> float:
    return float(
        np.interp(
            heading,
            (0, 30, 66, 84, 150, 210, 276, 294, 330, 360),
            (0, 24, 24, 152, 156, 204, 208, 336, 336, 360),
            left=heading,
        )
    )


def _broadside(_: float) -> float:
    return 0


@cache
def base() -> Mesh:
    """An iron foot, and the cog on which the body turns."""
    foot = lathe([(0.39, 0), (0.385, 0.035), (0.36, 0.055), (0, 0.055)], IRON.times(1.4), 20, smooth=True)
    cog = slab(toothed(14, 0.375, 0.055), 0.06, BRASS.times(0.5), 0, under=False).at(z=0.115)
    return foot + occluded(dished(cog, 0.45), np.hypot(*cog.points[:, :2].T) * 6 - 1)


@cache
def trunk() -> Mesh:
    core = lathe([(0.275, 0.05), (0.275, 0.125), (0.225, 0.13), (0.165, SHOULDER)], SOOT, 12)
    yoke = lathe([(0.15, -0.06), (0.205, -0.04), (0.21, 0), (0.17, 0.04), (0.13, 0.05)], BRASS, smooth=True)
    return core + (yoke + lathe([(0.14, 0.04), (0.07, 0.075), (0, 0.08)], IRON, 10)).at(z=SHOULDER)


@cache
def gauge(winding: int) -> Mesh:
    """Six coils, narrowing upward so that each shows from above. A spent one is dark and shrunken."""
    coils = []
    for index in range(FULL_WINDING):
        radius = 0.255 - 0.012 * index
        lit = index < winding
        section = [(0.012, -0.022), (0, 0), (0.02, 0.021)] if lit else [(0.008, -0.01), (0, 0), (0.012, 0.01)]
        profile = [(radius - (0 if lit else 0.015) - back, z) for back, z in section]
        coil = lathe(profile, SPRING_GOLD if lit else IRON.times(2.5), 16, smooth=True)
        coils.append(coil.at(z=FIRST_COIL + index * COIL_PITCH))
    return merged(coils)


def _head(radius: float = 0.15) -> Mesh:
    """A helm with a dark visor, whose two eyes are set high enough to be seen from above."""
    dome = [(0.7, -0.8), (0.98, -0.4), (1, 0.1), (0.82, 0.6), (0.45, 0.9), (0, 1)]
    visor = ball(0.72, SOOT._replace(polish=1), 10).stretched(1.12, 0.7, 0.62).at(y=0.58, z=0.16, pitch=-18)
    eye = ball(0.2, LENS, 6)
    face = visor + eye.at(0.32, 0.92, 0.33) + eye.at(-0.32, 0.92, 0.33)
    return (lathe(dome, BRASS, 14, smooth=True) + face).at(z=SHOULDER + 0.05 + radius * 0.75, scale=radius)


def _shoulders() -> Mesh:
    pauldron = lathe([(0.1, -0.035), (0.11, 0), (0.085, 0.05), (0, 0.08)], STEEL.times(0.55), 10, smooth=True)
    return pauldron.at(x=0.235, z=SHOULDER, roll=38).around(2)


def _blow(swing: float) -> float:
    """Draws back, strikes home at 1, and recovers."""
    return float(np.interp(swing, (0, 0.22, 0.42, 0.6, 1), (0, -0.35, 1, 1, 0)))


def _hammer() -> Model:
    cheeks = block(0.22, 0.36, 0.22, STEEL.times(0.5), 0.03)
    face = lathe([(0.13, 0), (0.2, 0.04), (0.205, 0.14), (0.165, 0.175), (0, 0.175)], STEEL.times(1.3), 4, flat=True)
    head = pillowed(cheeks + block(0.26, 0.14, 0.26, BRASS, 0.025) + face.at(y=0.16, pitch=90).around(2), 0.7)
    haft = rod((0, 0, -0.12), (0, 0, 0.7), 0.048, BRASS) + ball(0.075, BRASS, 8)
    feature = haft + head.at(z=0.7)

    def pose(swing: float, _: float) -> Pose:
        return Pose(0, 0.25, SHOULDER - 0.1, pitch=9 + 88 * _blow(swing))

    return Model(_head().at(y=0.02) + _shoulders(), feature, pose, _side_on)


def _lancer() -> Model:
    point = lathe([(0.085, 0.16), (0.068, 0.5), (0, 1.02)], STEEL.times(1.5), 10)
    guard = lathe([(0, 0.02), (0.18, 0), (0.19, 0.025), (0.12, 0.09), (0.08, 0.2)], BRASS, 14)
    butt = rod((0, 0, -0.36), (0, 0, 0.05), 0.04, STEEL)
    spike = lathe([(0.07, 0), (0.03, 0.08), (0, 0.22)], BRASS, 8).at(z=SHOULDER + 0.29)

    def pose(swing: float, _: float) -> Pose:
        blow = _blow(swing)
        return Pose(0, 0.27 + 0.22 * blow, SHOULDER - 0.04, pitch=36 + 64 * abs(blow))

    return Model(_head() + spike + _shoulders(), point + guard + butt, pose, _side_on)


def _pawl() -> Model:
    teeth = slab(
        toothed(10, 0.52, 0.16, ratchet=True), 0.06, STEEL.times(1.2)._replace(polish=0.7, grain=0.25), 0.016, bore=0.26
    )
    boss = lathe(
        [
            (0, -0.1),
            (0.1, -0.1),
            (0.12, -0.065),
            (0.24, -0.065),
            (0.29, -0.09),
            (0.29, 0.01),
            (0.25, 0.035),
            (0.22, 0.01),
            (0.12, 0.03),
        ],
        BRASS,
    )
    shield = dished(teeth + boss + ball(0.11, STEEL).stretched(z=0.8).at(z=0.03), 0.45).at(pitch=90)

    def pose(swing: float, _: float) -> Pose:
        return Pose(0, 0.27 + 0.3 * _blow(swing), SHOULDER + 0.2, pitch=-2, roll=72 * swing)

    return Model(_head().at(y=-0.02) + _shoulders(), shield, pose, _face_on)


def _winder() -> Model:
    wing = hoop(0.155, 0.055, BRASS.times(1.15)).stretched(y=1.2).at(pitch=90)
    stem = lathe([(0.07, -0.3), (0.045, -0.24), (0.045, -0.08), (0.08, -0.04), (0.08, 0.05), (0, 0.1)], BRASS, 10)
    key = stem + wing.at(x=0.235, z=0.05).around(2)

    def pose(swing: float, idle: float) -> Pose:
        click = min(1, idle * 4)
        return Pose(z=SHOULDER + 0.56, turn=180 * click * click * (3 - 2 * click) % 180 + 720 * swing)

    return Model(_head(0.165), key, pose, _broadside)


def _governor() -> Model:
    top, weight = (0, 0, 0.56), (0.36, 0, 0.2)
    arm = rod(top, weight, 0.024, BRASS) + rod((0.2, 0, 0.36), (0, 0, 0.12), 0.02, BRASS)
    spindle = rod((0, 0, 0), top, 0.028, STEEL) + drum(0.065, 0.07, BRASS, sides=10).at(z=0.13)
    feature = spindle + ball(0.06, BRASS, 8).at(*top) + (arm + ball(0.14, BRASS.times(1.15), 14).at(*weight)).around(2)

    def pose(swing: float, idle: float) -> Pose:
        # It lingers broadside, where its shape is plainest.
        turn = 360 * idle % 180
        return Pose(
            z=SHOULDER + 0.17, turn=turn - 16 * sin(turn * pi / 90) + 540 * swing, scale=1 + 0.2 * sin(pi * swing)
        )

    return Model(_head(0.135), feature, pose, _broadside)


MODELS: dict[str, Callable[[], Model]] = {
    AutomatonKind.HAMMER: _hammer,
    AutomatonKind.LANCER: _lancer,
    AutomatonKind.PAWL: _pawl,
    AutomatonKind.WINDER: _winder,
    AutomatonKind.GOVERNOR: _governor,
}


@cache
def model_of(kind: str) -> Model:
    model = MODELS[kind]()
    fixed = trunk() + model.fixed
    return model._replace(fixed=occluded(fixed, 0.35 + fixed.points[:, 2]))
