"""The automata: one shared body, and a tool for each kind. A new kind needs a function here, and a row in `MODELS`."""

from collections.abc import Callable
from functools import cache
from math import cos, pi, radians, sin
from typing import NamedTuple

import numpy as np

from components.tables import FULL_WINDING, AutomatonKind
from render.gl.mesh import Mesh, Pose, merged
from render.stage.dial import SECTOR_DEGREES
from render.stage.shapes.materials import BRASS, IRON, LENS, SOOT, SPRING_GOLD, STEEL
from render.stage.shapes.solids import (
    ball,
    block,
    cylinder,
    dished,
    lathe,
    occluded,
    pillowed,
    rod,
    slab,
    toothed,
    torus,
)

FIRST_COIL, COIL_PITCH = 0.175, 0.076
SHOULDER = 0.64
HEIGHT = 1.35
"""To the top of the tool."""
HeadingRanges = tuple[tuple[float, float], tuple[float, float]]
SIDE_ON: HeadingRanges = (78, 96), (264, 282)
FACE_ON: HeadingRanges = (-24, 24), (156, 204)
FLAT_ON: HeadingRanges = (0, 0), (180, 180)


class Motion(NamedTuple):
    """What decides the pose of a tool."""

    swing: float
    """How far through its act it is, from 0 to 1."""
    idle: float
    """The idle clock, which comes round from 0 to 1."""
    heading: float
    """The tool's, where 0 is away from the camera."""

    @property
    def extension(self) -> float:
        """How far the tool is thrust out: it draws back, hits at 1, and returns."""
        return float(np.interp(self.swing, (0, 0.22, 0.42, 0.6, 1), (0, -0.35, 1, 1, 0)))


