"""Running until a piece is done, lifting what is done, and the strip of phases as a plan."""

import pytest
from msgspec import structs

from components.commands import Lift, Restart, Run
from components.grid import CELL_INDEX, indices, target_of
from components.level import Phase
from render.ui.controls import Pointer
from tests.betafite.app.test_darkroom import ROOMY, lay
from tests.support.driver import Driver
from tests.support.made_up_language import faults_on_screen, faults_with_tips, in_made_up_language

PLUS = target_of(frozenset(indices(("d4", "c5", "d5", "e5", "d6", "b9"))))
B2, F8 = Phase(3.0, ("b2",)), Phase(3.0, ("f8",))


def roomy(**changes):
    return structs.replace(ROOMY, plate=structs.replace(ROOMY.plate, **changes))


def planned(driver):
    return driver.screen.session.plans.phases


def write_plan(driver, level=ROOMY):
    driver.open("roomy", level).click("add phase", "b2", "add phase", "f8")


def test_one_press_prints_a_plus_and_one_lifts_what_is_done(driver):
    driver.open("plus", roomy(target=PLUS)).click("d5", "b9")
    driver.press("M")
    assert [piece.cells for piece in driver.screen.darkroom.done] == [(CELL_INDEX["b9"],)]
    driver.press("Z")
    driver.click("b9", "until_done", "lift_done")
    assert driver.logged()[-2:] == [Run(11.8), Lift("d5")]


def test_it_stops_before_a_cell_spoils_and_no_press_takes_it_further(driver):
    driver.open("plus", roomy(target=PLUS)).click("c5")
    driver.press("M", "M", "M")
    assert driver.logged() == [lay("c5"), Run(4.1)] and "c4, b5 and c6 would spoil next" in driver.words()
    driver.press("L")
    assert not driver.game.position.pieces


def test_a_crystal_is_done_when_the_night_is_too_short_for_the_rest(driver):
    driver.open("plus", roomy(target=PLUS, night=8.0)).click("d5", "until_done", "lift_done")
    assert driver.logged() == [lay("d5"), Run(3.0), Lift("d5")]


def test_it_stops_at_the_last_change_that_the_dose_allows(driver):
    driver.open("plus", roomy(target=PLUS, dose=8.0)).click("d5", "until_done")
    assert "stopped early" in driver.words()
    driver.press("M", "M")
    assert driver.logged() == [lay("d5"), Run(3.0)] and "No cell goes dark" in driver.words()


def test_it_takes_a_win_on_the_last_step_of_the_night(driver):
    driver.open("roomy", roomy(night=3.0)).click("b2", "f8", "until_done")
    assert driver.game.position.won


def test_a_frisket_goes_with_its_crystal_unless_it_is_beside_work_to_come(driver):
    driver.open("roomy", ROOMY).click("b2", "bar", "b1", "elbow", "e7")
    driver.press("L")
    assert "No piece is done" in driver.words()
    driver.press("M")
    before = driver.game.position
    driver.press("L")
    assert [piece.kind for piece in driver.game.position.pieces] == ["elbow"]
    driver.press("Z")
    assert driver.game.position == before


def test_a_plan_is_saved_and_shown_but_is_not_the_game(driver):
    write_plan(driver)
    assert planned(driver) == (B2, F8) and driver.game.commands == [] and "This wins" in driver.words()
    driver.app.pop()
    assert planned(driver.open("roomy", ROOMY)) == (B2, F8) and "This wins" in driver.words()
    driver.click("play_plan")
    assert driver.logged() == [lay("b2"), Run(3.0), Lift("b2"), lay("f8"), Run(3.0)] and planned(driver) == ()


def test_undo_puts_a_played_phase_back_in_the_plan(driver):
    write_plan(driver)
    for key, commands, phases in ("ENTER", 2, (F8,)), ("Z", 0, (B2, F8)), ("Y", 2, (F8,)):
        driver.press(key)
        driver.app.build()
        assert (len(driver.game.commands), planned(driver)) == (commands, phases)


