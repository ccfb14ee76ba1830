"""Controllers that drift, come and go, or can't be read."""

import os
import random
from io import StringIO
from types import SimpleNamespace

import pyglet
import pytest

from betafite.app import routes
from betafite.app.window import controllers
from components.commands import Run
from components.grid import CELL_INDEX
from tests.support.pad import MORE, PadPlayer, made_up_controller


def test_drift_is_never_heard(player):
    heard, dice = [], random.Random(0)
    player.pull_out()
    listening = controllers.Controllers(lambda *event: heard.append(event), heard.append)
    listening.on_connect(player.controller)
    for _ in range(500):
        player.tilt(dice.uniform(-0.4, 0.4), dice.uniform(-0.4, 0.4), dice.choice(["left", "right"]))
        player.set("righttrigger", dice.uniform(0, 0.55))
    assert not heard
    player.tilt(1, 0)
    assert heard


def test_a_stick_that_comes_back_only_to_its_drift_stops_repeating(player):
    player.app.open(routes.Title())
    player.tilt(0, 1)
    player.driver.wait(0.1)
    player.tilt(0.1, 0.35)
    player.driver.wait(2)
    assert player.focus == "levels"


@pytest.mark.parametrize(
    "interrupt", [PadPlayer.pull_out, lambda player: player.app.let_go(), lambda player: player.driver.press("LSHIFT")]
)
def test_a_hold_that_is_cut_short_keeps_its_run_and_stops(player, interrupt):
    driver = player.driver.open("first-light")
    player.press("a")
    player.set("righttrigger", True)
    player.set("right", True)
    driver.wait(1.02)
    interrupt(player)
    cursor = driver.screen.plate.input.cursor
    driver.wait(1)
    assert driver.logged()[-1] == Run(1.0) and not driver.screen.darkroom.clock.running
    assert driver.screen.plate.input.cursor == cursor


def test_pulling_out_drops_a_drag_and_the_second_layer(player):
    game = player.driver.open("first-light").game
    player.press("a")
    player.app.double_presses.advance(1)
    for button in ("a", "right", MORE):
        player.set(button, True)
    player.pull_out()
    assert game.position.piece_at(CELL_INDEX["d5"]) and not player.app.buttons
    player.plug_in()
    for button in ("a", "right", MORE):
        player.set(button, False)
    assert len(game.commands) == 1
    player.press("y")
    assert not game.commands


def test_plugging_in_or_pulling_out_leaves_a_keys_hold_alone(player):
    driver = player.driver.open("first-light")
    player.press("a")
    driver.key("SPACE", True)
    PadPlayer(driver)
    player.pull_out()
    driver.wait(0.5)
    assert driver.screen.darkroom.clock.running


def test_a_controller_that_is_offered_twice_acts_once(player):
    twin = PadPlayer(player.driver)
    player.app.open(routes.Title())
    for down in (True, False):
        player.set("down", down)
        twin.set("down", down)
    assert player.focus == "levels"
    twin.press("down")
    assert player.focus == "album"


def test_a_device_is_closed_only_after_the_step_in_which_it_went(player):
    player.pull_out()
    assert player.controller.device.is_open
    pyglet.clock.tick()
    assert not player.controller.device.is_open


def test_an_unreadable_device_does_not_keep_the_next_from_opening(player, monkeypatch):
    from pyglet.input import ControllerManager, DeviceOpenException

    def refuse():
        raise DeviceOpenException(PermissionError())

    unreadable, sound, manager = made_up_controller(), made_up_controller(), ControllerManager.__base__()
    unreadable.device.open, manager.get_controllers = refuse, lambda: [unreadable, sound]
    monkeypatch.setattr(controllers, "system_manager", lambda: manager)
    found = controllers.Controllers(player.app.pad.take, player.app.lose_pad)
    found.start()
    assert sound.device.is_open and not unreadable.device.is_open
    manager.dispatch_event("on_disconnect", unreadable)
    found.stop()
    assert not sound.device.is_open


def test_a_missing_dev_input_leaves_nothing_in_the_loop(player, monkeypatch):
    evdev = pytest.importorskip("pyglet.input.linux.evdev")

    def missing(path):
        raise FileNotFoundError(path)

    monkeypatch.setattr(evdev, "os", SimpleNamespace(listdir=missing))
    before = set(pyglet.app.platform_event_loop.select_devices)
    player.controllers.start()
    assert pyglet.app.platform_event_loop.select_devices == before


def test_dev_input_may_go_with_the_last_device(player, monkeypatch, tmp_path):
    evdev = pytest.importorskip("pyglet.input.linux.evdev")
    monkeypatch.setattr(evdev, "open", lambda path: StringIO(), raising=False)
    monkeypatch.setattr(evdev, "os", SimpleNamespace(listdir=lambda path: ["event7"], path=os.path))
    monkeypatch.setattr(evdev, "EvdevDevice", lambda display, path: None)
    monkeypatch.setattr(evdev, "_create_controller", lambda device: player.controller)
    monkeypatch.setattr(pyglet.app.platform_event_loop, "select_devices", set())
    monkeypatch.setattr(controllers, "DEVICES", tmp_path / "gone")
    player.controller.device.connected = True
    player.controllers.start()
    player.driver.open("first-light")
    player.press("a")
    (manager,) = pyglet.app.platform_event_loop.select_devices
    manager.select()
    assert player.app.pad.in_use is None


def test_a_device_that_pyglet_closes_in_silence_is_let_go(player):
    driver = player.driver.open("first-light")
    player.press("a")
    player.set("righttrigger", True)
    player.controller.device.close()
    player.controllers.poll()
    assert driver.logged()[-1] == Run(0.1) and not driver.screen.darkroom.clock.running


@pytest.mark.filterwarnings("ignore:Could not map")
def test_a_device_that_lacks_most_of_its_mapping_still_chooses(player):
    from pyglet.input import Button, Controller, Device

    button, device = Button(None), Device(None, "Odd")
    device.get_controls = lambda: [button]
    mapping = {name: player.controller._mapping[name] for name in ("a", "b", "start", "leftx", "righttrigger")}
    player.controllers.on_connect(Controller(device, mapping))
    game = player.driver.open("first-light").game
    button.value = 1
    assert game.commands
