import random
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from betafite.audio import Sounds, playback, process
from betafite.audio.music.cues import Scene
from betafite.workers.processes import start_worker
from components.events import Ticked
from tests.support.spawning import run_source

ROOT = Path(__file__).parents[3]
PLAYBACK = """
import os, threading, time
import pyglet
pyglet.options.shadow_window = False
pyglet.options.audio = ("silent",)
from betafite.audio import device, playback

def start(effect, volume, start=device.start):
    playing = start(effect, volume)
    with open({heard!r}, "a") as heard:
        print(os.getpid(), effect, file=heard)
    {then}
    return playing

def stream(read, rate, stream=device.stream):
    def noted(frames):
        with open({heard!r}, "a") as heard:
            print(os.getpid(), "music" if any(data := read(frames)) else "silence", file=heard)
        return data

    return stream(noted, rate)

device.stream = stream
device.found, device.start, playback.TIMEOUT_S = lambda: True, start, 1
playback.run_playback(pipe)
"""
FAILURES = {
    "raises": "raise OSError",
    "raises in its thread": "threading.Thread(target=lambda: 1 / 0).start()",
    "hangs": "time.sleep(1000)",
}


@pytest.fixture
def sounds(monkeypatch):
    monkeypatch.setattr(process, "FIRST_RETRY_S", 0.01)
    sounds = Sounds(0)
    sounds.volume = 0.5
    yield sounds
    sounds.close()
    sounds._process._thread.join(30)
    assert not sounds._process._thread.is_alive()


def listen(monkeypatch, tmp_path, then="pass"):
    """Puts the real playback on pyglet's silent driver, and gives a way to see which process played what."""
    heard = tmp_path / "heard"
    heard.touch()
    monkeypatch.setattr(process, "run_playback", partial(run_source, PLAYBACK.format(then=then, heard=str(heard))))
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
    for action, effect in ((lambda: sounds.play("hint"), "hint"), (lambda: sounds.play_events([Ticked(1)]), "tick")):
        repeat_until(lambda effect=effect: any(effect in line for line in heard()), action)
    assert len({line[0] for line in heard()}) == 1


@pytest.mark.parametrize("failure", FAILURES)
def test_when_a_driver_fails_a_fresh_process_takes_over_in_silence(monkeypatch, tmp_path, sounds, capfd, failure):
    heard = listen(monkeypatch, tmp_path, FAILURES[failure])
    repeat_until(lambda: len({line[0] for line in heard()}) > 1, lambda: sounds.play("click"))
    assert capfd.readouterr() == ("", "")


def test_music_plays_with_the_effects_off_and_a_fresh_process_takes_it_up(monkeypatch, tmp_path, sounds):
    def players():
        return {line[0] for line in heard() if "music" in line}

    heard = listen(monkeypatch, tmp_path, FAILURES["raises"])
    sounds.volume, sounds.music_volume = 0, 0.5
    repeat_until(players, lambda: sounds.play_music(Scene))
    sounds.volume = 0.5
    repeat_until(lambda: len(players()) > 1, lambda: [sounds.play("click"), sounds.play_music(Scene)])


def test_no_samples_are_dropped_when_the_device_is_behind_the_clock():
    code = """
import pyglet
pyglet.options.shadow_window, pyglet.options.audio = False, ("silent",)
from betafite.audio import device
asked = []
player = device.stream(lambda frames: asked.append(frames) or bytes(4 * frames), 22_050).__self__
player.pause()
player._timer.set_time(10)
player._audio_player._get_and_compensate_audio_data(4000, 0)
print(asked[-1])
"""
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True).stdout == "1000\n"


def test_with_no_device_the_process_ends():
    code = "from betafite.audio import playback; playback.DRIVERS = ('silent',); playback.run_playback(pipe)"
    worker, pipe = start_worker(partial(run_source, code))
    with pipe:
        worker.join(60)
    assert worker.exitcode == playback.NO_DEVICE


def test_a_missing_device_is_looked_for_ever_more_rarely_and_never_after_closing(monkeypatch, sounds):
    clock, starts = SimpleNamespace(now=0), []

    def start_and_fail(_):
        starts.append(clock.now)
        return Mock(is_alive=lambda: False, exitcode=playback.NO_DEVICE), Mock()

    monkeypatch.setattr(process, "start_worker", start_and_fail)
    monkeypatch.setattr(process, "monotonic", lambda: clock.now)
    sounds._process._pause = 2
    for clock.now in range(1000):
        sounds.play("click")
        if clock.now == 200:
            sounds.close()
    assert starts == [0, 8, 40, 168]


def test_a_process_that_reads_nothing_holds_up_no_call(monkeypatch, sounds):
    monkeypatch.setattr(process, "run_playback", partial(run_source, "import time; time.sleep(1000)"))
    for _ in range(3000):
        sounds.play_events([Ticked(1)])
        time.sleep(0.0001)
    assert sounds._process._waiting.qsize() <= process.MOST_WAITING


def test_at_no_volume_nothing_is_sent(monkeypatch, sounds):
    sent = []
    monkeypatch.setattr(sounds._process, "send", sent.append)
    sounds.volume = sounds._music_from = 0
    sounds.play("click")
    sounds.play_music(Scene)
    monkeypatch.undo()
    assert sent == []


def test_the_counter_quickens_with_the_crystals_and_the_dose_with_its_own_random_numbers(monkeypatch, sounds):
    def clicks(crystals, dose_share):
        played = []
        monkeypatch.setattr(sounds, "play", played.append)
        for _ in range(60 * 200):
            sounds.counter(1 / 60, crystals, dose_share)
        return len(played) / 200

    state = random.getstate()
    assert 0 == clicks(0, 0.5) < clicks(1, 0) < clicks(1, 0.5) < clicks(1, 1) < clicks(8, 1) < 20
    assert random.getstate() == state
