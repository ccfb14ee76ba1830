"""Corners of play that few reach: a loss that was undone, an empty tray, and a night given up at once."""

import pytest

from betafite.app import routes
from betafite.workers.pool import Pool
from components.commands import Tick
from plates.log_playback import Recording
from plates.logs import Log
from tests.support import tiny


@pytest.mark.parametrize("undone", [1, 2])
def test_the_strip_does_not_redo_to_a_tick_that_a_loss_never_reached(driver, monkeypatch, undone):
    game = driver.open("first-blow").game
    while not game.position.ended:
        driver.give(Tick())
    lost_in = game.position.tick
    assert lost_in == len(game.commands) - 1
    driver.press(*["Z"] * undone)
    monkeypatch.setattr(driver.screen.sender, "complain", pytest.fail)
    driver.click(("tick", lost_in + 1))
    assert driver.screen.sender.furthest_tick == lost_in
    driver.click(("tick", lost_in))
    assert (game.position.tick, game.position.ended) == (lost_in, False)


@pytest.mark.parametrize("button", ["onward", "until_done"])
def test_the_clock_says_why_it_will_not_run_with_an_empty_tray(driver, button):
    driver.open("empty", tiny.level(tiny.plate("d5", crystals=0))).click(button)
    assert "lay a crystal first" in driver.words()


@pytest.mark.parametrize("machine", [None, tiny.machine()], ids=["darkroom", "vigil"])
def test_a_level_with_an_empty_tray_is_played_and_watched(driver, machine):
    level = tiny.level(tiny.plate("d5", crystals=0), machine)
    driver.open("empty", level).click("d5")
    driver.press("V", "T", "I", "G", "X")
    assert driver.game.commands == [] and driver.screenshot()
    driver.app.open(routes.Watch(Recording(Log("empty", level, []))))
    assert "Command 0 of 0" in driver.words()


def test_giving_up_before_the_first_cards_have_come_makes_no_picture(driver, monkeypatch):
    monkeypatch.setattr(Pool, "ask", lambda *calls: None)
    monkeypatch.setattr("betafite.night.night.make", pytest.fail)
    driver.app.open(routes.LongNight())
    driver.click("begin", "menu", "give up", "confirm")
    assert "The clock has stopped" in driver.words()