def test_phases_are_reordered_and_deleted_and_undo_takes_that_back(driver):
    write_plan(driver)
    driver.drag(("phase", 1), ("phase", 0))
    assert planned(driver) == (F8, B2)
    driver.click("move later")
    assert planned(driver) == (B2, F8)
    driver.click("delete phase", "delete phase")
    assert planned(driver) == (B2,) and "only phase" in driver.words()
    driver.press("Z")
    assert planned(driver) == (B2, F8)
    driver.press(*"ZZZZZZ")
    assert planned(driver) == () and driver.screen.darkroom.edit is None


def test_a_planned_phase_moved_before_a_played_one_replays_the_game(driver):
    write_plan(driver)
    driver.press("ENTER")
    driver.drag(("phase", 1), ("phase", 0))
    assert driver.game.commands == [lay("b2"), Run(3.0)] and planned(driver) == (F8,)
    driver.click("apply")
    assert driver.logged()[2:] == [Restart(), lay("f8"), Run(3.0), Lift("f8"), lay("b2"), Run(3.0)]
    assert planned(driver) == ()
    driver.press("Z")
    driver.app.build()
    assert driver.game.commands == [lay("b2"), Run(3.0)] and planned(driver) == (F8,)


def test_cancelling_a_draft_keeps_the_plan_but_not_a_blank_phase(driver):
    driver.open("roomy", ROOMY).click("b2", "until_done", ("phase", 0), ("lengthen", 0.1))
    driver.click("add phase", "f8", "add phase", "cancel")
    assert driver.game.commands == [lay("b2"), Run(3.0)] and planned(driver) == (F8,)


def test_scrubbing_shows_the_past_and_the_plan_and_changes_nothing(driver):
    write_plan(driver)
    driver.press("ENTER")

    def shown_ms():
        driver.app.build()
        return driver.screen.stages.shown.ledger.ms

    driver.button("scrub", True)
    for index, ms in (0, 1500), (1, 4500):
        driver.hover(("phase", index))
        assert shown_ms() == ms
    driver.app.mouse_release(Pointer(*driver.app.router.mouse))
    assert [driver.press(key) or shown_ms() for key in "KKJJJJ"] == [6000, 6000, 3000, 3000, 0, 0]
    driver.press("ESCAPE")
    assert shown_ms() == 3000 and len(driver.logged()) == 2 and planned(driver) == (F8,)


@pytest.mark.parametrize(("night", "question"), [(5.0, "lose the game"), (60.0, "spoil")])
def test_a_plan_that_goes_wrong_is_asked_about(driver, night, question):
    write_plan(driver, roomy(night=night))
    driver.click(("phase", 0), *[("lengthen", 1)] * 2, "play_plan")
    assert question in driver.words() and driver.game.commands == []
    driver.click("play_plan")
    assert driver.game.commands[:2] == [lay("b2"), Run(5.0)]


def test_a_plan_stops_at_the_phase_for_which_no_lays_are_left(driver):
    write_plan(driver, roomy(lays=1))
    assert "lays run out in phase 2" in driver.words()
    driver.press("O")
    assert driver.game.commands == [lay("b2"), Run(3.0)] and planned(driver) == (F8,)


@pytest.mark.parametrize(("size", "text_scale"), [((1024, 600), 2.0), ((1024, 600), 1.0)])
def test_the_plan_is_whole_in_another_language(tmp_path, size, text_scale):
    with in_made_up_language(tmp_path):
        driver = Driver(tmp_path / "home", size, text_scale=text_scale)
        driver.open("roomy", structs.replace(ROOMY, title="Я"))
        assert faults_on_screen(driver) == []
        driver.click("b2", "until_done", "add phase", "f8")
        assert faults_with_tips(driver) == []
        driver.click("cancel")
        assert faults_with_tips(driver) == []
        driver.close()
