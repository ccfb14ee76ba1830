"""The five automata, each with a feature of its own. A new one needs a function here, and its row in `MODELS`."""

from collections.abc import Callable
from functools import cache
from math import cos, pi, radians, sin
from typing import NamedTuple

import numpy as np

from components.tables import AutomatonKind
from render.gl.mesh import Mesh, Pose
from render.stage.dial import SECTOR_DEGREES
from render.stage.models.trunk import SHOULDER, head, shoulders, trunk
from render.stage.shapes.materials import BRASS, STEEL
from render.stage.shapes.solids import ball, block, dished, drum, hoop, lathe, occluded, pillowed, rod, slab, toothed

Stances = tuple[tuple[float, float], tuple[float, float]]
SIDE_ON: Stances = (78, 96), (264, 282)
FACE_ON: Stances = (-24, 24), (156, 204)
BROADSIDE: Stances = (0, 0), (180, 180)


class Action(NamedTuple):
    swing: float
    """How far through its act it is, from 0 to 1."""
    idle: float
    """The idle clock, which comes round from 0 to 1."""
    heading: float
    """The feature's, where 0 is away from the camera."""

    @property
    def blow(self) -> float:
        """Draws back, strikes home at 1, and recovers."""
        return float(np.interp(self.swing, (0, 0.22, 0.42, 0.6, 1), (0, -0.35, 1, 1, 0)))


class Model(NamedTuple):
    fixed: Mesh
    """What it has besides the trunk, that doesn't move."""
    feature: Mesh
    """Built about its own pivot."""
    pose: Callable[[Action], Pose]
    stances: Stances
    """Like an actor, it holds its feature where the house can see it: within one of two spans of heading."""

    def stance(self, heading: float) -> float:
        """The feature's heading for the body's. It changes span between two sectors, so never at rest."""
        (low, high), (next_low, next_high) = self.stances
        headings, shown = [], []
        for start, end, onward in ((low, high, next_low), (next_low, next_high, low + 360)):
            change = ((end + onward) / 2 // SECTOR_DEGREES + 0.5) * SECTOR_DEGREES
            headings += [start, end, change - 9, change + 9]
            shown += [start, end, end, onward]
        return float(np.interp((heading - low) % 360 + low, headings, shown))


def _hammer() -> Model:
    face = lathe([(0.13, 0), (0.2, 0.04), (0.205, 0.14), (0.165, 0.175), (0, 0.175)], STEEL.times(1.3), 4, flat=True)
    cheeks = block(0.22, 0.36, 0.22, STEEL.times(0.5), 0.03) + block(0.26, 0.14, 0.26, BRASS, 0.025)
    weight = pillowed(cheeks + face.at(y=0.16, pitch=90).around(2), 0.7)
    haft = rod((0, 0, -0.12), (0, 0, 0.7), 0.048, BRASS) + ball(0.075, BRASS, 8)

    def pose(action: Action) -> Pose:
        return Pose(0, 0.25, SHOULDER - 0.1, pitch=9 + 88 * action.blow)

    return Model(head() + shoulders(), haft + weight.at(z=0.7), pose, SIDE_ON)


def _lancer() -> Model:
    point = lathe([(0.085, 0.16), (0.066, 0.55), (0, 1.14)], STEEL.times(1.6), 10)
    guard = lathe([(0, 0.02), (0.18, 0), (0.19, 0.025), (0.12, 0.09), (0.08, 0.2)], BRASS, 14)
    butt = rod((0, 0, -0.36), (0, 0, 0.05), 0.04, STEEL) + ball(0.1, STEEL.times(0.55), 8).at(y=-0.09, z=-0.08)
    spike = lathe([(0.07, 0), (0.03, 0.08), (0, 0.22)], BRASS, 8).at(z=SHOULDER + 0.29)

    def pose(action: Action) -> Pose:
        return Pose(0, 0.28 + 0.22 * action.blow, SHOULDER - 0.02, pitch=30 + 70 * abs(action.blow))

    return Model(head() + spike + shoulders(), point + guard + butt, pose, SIDE_ON)


def _pawl() -> Model:
    steel = STEEL.times(1.1)._replace(polish=0.75, grain=0.25)
    teeth = slab(toothed(10, 0.5, 0.16, ratchet=True), 0.06, steel, 0.016, bore=0.26)
    back = [(0, -0.1), (0.1, -0.1), (0.12, -0.065), (0.24, -0.065), (0.29, -0.09)]
    boss = lathe([*back, (0.29, 0.01), (0.25, 0.035), (0.22, 0.01), (0.12, 0.03)], BRASS)
    shield = dished(teeth + boss + ball(0.11, STEEL).stretched(z=0.8).at(z=0.03), 0.45).at(pitch=90)

    def pose(action: Action) -> Pose:
        # Its top leans away from the camera, so that it is seen round. In front it is raised, to show the coils.
        away = cos(radians(action.heading))
        height = SHOULDER + 0.26 - 0.16 * away
        return Pose(0, 0.27 + 0.05 * away + 0.3 * action.blow, height, pitch=28 * away, roll=72 * action.swing)

    return Model(head() + shoulders(), shield, pose, FACE_ON)


def _winder() -> Model:
    wing = hoop(0.17, 0.048, BRASS.times(1.5)).stretched(y=1.5).at(pitch=90)
    stem = lathe([(0.07, -0.3), (0.045, -0.24), (0.045, -0.08), (0.08, -0.04), (0.08, 0.05), (0, 0.1)], BRASS, 10)

    def pose(action: Action) -> Pose:
        click = min(1, action.idle * 4)
        return Pose(z=SHOULDER + 0.56, turn=180 * click * click * (3 - 2 * click) % 180 + 720 * action.swing)

    return Model(head(0.165), stem + wing.at(x=0.25, z=0.08).around(2), pose, BROADSIDE)


def _governor() -> Model:
    """Three fly-balls, since two would hide each other twice in every turn."""
    top, weight = (0, 0, 0.56), (0, 0.42, 0.26)
    arm = rod(top, weight, 0.026, BRASS, sides=6) + rod((0, 0.22, 0.4), (0, 0, 0.14), 0.02, BRASS, sides=6)
    spindle = rod((0, 0, 0), top, 0.028, STEEL) + drum(0.065, 0.07, BRASS, sides=10).at(z=0.15)
    flyballs = (arm + ball(0.135, STEEL.times(1.3), 12).at(*weight)).around(3)

    def pose(action: Action) -> Pose:
        turn = round(360 * action.idle % 120, 6) + 480 * action.swing
        return Pose(z=SHOULDER + 0.17, turn=turn - action.heading, scale=1 + 0.2 * sin(pi * action.swing))

    return Model(head(0.135), spindle + ball(0.06, BRASS, 8).at(*top) + flyballs, pose, BROADSIDE)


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
