"""The print of a level with no plate: its wheels, as if they had been laid on the paper."""

from collections.abc import Iterator

import numpy as np

from components.level import Machine
from components.tables import SECTORS, full_crust
from render.gl.mesh import Array
from render.prints.drawing import CIRCLE, MIDDLE, Mark

RADIUS = 35
SPIRAL = np.linspace(0.1, 1, 50) * np.exp(1j * np.linspace(0, 5 * np.pi, 50))


def _toothed(teeth: int, radius: float, depth: float) -> Array:
    steps = (np.arange(teeth)[:, None] + (0, 0.18, 0.42, 0.6)).ravel()
    return np.asarray((radius - depth * np.tile((1, 0, 0, 1), teeth)) * np.exp(2j * np.pi * steps / teeth))


def _towards(sector: float) -> complex:
    return complex(-1j * np.exp(2j * np.pi * sector / SECTORS))


def machine_marks(machine: Machine) -> Iterator[Mark]:
    pitch = RADIUS / (len(machine.rings) + 1.2)
    first = machine.automata[0].at[1] if machine.automata else 0
    for side, radius in ((1, 11), (-1, 8)):
        pinion = MIDDLE + side * (RADIUS + radius - 1.5) * _towards(1 if first % 2 else -1)
        yield Mark("fill", 4, 0, pinion + _toothed(radius + 5, radius, 1.8))
        yield Mark("fill", 0, 0, pinion + CIRCLE * (radius - 3.4))
        yield from (Mark("line", 4, 1.3, pinion + np.array([0, radius - 3]) * spoke) for spoke in CIRCLE[:-1:8])
        yield Mark("fill", 6, 0, pinion + CIRCLE * 1.8)
    for number in range(len(machine.rings), 0, -1):
        outer, inner = (number + 1.2) * pitch, (number + 0.3) * pitch
        yield Mark("fill", 6, 0, MIDDLE + _toothed(12 * (number + 1), outer, 1.3))
        yield Mark("fill", 2.6 - 0.25 * number, 0, MIDDLE + CIRCLE * (outer - 2))
        for sector in range(SECTORS):
            yield Mark("line", 4.5, 0.35, MIDDLE + np.array([inner, outer - 2]) * _towards(sector + 0.5))
        yield Mark("fill", 0, 0, MIDDLE + CIRCLE * inner)
    yield Mark("line", 7, 0.6, MIDDLE + SPIRAL * pitch)
    for number, ring in enumerate(machine.rings, 1):
        for sector in ring.bridges:
            yield Mark("line", 8, 1.7, MIDDLE + np.array([number, number + 0.35]) * pitch * _towards(sector))
    for automaton in machine.automata:
        at = MIDDLE + (automaton.at[0] + 0.65) * pitch * _towards(automaton.at[1])
        yield Mark("glow", 7, 0, at + CIRCLE * pitch * 0.7)
        yield Mark("fill", 9, 0, at + _toothed(8, pitch * 0.5, pitch * 0.13))
        yield Mark("fill", 2, 0, at + CIRCLE * pitch * 0.14)
    for blight in machine.blight:
        at = MIDDLE + (blight.at[0] + 0.65) * pitch * _towards(blight.at[1])
        reach = pitch * (0.55 + 0.06 * full_crust(blight.kind))
        for index, spike in enumerate(CIRCLE[:-1:2]):
            yield Mark("ray", 8, pitch * 0.2, at + np.array([0, reach * (1 - 0.3 * (index % 2))]) * spike)