class AutomatonModel(NamedTuple):
    fixed: Mesh
    """What it has besides the torso, that doesn't move."""
    tool: Mesh
    """Built about its own pivot."""
    pose: Callable[[Motion], Pose]
    headings: HeadingRanges
    """The tool is held within one of these two ranges, so that the camera always sees its outline."""

    def tool_heading(self, heading: float) -> float:
        """The tool's heading for the body's. It changes range between two sectors, so never at rest."""
        (low, high), (next_low, next_high) = self.headings
        headings, shown = [], []
        for start, end, onward in ((low, high, next_low), (next_low, next_high, low + 360)):
            change = ((end + onward) / 2 // SECTOR_DEGREES + 0.5) * SECTOR_DEGREES
            headings += [start, end, change - 9, change + 9]
            shown += [start, end, end, onward]
        return float(np.interp((heading - low) % 360 + low, headings, shown))


@cache
def base() -> Mesh:
    """An iron foot, and the cog on which the body turns."""
    foot = lathe([(0.33, 0), (0.325, 0.035), (0.3, 0.055), (0, 0.055)], IRON.times(1.4), 20, smooth=True)
    cog = slab(toothed(14, 0.325, 0.045), 0.06, BRASS.times(0.5), 0, under=False).at(z=0.115)
    return foot + occluded(dished(cog, 0.45), np.hypot(*cog.points[:, :2].T) * 6 - 1)


def _torso() -> Mesh:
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
    """A helmet with a dark visor, whose two eyes are set high enough to be seen from above."""
    dome = [(0.7, -0.8), (0.98, -0.4), (1, 0.1), (0.82, 0.6), (0.45, 0.9), (0, 1)]
    visor = ball(0.72, SOOT._replace(polish=1), 10).stretched(1.12, 0.7, 0.62).at(y=0.58, z=0.16, pitch=-18)
    eye = ball(0.2, LENS, 6)
    face = visor + eye.at(0.32, 0.92, 0.33) + eye.at(-0.32, 0.92, 0.33)
    return (lathe(dome, BRASS, 14, smooth=True) + face).at(z=SHOULDER + 0.05 + radius * 0.75, scale=radius)


def _shoulders() -> Mesh:
    pad = lathe([(0.1, -0.035), (0.11, 0), (0.085, 0.05), (0, 0.08)], STEEL.times(0.55), 10, smooth=True)
    return pad.at(x=0.235, z=SHOULDER, roll=38).around(2)


def _hammer() -> AutomatonModel:
    face = lathe([(0.13, 0), (0.2, 0.04), (0.205, 0.14), (0.165, 0.175), (0, 0.175)], STEEL.times(1.3), 4, flat=True)
    cheeks = block(0.22, 0.36, 0.22, STEEL.times(0.5), 0.03) + block(0.26, 0.14, 0.26, BRASS, 0.025)
    weight = pillowed(cheeks + face.at(y=0.16, pitch=90).around(2), 0.7)
    haft = rod((0, 0, -0.12), (0, 0, 0.5), 0.048, BRASS) + ball(0.075, BRASS, 8)

    def pose(motion: Motion) -> Pose:
        return Pose(0, 0.18, SHOULDER - 0.1, pitch=97 * motion.extension)

    return AutomatonModel(_head() + _shoulders(), haft + weight.at(z=0.5, scale=0.88), pose, SIDE_ON)


def _lancer() -> AutomatonModel:
    point = lathe([(0.085, 0.16), (0.066, 0.45), (0, 0.86)], STEEL.times(1.6), 10)
    guard = lathe([(0, 0.02), (0.18, 0), (0.19, 0.025), (0.12, 0.09), (0.08, 0.2)], BRASS, 14)
    butt = rod((0, 0, -0.36), (0, 0, 0.05), 0.04, STEEL) + ball(0.1, STEEL.times(0.55), 8).at(y=-0.09, z=-0.08)
    spike = lathe([(0.07, 0), (0.03, 0.08), (0, 0.22)], BRASS, 8).at(z=SHOULDER + 0.29)

    def pose(motion: Motion) -> Pose:
        return Pose(0, 0.28 + 0.22 * motion.extension, SHOULDER - 0.02, pitch=18 + 82 * abs(motion.extension))

    return AutomatonModel(_head() + spike + _shoulders(), point + guard + butt, pose, SIDE_ON)


def _pawl() -> AutomatonModel:
    steel = STEEL.times(1.1)._replace(polish=0.75, grain=0.25)
    teeth = slab(toothed(10, 0.5, 0.16, ratchet=True), 0.06, steel, 0.016, bore=0.26)
    back = [(0, -0.1), (0.1, -0.1), (0.12, -0.065), (0.24, -0.065), (0.29, -0.09)]
    boss = lathe([*back, (0.29, 0.01), (0.25, 0.035), (0.22, 0.01), (0.12, 0.03)], BRASS)
    shield = dished(teeth + boss + ball(0.11, STEEL).stretched(z=0.8).at(z=0.03), 0.45).at(pitch=90, scale=0.93)

    def pose(motion: Motion) -> Pose:
        # Its top leans away from the camera, so that it is seen round. In front it is raised, to show the coils.
        away = cos(radians(motion.heading))
        height = SHOULDER + 0.2 - 0.36 * away
        return Pose(0, 0.27 + 0.05 * away + 0.3 * motion.extension, height, pitch=28 * away, roll=72 * motion.swing)

    return AutomatonModel(_head() + _shoulders(), shield, pose, FACE_ON)


def _winder() -> AutomatonModel:
    wing = torus(0.155, 0.048, BRASS.times(1.5)).stretched(y=1.3).at(pitch=90)
    stem = lathe([(0.07, -0.3), (0.045, -0.24), (0.045, -0.08), (0.08, -0.04), (0.08, 0.05), (0, 0.1)], BRASS, 10)

    def pose(motion: Motion) -> Pose:
        click = min(1, motion.idle * 4)
        return Pose(z=SHOULDER + 0.37, turn=180 * click * click * (3 - 2 * click) % 180 + 720 * motion.swing)

    return AutomatonModel(_head(0.165), stem + wing.at(x=0.23, z=0.08).around(2), pose, FLAT_ON)


def _governor() -> AutomatonModel:
    """Three fly-balls, since two would hide each other twice in every turn."""
    top, weight = (0, 0, 0.5), (0, 0.4, 0.14)
    arm = rod(top, weight, 0.026, BRASS, sides=6) + rod((0, 0.21, 0.31), (0, 0, 0.14), 0.02, BRASS, sides=6)
    spindle = rod((0, 0, 0), top, 0.028, STEEL) + cylinder(0.065, 0.07, BRASS, sides=10).at(z=0.15)
    flyballs = (arm + ball(0.135, STEEL.times(1.3), 12).at(*weight)).around(3)

    def pose(motion: Motion) -> Pose:
        turn = round(360 * motion.idle % 120, 6) + 480 * motion.swing
        return Pose(z=SHOULDER + 0.12, turn=turn - motion.heading, scale=1 + 0.2 * sin(pi * motion.swing))

    return AutomatonModel(_head(0.135), spindle + ball(0.06, BRASS, 8).at(*top) + flyballs, pose, FLAT_ON)


MODELS: dict[str, Callable[[], AutomatonModel]] = {
    AutomatonKind.HAMMER: _hammer,
    AutomatonKind.LANCER: _lancer,
    AutomatonKind.PAWL: _pawl,
    AutomatonKind.WINDER: _winder,
    AutomatonKind.GOVERNOR: _governor,
}


@cache
def model_of(kind: str) -> AutomatonModel:
    model = MODELS[kind]()
    fixed = _torso() + model.fixed
    return model._replace(fixed=occluded(fixed, 0.35 + fixed.points[:, 2]))
