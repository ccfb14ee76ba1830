"""No slip costs anything: double presses, what undo can't bring back, and quitting with work unwritten."""

import pytest
from msgspec import structs

from betafite.app import routes
from betafite.saves import SaveStore
from components.commands import Lay, Run, Tick
from plates.campaign import load_level
from tests.betafite.app.test_darkroom import ROOMY
from tests.betafite.app.test_machine import duel
from tests.betafite.app.test_menus import kind, win_first_light
from tests.betafite.saves.playing import ALL_MEDALS
from tests.support.driver import Driver

DOOMED = duel('{ kind = "spore", at = [1, 11] }')
GAPS = [0, 0.1, 0.2]


@pytest.mark.parametrize("gap", [*GAPS, 0.35])
def test_a_double_click_ends_one_tick(driver, gap):
    driver.open("duel", duel("")).double_click("tick", gap)
    assert driver.logged() == [Tick()]


@pytest.mark.parametrize("gap", GAPS)
@pytest.mark.parametrize("key", ["ENTER", "N"])
def test_a_double_press_acts_once(driver, key, gap):
    driver.open("duel", duel("", waves='[["creep"]]')).double_press(key, gap)
    driver.press("Z")
    assert driver.game.position.tick == 0


def test_a_key_tapped_in_rhythm_counts_each_time(driver):
    driver.open("duel", duel("")).double_press("ENTER", 0.3, times=4)
    assert driver.game.position.tick == 4


@pytest.mark.parametrize("times", [2, 3, 9])
def test_no_run_of_quick_presses_answers_its_own_question(driver, times):
    driver.open("doomed", DOOMED).double_click("tick", 0.3, times)
    assert driver.logged() == [] and "This tick loses" in driver.words()
    driver.press("ESCAPE")
    driver.double_press("ENTER", 0.3, times)
    assert driver.logged() == []
    driver.press("ENTER")
    assert driver.game.position.ended


def test_a_double_press_does_not_reach_the_screen_behind(driver):
    driver.open("roomy", ROOMY).press("ESCAPE")
    driver.double_click("resume")
    assert kind(driver) == "PlayScreen" and driver.logged() == []
    driver.open("duel", duel()).press("ESCAPE")
    driver.double_press("ENTER")
    assert kind(driver) == "PlayScreen" and driver.logged() == []


def test_a_double_click_lays_a_piece_and_leaves_it_there(driver):
    driver.open("roomy", ROOMY).double_click("b2")
    assert driver.logged() == [Lay("crystal", ("b2",))]


def test_a_double_press_of_hint_shows_no_move(driver):
    driver.open("two-lamps").double_press("H")
    assert "Show move" in driver.words() and not driver.screen.session.helped


def test_quick_presses_all_count_where_they_are_meant_to(driver):
    driver.open("duel", duel("")).press(*["ENTER"] * 6)
    driver.double_click("undo", times=3)
    driver.double_press("Z", 0, times=2)
    assert driver.game.position.tick == 1
    driver.open("roomy", ROOMY).double_press("SPACE", times=3)
    assert driver.logged() == [Run(0.1)] * 3


def test_a_press_that_was_on_its_way_does_not_land_on_the_print(driver):
    from pyglet.window import key

    driver.open("first-light").click("d5", "onward")
    driver.wait_for(lambda: kind(driver) == "ResultScreen")
    driver.app.key_press(key.ENTER)
    assert kind(driver) == "ResultScreen"


@pytest.mark.parametrize(("budget", "reason", "safe"), [({"night": 2.0}, "night", 1.9), ({"dose": 2.0}, "dose", 2.0)])
@pytest.mark.parametrize("fast", [(), ("F",)])
def test_a_held_clock_stops_before_a_loss_and_asks(driver, budget, reason, safe, fast):
    level = structs.replace(ROOMY, plate=structs.replace(ROOMY.plate, **budget))
    driver.open("short", level).click("b2")
    driver.press(*fast)
    driver.hold("SPACE", 6)
    assert driver.logged()[1:] == [Run(safe)] and "and you lose" in driver.words()
    driver.press("SPACE")
    assert driver.game.position.reason == reason


def test_the_clock_does_not_stop_short_of_a_win_on_the_last_step(driver):
    driver.open("exact", structs.replace(ROOMY, plate=structs.replace(ROOMY.plate, night=3.0))).click("b2", "f8")
    driver.hold("SPACE", 3.5)
    assert driver.game.position.won


def test_changed_phases_that_lose_are_asked_about(driver):
    driver.open("short", structs.replace(ROOMY, plate=structs.replace(ROOMY.plate, night=4.0)))
    driver.click("b2", "onward", ("phase", 0), ("lengthen", 1), "apply")
    assert not driver.game.position.ended and "These phases lose the game" in driver.words()
    driver.click("apply")
    assert driver.game.position.reason == "night"


@pytest.fixture
def stuck(tmp_path):
    """A game whose save folder can't be made."""
    (tmp_path / "home").write_text("a file where the folder should be")
    driver = Driver(tmp_path / "home")
    yield driver
    driver.close()


def test_quitting_with_a_win_unwritten_asks_and_saves_it_elsewhere(stuck, tmp_path):
    win_first_light(stuck.open("first-light"))
    stuck.app.quit()
    stuck.app.quit()
    assert not stuck.app.done and "Your medals are not saved." in stuck.words()
    stuck.click("Save somewhere else")
    stuck.wait(0.1)
    stuck.app.text(str(tmp_path))
    stuck.click("OK")
    assert "has files in it" in stuck.words()
    stuck.press("CTRL+A")
    stuck.app.text(str(tmp_path / "other"))
    stuck.click("OK", "Quit")
    saves = SaveStore(tmp_path / "other")
    record = saves.record("first-light", load_level("first-light"))
    assert stuck.app.done and saves.resume().game.position.won
    assert record.medals == ALL_MEDALS and all(best.log.is_file() for best in record.bests.values())


def test_the_editor_does_not_promise_to_keep_what_it_cannot(stuck, tmp_path):
    stuck.app.open(routes.Editor())
    stuck.wait(0.1)
    stuck.click("darkroom")
    stuck.screen.controller.set(title="Mine")
    stuck.press("ESCAPE")
    assert "kept for you" not in stuck.words() and "can’t be written" in stuck.words()
    stuck.app.saves.save_copy(tmp_path / "other")
    assert b"Mine" in SaveStore(tmp_path / "other").draft()


def test_quitting_goes_ahead_once_the_folder_can_be_written(stuck, tmp_path):
    stuck.open("first-light").click("d5")
    stuck.app.quit()
    (tmp_path / "home").unlink()
    stuck.click("Try again")
    assert stuck.app.done and SaveStore(tmp_path / "home").resume().game.position.pieces
