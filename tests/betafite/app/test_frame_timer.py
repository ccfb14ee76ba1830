"""The frame timer, on a clock that the test moves."""

import pytest
from pyglet.clock import Clock

from betafite.app.window.frame_timer import FRAME_S, SLOW_AFTER_S, FrameTimer


class Run:
    def __init__(self):
        self.now, self.steps, self.drawing = 1.0, [], False
        self.clock = Clock(lambda: self.now)
        self.timer = FrameTimer(self.clock, self.frame)
        self.timer.start()

    def frame(self, dt):
        self.steps.append(dt)
        if self.drawing:
            self.timer.wake()

    def wait(self, seconds):
        """The steps that frames were given in this time."""
        self.steps = []
        for _ in range(round(seconds * 2000)):
            self.now += 1 / 2000
            self.clock.tick()
        return self.steps


def test_a_still_window_slows_down_and_loses_no_time():
    run = Run()
    assert len(run.wait(1)) == pytest.approx(60, abs=3)
    run.wait(SLOW_AFTER_S)
    steps = run.wait(2)
    assert len(steps) == pytest.approx(16, abs=1)
    assert sum(steps) == pytest.approx(2, abs=0.15)


def test_an_event_brings_the_next_frame_at_once_and_without_a_leap():
    run = Run()
    run.wait(SLOW_AFTER_S + 1)
    run.now += 0.1
    run.timer.wake()
    assert run.wait(0.001) == [FRAME_S]
    assert len(run.wait(1)) == pytest.approx(60, abs=3)


def test_drawing_wakes_it_and_keeps_it_awake():
    run = Run()
    run.wait(SLOW_AFTER_S + 1)
    run.drawing = True
    run.wait(SLOW_AFTER_S + 1)
    assert len(run.wait(1)) == pytest.approx(60, abs=3)


def test_an_event_does_not_start_a_timer_that_was_stopped():
    run = Run()
    run.wait(SLOW_AFTER_S + 1)
    run.timer.stop()
    run.timer.wake()
    assert run.wait(1) == []


def test_garbage_is_collected_once_as_the_window_goes_still(monkeypatch):
    run, collected = Run(), []
    monkeypatch.setattr("gc.collect", lambda: collected.append(run.now))
    run.drawing = True
    run.wait(SLOW_AFTER_S + 1)
    assert not collected
    run.drawing = False
    run.wait(3 * SLOW_AFTER_S)
    assert len(collected) == 1
