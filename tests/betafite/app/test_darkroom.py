from msgspec import structs

from components.commands import Lay, Lift, Restart, Run, Undo
from components.grid import CELL_INDEX
from components.plate import Piece
from plates.level_files import parse_level

ROOMY = parse_level('''
format = 1
title = "Roomy"
[plate]
target = """
.......
.#.....
.......
.......
.......
.......
.......
.....#.
.......
.......
"""
crystals = 2
friskets = { bar = 1, elbow = 1 }
night = 60
dose = 100
lays = 9
''')


def lay(*cells, piece="crystal"):
    return Lay(piece, cells)


def test_a_tap_is_a_tenth_and_a_hold_is_one_run(driver):
    driver.open("roomy", ROOMY).press("SPACE")
    driver.hold("SPACE", 1.55)
    assert driver.logged() == [Run(0.1), Run(1.5)]


def test_a_tap_is_a_tenth_on_the_fast_clock_too(driver):
    driver.open("roomy", ROOMY).press("F")
    driver.hold("SPACE", 0.1)
    driver.hold("SPACE", 1)
    tap, hold = driver.logged()
    assert tap == Run(0.1) and hold.seconds > 4


def test_a_lay_during_a_hold_starts_a_new_run(driver):
    driver.open("roomy", ROOMY).key("SPACE", True)
    driver.wait(0.55)
    driver.click("b2")
    driver.wait(1.03)
    driver.key("SPACE", False)
    assert driver.logged() == [Run(0.5), lay("b2"), Run(1.0)]


def test_the_clock_stops_on_the_last_step_before_a_cell_spoils_and_goes_on_if_run_again(driver):
    driver.open("roomy", ROOMY).click("b2")
    driver.hold("SPACE", 8)
    assert driver.logged()[1:] == [Run(4.1)]
    assert "would spoil" in driver.words()
    driver.press("SPACE")
    assert driver.logged()[2:] == [Run(0.1)]


def test_next_change_runs_until_a_cell_is_dark(driver):
    driver.open("roomy", ROOMY).press("N")
    assert driver.logged() == [] and "lay a crystal" in driver.words()
    driver.click("b2", "onward")
    assert driver.logged() == [lay("b2"), Run(3.0)]


def test_a_drag_is_undone_and_redone_as_one(driver):
    driver.open("roomy", ROOMY).click("a1")
    driver.drag("a1", "b2")
    assert driver.logged() == [lay("a1"), Lift("a1"), lay("b2")]
    driver.press("Z")
    assert [piece.cells for piece in driver.game.position.shining] == [(CELL_INDEX["a1"],)]
    driver.press("Y")
    assert [piece.cells for piece in driver.game.position.shining] == [(CELL_INDEX["b2"],)]


def test_a_drag_that_would_be_refused_lifts_nothing_and_says_why(driver):
    driver.open("roomy", ROOMY).click("a1", "b2")
    driver.drag("a1", "b2")
    assert len(driver.logged()) == 2 and "already holds a piece" in driver.words()


def test_a_frisket_turns_and_slides_in_from_the_edge(driver):
    driver.open("roomy", ROOMY).click("bar", "g1", "g1")
    driver.click("g1", primary=False)
    driver.click("g10")
    assert driver.logged() == [lay("f1", "g1", piece="bar"), Lift("g1"), lay("g9", "g10", piece="bar")]


def test_changing_an_early_phase_plays_the_rest_again_as_ordinary_commands(driver):
    driver.open("roomy", ROOMY).click("a1")
    driver.hold("SPACE", 1.03)
    driver.drag("a1", "f8")
    driver.press("N")
    before, played = driver.game.position, len(driver.logged())

    driver.click(("phase", 0))
    driver.drag("a1", "b2")
    driver.click(("lengthen", 1), ("lengthen", 1))
    assert driver.game.position == before and "This wins" in driver.words()
    driver.press("ENTER")
    assert driver.logged()[played:] == [Restart(), lay("b2"), Run(3.0), Lift("b2"), lay("f8"), Run(3.0)]
    assert driver.game.position.won

    driver.press("Z")
    assert driver.game.position == before and driver.logged()[-1] == Undo()


def test_cancelling_a_change_puts_the_true_board_back(driver):
    driver.open("roomy", ROOMY).click("b2", "onward", ("phase", 0), "f8")
    driver.press("ESCAPE")
    driver.app.build()
    assert driver.screen.stages.shown == driver.game.position
    assert driver.game.position.pieces == (Piece("crystal", (CELL_INDEX["b2"],)),)


def test_a_plate_is_won_by_keyboard_alone(driver):
    driver.open("two-lamps").press("UP", "UP", "LEFT", "LEFT", "X", *["RIGHT"] * 4, "X", "RIGHT", "V", "X", "N", "N")
    assert driver.game.position.won


def test_a_spoiled_plate_says_that_it_cannot_be_won(driver):
    driver.open("roomy", ROOMY).click("a1", "onward")
    assert "NO WIN" not in driver.words()
    driver.press("SPACE")
    assert "a1 is spoiled" in driver.words()


def test_a_fast_hold_is_logged_only_as_far_as_the_win(driver):
    driver.open("roomy", ROOMY).click("b2", "f8", "fast")
    driver.key("SPACE", True)
    for _ in range(4):
        driver.app.advance(0.23)
    assert driver.logged()[-1] == Run(3.0)


def test_a_hint_clicked_during_a_hold_stops_the_clock_first(driver):
    driver.open("first-light").click("d5")
    driver.press("H")
    driver.wait_for(lambda: driver.control("more"))
    driver.click("more")
    driver.key("SPACE", True)
    driver.wait(0.55)
    driver.click("more")
    driver.wait(0.2)
    assert driver.logged() == [Lay("crystal", ("d5",)), Run(0.5)]


def test_only_a_lack_of_lays_is_answered_with_undo(driver):
    driver.open("few", structs.replace(ROOMY, plate=structs.replace(ROOMY.plate, lays=2))).click("b2", "f8", "d5")
    assert "no crystal left" in driver.words() and "Undo takes" not in driver.words()
    driver.click("bar", "d5")
    assert "Undo takes a lay back" in driver.words()
