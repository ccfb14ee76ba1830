"""A made-up controller, heard through pyglet's own loop in a real window of a handheld's size."""

import json
import os
import sys

import pytest
from msgspec import structs

from betafite.saves import SaveStore
from components.commands import Lay, Run, Undo
from tests.support.desktop import logged, replayed, until


@pytest.fixture
def send(screen, tmp_path):
    """Opens the title screen, and gives what works the controller."""
    saves, pipe = SaveStore(tmp_path / "home"), tmp_path / "pipe"
    saves.save_settings(structs.replace(saves.settings, window_size=(1280, 800), story=False, volume=0.0))
    os.mkfifo(pipe)
    screen.open(command=(sys.executable, "-m", "tests.support.pad_window", pipe), BETAFITE_HOME=str(saves.home))
    with pipe.open("w", buffering=1) as file:
        yield lambda *call: print(json.dumps(call), file=file)


@pytest.fixture
def press(screen, send):
    def after_a_pause(*buttons):
        screen.pause()
        for button in buttons:
            send("set", button, True)
            send("set", button, False)

    return after_a_pause


def test_it_goes_into_full_screen_and_comes_back(screen, press, tmp_path):
    press(*["down"] * 9, "a")
    press(*["down"] * 12)
    for wanted in (True, False):
        press("a")
        until(lambda wanted=wanted: SaveStore(tmp_path / "home").settings.fullscreen == wanted)
        screen.pause()
        screen.find_window()


def test_it_wins_from_the_title_though_it_is_pulled_out_and_the_window_is_left(screen, send, press, tmp_path):
    def commands():
        return [command for log in tmp_path.glob("home/saves/games/*/game-*.jsonl") for command in logged(log)]

    press("a")
    until((tmp_path / "home/saves/last.json").exists)
    screen.pause()
    press("a")
    until(commands)
    assert screen.size() == (1280, 800) and [type(each) for each in commands()] == [Lay]

    send("set", "righttrigger", True)
    send("on_disconnect")
    until(lambda: commands()[1:])
    assert [type(each) for each in commands()] == [Lay, Run]
    send("set", "righttrigger", False)
    send("on_connect")

    screen.xdotool("windowminimize", "--sync", screen.window)
    press("righttrigger")
    screen.pause()
    screen.xdotool("windowactivate", "--sync", screen.window)
    press("y")
    until(lambda: commands()[2:])
    assert commands()[2:] == [Undo()]

    send("set", "lefttrigger", True)
    press("x")
    (log,) = tmp_path.glob("home/saves/games/*/game-*.jsonl")
    until(lambda: commands()[3:] and replayed(log).won)
    screen.close()
