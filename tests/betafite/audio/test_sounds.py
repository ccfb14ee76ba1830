import random
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from betafite.audio import Sounds, speaker, wire
from betafite.workers.processes import start_worker
from components.events import Ticked
from tests.support.spawning import run_source

ROOT = Path(__file__).parents[3]
SPEAKER = """
import os, threading, time
import pyglet
pyglet.options.shadow_window = False
pyglet.options.audio = ("silent",)
from betafite.audio import device, speaker

def start(voice, volume, start=device.start):
    playing = start(voice, volume)
    with open({heard!r}, "a") as heard:
        print(os.getpid(), voice, file=heard)
    {then}
    return playing

device.found, device.start, speaker.PATIENCE_S = lambda: True, start, 1
speaker.speak(pipe)
"""
FAILURES = {
    "raises": "raise OSError",
    "raises in its thread": "threading.Thread(target=lambda: 1 / 0).start()",
    "hangs": "time.sleep(1000)",
}


@pytest.fixture
def sounds(monkeypatch):
    monkeypatch.setattr(wire, "FIRST_RETRY_S", 0.01)
    sounds = Sounds(0)
    sounds.volume = 0.5
    yield sounds
    sounds.close()
    sounds._wire._thread.join(30)
    assert not sounds._wire._thread.is_alive()


def listen(monkeypatch, tmp_path, then="pass"):
    """Puts the real speaker on pyglet's silent driver, and gives a way to see which process played what."""
    heard = tmp_path / "heard"
    heard.touch()
    monkeypatch.setattr(wire, "speak", partial(run_source, SPEAKER.format(then=then, heard=str(heard))))
    return lambda: [line.split() for line in heard.read_text().splitlines()]


def repeat_until(done, action):
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline
        action()
        time.sleep(0.05)


def test_making_and_using_it_imports_nothing_heavy():
    code = (
        "import sys; from betafite.audio import Sounds; s = Sounds(1); s.play('click'); s.close(); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    assert not {"numpy", "pyglet"} & set(done.stdout.split()) and not done.stderr


def test_events_and_names_reach_the_device(monkeypatch, tmp_path, sounds):
    heard = listen(monkeypatch, tmp_path)
    for action, voice in ((lambda: sounds.play("hint"), "hint"), (lambda: sounds.play_events([Ticked(1)]), "tick")):
        repeat_until(lambda voice=voice: any(voice in line for line in heard()), action)
    assert len({line[0] for line in heard()}) == 1


@pytest.mark.parametrize("failure", FAILURES)
def test_when_a_driver_fails_a_fresh_speaker_takes_over_in_silence(monkeypatch, tmp_path, sounds, capfd, failure):
    heard = listen(monkeypatch, tmp_path, FAILURES[failure])
    repeat_until(lambda: len({line[0] for line in heard()}) > 1, lambda: sounds.play("click"))
    assert capfd.readouterr() == ("", "")


def test_with_no_device_the_speaker_ends():
    code = "from betafite.audio import speaker; speaker.DRIVERS = ('silent',); speaker.speak(pipe)"
    process, pipe = start_worker(partial(run_source, code))
    with pipe:
        process.join(60)
    assert process.exitcode == speaker.NO_DEVICE


def test_a_missing_device_is_looked_for_ever_more_rarely_and_never_after_closing(monkeypatch, sounds):
    clock, starts = SimpleNamespace(now=0), []

    def start_and_fail(_):
        starts.append(clock.now)
        return Mock(is_alive=lambda: False, exitcode=speaker.NO_DEVICE), Mock()

    monkeypatch.setattr(wire, "start_worker", start_and_fail)
    monkeypatch.setattr(wire, "monotonic", lambda: clock.now)
    sounds._wire._pause = 2
    for clock.now in range(1000):
        sounds.play("click")
        if clock.now == 200:
            sounds.close()
    assert starts == [0, 8, 40, 168]


def test_a_speaker_that_reads_nothing_holds_up_no_call(monkeypatch, sounds):
    monkeypatch.setattr(wire, "speak", partial(run_source, "import time; time.sleep(1000)"))
    for _ in range(3000):
        sounds.play_events([Ticked(1)])
        time.sleep(0.0001)
    assert sounds._wire._waiting.qsize() <= wire.MOST_WAITING


def test_at_no_volume_nothing_is_sent(monkeypatch, sounds):
    sent = []
    monkeypatch.setattr(sounds._wire, "send", sent.append)
    sounds.volume = 0
    sounds.play("click")
    monkeypatch.undo()
    assert sent == []


def test_the_counter_quickens_with_the_crystals_and_the_dose_on_dice_of_its_own(monkeypatch, sounds):
    def clicks(crystals, dose_share):
        played = []
        monkeypatch.setattr(sounds, "play", played.append)
        for _ in range(60 * 200):
            sounds.counter(1 / 60, crystals, dose_share)
        return len(played) / 200

    state = random.getstate()
    assert 0 == clicks(0, 0.5) < clicks(1, 0) < clicks(1, 0.5) < clicks(1, 1) < clicks(8, 1) < 20
    assert random.getstate() == state
