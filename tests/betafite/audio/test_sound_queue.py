import pytest

from betafite.audio.event_sounds import SoundBatch, TimedSound
from betafite.audio.sound_queue import MOST_PLAYERS, SoundQueue


class FakeDevice:
    def __init__(self):
        self.started, self.held = [], []
        self.queue = SoundQueue(self.start)

    def start(self, effect, volume):
        self.started.append(effect)
        self.held.append(effect)
        return 1.0, lambda: self.held.remove(effect)

    def add(self, at, *sounds, interrupts=False):
        self.queue.add(SoundBatch(tuple(TimedSound(*sound) for sound in sounds), 1.0, at, interrupts))
        return self.queue.advance(at)


def test_sounds_start_on_time_and_all_is_freed_and_then_it_sleeps():
    device, now = FakeDevice(), 10.0
    wait = device.add(now, ("tick", 0), ("turn", 0.2))
    assert (device.started, wait) == (["tick"], pytest.approx(0.2))
    while wait is not None:
        now += wait + 1e-9
        wait = device.queue.advance(now)
    assert (device.started, device.held) == (["tick", "turn"], [])


def test_new_events_drop_those_queued_but_a_click_does_not():
    device = FakeDevice()
    device.add(10, ("bite", 0), ("climb", 0.1), ("turn", 0.2), interrupts=True)
    device.add(10.05, ("click", 0))
    device.add(10.15, ("undo", 0), interrupts=True)
    device.queue.advance(10.25)
    assert device.started == device.held == ["bite", "click", "climb", "undo"]


def test_a_late_or_doubled_sound_is_left_out():
    device = FakeDevice()
    device.add(10, ("undo", 0), ("undo", 0.001), ("tick", 0.1))
    device.queue.advance(10.01)
    device.queue.advance(11)
    assert device.started == ["undo"]


def test_a_flood_holds_only_so_many_players():
    device = FakeDevice()
    device.add(10, *((str(number), 0) for number in range(200)))
    assert len(device.held) == MOST_PLAYERS
