"""Calls for each frame. Vsync does nothing on some displays, so the clock caps the frame rate."""

import gc
from collections.abc import Callable

from pyglet.clock import Clock

FRAME_S, SLOW_FRAME_S = 1 / 60, 1 / 8
SLOW_AFTER_S = 2.0
LONGEST_STEP_S = 0.25


def put_off_full_collections() -> None:
    """One takes as long as three frames. So Python seldom starts one, and the timer does as it slows down."""
    gc.set_threshold(500, 4, 2000)


class FrameTimer:
    """It slows down while nothing wakes it, since waking the process is all that a still window costs."""

    def __init__(self, clock: Clock, frame: Callable[[float], None]) -> None:
        self._clock, self._frame = clock, frame
        self._interval: float | None = None
        self._quiet_s, self._longest_step = 0.0, LONGEST_STEP_S

    def start(self, interval: float = FRAME_S) -> None:
        self.stop()
        self._interval = interval
        self._clock.schedule_interval(self._tick, interval)

    def stop(self) -> None:
        self._interval = None
        self._clock.unschedule(self._tick)

    def wake(self) -> None:
        """For each event, and each frame that is drawn."""
        self._quiet_s = 0
        if self._interval == SLOW_FRAME_S:
            self._longest_step = FRAME_S  # Or else the wait before an input would count towards what that starts.
            self.start()

    def _tick(self, dt: float) -> None:
        step, self._longest_step = min(dt, self._longest_step), LONGEST_STEP_S
        self._quiet_s += step
        self._frame(step)
        if self._interval == FRAME_S and self._quiet_s > SLOW_AFTER_S:
            self.start(SLOW_FRAME_S)
            gc.collect()
