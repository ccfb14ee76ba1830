"""A win with a hint's move, or with the moves of another's log, opens levels and earns nothing."""

import pytest

from betafite.app import routes
from betafite.progress.road import OPEN_AT_ONCE, Road
from betafite.saves.records import Record
from plates.campaign import load_level, shipped
from plates.log_playback import Recording
from plates.logs import log_of, parse_log
from tests.betafite.app.test_menus import win_first_light
from tests.betafite.saves.playing import ALL_MEDALS
from tests.support.campaign import solution
from tests.support.driver import Driver

LEVEL = load_level("first-light")
HELPED = Record(won_with_help=True)


def record(driver, key="first-light"):
    return driver.app.saves.record(key, LEVEL)


def win_by_hints(driver):
    while not driver.game.position.won:
        driver.press("H")
    driver.wait(2.5)


def test_hints_alone_develop_the_print_and_open_a_level(driver):
    win_by_hints(driver.open("first-light"))
    assert record(driver) == HELPED and "Won with help" in driver.words()
    opened = [entry.key for entry in Road(driver.app.saves).entries.values() if entry.is_open]
    assert opened == list(shipped())[: OPEN_AT_ONCE + 1]
    driver.click("levels")
    assert "helped" in driver.words() and f"1 of {len(shipped())} prints · 0 gold · 0 silver" in driver.words()


@pytest.mark.parametrize(
    ("keys", "helped"),
    [("H", False), ("HH", True), ("HHHZ", True), ("HHR", False), ("HHHR", False), ("HHRZ", True), ("HHRZY", False)],
)
def test_a_shown_move_is_help_until_a_restart_even_after_quitting(driver, tmp_path, keys, helped):
    driver.open("first-light").press(*keys)
    driver.close()
    again = Driver(tmp_path / "home").open("first-light")
    win_first_light(again)
    assert (record(again) == HELPED) == helped and record(again).medals == (set() if helped else ALL_MEDALS)
    again.close()


def test_medals_already_earned_stay(driver):
    win_first_light(driver.open("first-light"))
    earned = record(driver)
    driver.press("R")
    win_by_hints(driver)
    assert (record(driver).medals, record(driver).bests) == (ALL_MEDALS, earned.bests)


def test_changing_a_phase_does_not_clear_the_mark(driver):
    win_by_hints(driver.open("first-light"))
    driver.press("ESCAPE")
    driver.click(("phase", 0), "apply")
    assert driver.game.position.won and record(driver) == HELPED


@pytest.mark.parametrize("steps", [0, 1, 2])
def test_taking_over_anothers_log_is_help_from_its_first_move(driver, steps):
    commands = solution("first-light")
    driver.app.open(routes.Watch(Recording(parse_log(log_of(LEVEL, commands)))))
    driver.press("R", *["RIGHT"] * steps, "ENTER")
    for command in commands[steps:]:
        driver.screen.sender.give(command)
    assert driver.game.position.won and (record(driver) == HELPED) == (steps > 0)


def test_taking_over_ones_own_replay_keeps_the_mark_that_it_had(driver):
    for win, helped in ((win_by_hints, True), (win_first_light, False)):
        win(driver.open("first-light") if helped else driver)
        driver.click("watch")
        driver.press("RIGHT", "ENTER")
        assert driver.screen.session.helped == helped
        driver.press("R")
