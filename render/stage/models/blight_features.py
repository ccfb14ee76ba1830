"""The one feature of each kind of blight that is more than lobes and spines. Each takes the crust that is left."""

from math import sin

import numpy as np

from render.gl.mesh import Mesh, merged
from render.stage.shapes.materials import BLOOM, RUST, SCAB, SOOT, Material
from render.stage.shapes.solids import arc, ball, circle, lathe, loft, occluded, pillowed, raised, rod, slab, torus

SHELL = Material(0.3, 0.075, 0.035, polish=0.55)
SHELL_EDGE = Material(0.95, 0.55, 0.32, polish=0.3, glow=0.15)
WET = Material(0.42, 0.025, 0.03, polish=0.6, glow=0.22)
BONE = Material(0.9, 0.66, 0.42, polish=0.2, glow=0.1)
POD = Material(0.8, 0.3, 0.1, polish=0.3)
TAUT = Material(1.0, 0.1, 0.07, polish=0.35, glow=1.0)


def plates(crust: int) -> Mesh:
    """Pointed plates, each lapping the one behind it, down to a tail."""
    half = [(0, -0.15), (0.4, -0.27), (0.36, -0.02), (0.2, 0.17), (0, 0.22)]
    outline = np.array([*half, *((-x, y) for x, y in half[-2:0:-1])])
    plate = slab(outline, 0.05, SHELL_EDGE, 0.01) + slab(outline * 0.86, 0.04, SHELL, 0.02).at(y=0.03, z=0.025)
    plate = pillowed(plate, 0.8)
    arched = plate.replaced(2, plate.points[:, 2] - 0.38 * np.abs(plate.points[:, 0]))
    rows = (0.2, 0.3, 1.08), (0, 0.25, 0.95), (-0.19, 0.18, 0.72), (-0.34, 0.1, 0.46)
    return merged(arched.at(y=y, z=z, pitch=9, scale=size) for y, z, size in rows[: 2 + crust])


def dome(_: int) -> Mesh:
    """Palest where it is stretched thinnest, with dark veins up its sides."""
    skin = ball(0.34, TAUT, 20)
    thin = np.clip(skin.points[:, 2] / 0.34, 0, 1)[:, None] ** 3
    skin = skin.replaced(slice(6, 9), (1 - thin) * (0.55, 0.02, 0.03) + thin * (1.0, 0.42, 0.3))
    joints = [(0.012 * (-1) ** step, *point) for step, point in enumerate(arc(0.343, np.linspace(100, 42, 5)))]
    vein = merged(rod(joints[step], joints[step + 1], 0.02 - 0.004 * step, SCAB, sides=4) for step in range(4))
    return (skin + vein.around(7) + torus(0.33, 0.05, RUST.times(0.7), 14).at(z=-0.1)).at(z=0.15)


def stain(crust: int) -> Mesh:
    """A puddle, with three runs that end in beads on its inward side."""
    bearings = np.linspace(360, 0, 30, endpoint=False)
    edge = arc(np.array([1 + 0.1 * sin(0.0873 * each) + 0.06 * sin(0.0524 * each) for each in bearings]), bearings)
    levels = (1, 0), (0.96, 0.035), (0.82, 0.06), (0.4, 0.065), (0.01, 0.065)
    puddle = loft(np.array([raised(edge * (0.43, 0.22) * share, z) for share, z in levels]), WET, along=True)
    drip = lathe([(0.09, 0), (0.04, 0.35), (0.035, 0.65), (0.075, 0.82), (0.06, 0.95), (0, 1)], WET, 8, smooth=True)
    runs = (-0.24, 0.36), (0, 0.56), (0.23, 0.42)
    drips = merged(drip.stretched(y=0.7, z=length).at(x, 0.05, 0.03, pitch=90) for x, length in runs)
    bubbles = merged(ball(size, POD, 8).at(x, y, 0.06) for x, y, size in ((-0.25, -0.03, 0.045), (0.22, 0.04, 0.035)))
    return (puddle + drips + bubbles).at(y=-0.12, scale=0.6 + 0.2 * crust)


def horn(crust: int) -> Mesh:
    """Ridged and blunt, and curving the way that it barges."""
    shares = np.linspace(0, 1, 13)
    radii = (0.21 - 0.135 * shares) * np.resize((1, 0.86), len(shares))
    loops = [raised(circle(7, radius), 0) for radius in (*radii, 0.001)]
    bends = np.radians(np.append(shares, 1) * 76 - 32)
    for loop, bend in zip(loops, bends, strict=True):
        out = 0.8 - loop[:, 1]
        loop[:, 1], loop[:, 2] = 0.6 - out * np.cos(bend), 0.46 + out * np.sin(bend)
    bent = loft(np.array(loops), BONE, smooth_around=False)
    return bent.shaded(0.45 + 1.1 * bent.points[:, 2].clip(0)).at(scale=0.7 + 0.1 * crust)


def pods(crust: int) -> Mesh:
    """A pod for each layer of crust, and a husk for each that has gone."""
    profile = [(0.04, 0), (0.06, 0.08), (0.125, 0.17), (0.135, 0.26), (0.09, 0.36), (0.04, 0.4)]
    pod = lathe(profile, POD, 9, smooth=True)
    pod = pod.shaded(0.3 + 2.2 * pod.points[:, 2]) + ball(0.05, BLOOM, 6).at(z=0.39)
    husk = lathe([(0.04, 0), (0.06, 0.08), (0.11, 0.18), (0.02, 0.1)], SCAB.times(1.6), 6, flat=True)
    ring = (
        (pod if index * 2 % 5 < crust else husk).at(y=0.25, z=0.02, pitch=30).at(turn=72 * index) for index in range(5)
    )
    lip = torus(0.23, 0.065, RUST, 10).at(z=0.05)
    return merged([*ring, occluded(lip, 8 * lip.points[:, 2]), lathe([(0.22, 0.03), (0, 0.01)], SOOT, 10)])
