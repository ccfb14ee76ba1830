import pytest

from betafite.audio.programme import MOST_PLAYERS, Playing, SoundQueue
from betafite.audio.score import Cue, SoundBatch


class Device:
    def __init__(self):
        self.started, self.held = [], []
        self.programme = SoundQueue(self.start)

    def start(self, voice, volume):
        self.started.append(voice)
        self.held.append(voice)
        return Playing(1.0, lambda: self.held.remove(voice))

    def add(self, at, *cues, cuts_short=False):
        self.programme.add(SoundBatch(tuple(Cue(*cue) for cue in cues), 1.0, at, cuts_short))
        return self.programme.advance(at)


def test_cues_start_on_time_and_all_is_let_go_and_then_it_sleeps():
    device, now = Device(), 10.0
    wait = device.add(now, ("tick", 0), ("turn", 0.2))
    assert (device.started, wait) == (["tick"], pytest.approx(0.2))
    while wait is not None:
        now += wait + 1e-9
        wait = device.programme.advance(now)
    assert (device.started, device.held) == (["tick", "turn"], [])


def test_new_events_drop_those_queued_but_a_click_does_not():
    device = Device()
    device.add(10, ("bite", 0), ("climb", 0.1), ("turn", 0.2), cuts_short=True)
    device.add(10.05, ("click", 0))
    device.add(10.15, ("undo", 0), cuts_short=True)
    device.programme.advance(10.25)
    assert device.started == device.held == ["bite", "click", "climb", "undo"]


def test_a_late_or_doubled_sound_is_left_out():
    device = Device()
    device.add(10, ("undo", 0), ("undo", 0.001), ("tick", 0.1))
    device.programme.advance(10.01)
    device.programme.advance(11)
    assert device.started == ["undo"]


def test_a_flood_holds_only_so_many_players():
    device = Device()
    device.add(10, *((str(number), 0) for number in range(200)))
    assert len(device.held) == MOST_PLAYERS
