"""Finds out whether the renderer is too slow to draw a moving camera at full quality."""

from time import perf_counter

from pyglet import gl

from render.gl.backdrop import NO_BACKDROP
from render.gl.device import borrowed_state, current_device
from render.gl.layer_renderer import draw_backdrop
from render.gl.targets import RenderTarget

SIDE = 320
SLOW_S = 0.0015
"""To fill a square of that side. Two cores with no graphics card take about twice as long."""
TRIES = 3
"""The first also compiles the shader, and any may be held up by another program."""


def measure_speed() -> None:
    """Sets `slow` on the current device."""
    with borrowed_state():
        target = RenderTarget(SIDE, SIDE)
        current_device().slow = all(_seconds_to_fill(target) > SLOW_S for _ in range(TRIES))


def _seconds_to_fill(target: RenderTarget) -> float:
    started = perf_counter()
    draw_backdrop(target, NO_BACKDROP._replace(glow=(1, 1, 1, 1)))
    gl.glFinish()
    return perf_counter() - started
