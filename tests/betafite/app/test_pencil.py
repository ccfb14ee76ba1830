"""Vigil's pencil: sketching, what it comes to, giving what is due, and that none of it is game state."""

from math import inf

import pytest
from msgspec import structs

from betafite.app.play.sketches import project
from components.commands import Lay, Lift, Tick
from components.events import Shaded
from components.grid import CELL_INDEX, names_of
from components.refusals import Rule
from ecs.game import Game
from ecs.plate_forecast import PlateForecaster
from plates.campaign import load_level
from tests.support.campaign import machine_levels, solution
from tests.support.driver import Driver
from tests.support.made_up_language import faults_with_tips, in_made_up_language

VIGILS = [name for name, level in machine_levels().items() if level.plate]


def quiet():
    """The last night's plate, with no rust."""
    level = load_level("last-night").without_solutions()
    return structs.replace(level, title="Свой", machine=structs.replace(level.machine, blight=(), waves=((),)))


def sketched(driver):
    return [(each.tick, each.command.verb, each.cell) for each in driver.screen.pencil.pending]


def lay(tick, cell):
    return tick, "lay", CELL_INDEX[cell]


def lift(tick, cell):
    return tick, "lift", CELL_INDEX[cell]


def lying(driver):
    return [name for piece in driver.game.position.pieces for name in names_of(piece.cells)]


@pytest.mark.parametrize("name", VIGILS)
def test_a_solution_sketched_ahead_comes_to_the_plate_that_playing_it_does(name):
    level = load_level(name)
    game, forecast, sketches, played = Game(level), PlateForecaster(level), [], []
    shaded_at = inf
    for command in solution(name):
        if isinstance(command, Lay | Lift):
            sketch = structs.replace(command, unit=None) if isinstance(command, Lay) else command
            sketches.append((game.position.tick, sketch))
        played += [game.position] * isinstance(command, Tick)
        if Shaded in map(type, game.apply(command)):
            shaded_at = min(shaded_at, played[-1].tick)
    projection = project(sketches, game.start, [], forecast)
    # The pencil says that it assumes no shade in the ticks to come.
    for real in (each for each in (*played, game.position) if each.tick <= shaded_at):
        shown = projection.position_at(real.tick)
        assert (shown.exposure, shown.ledger, shown.pieces) == (real.exposure, real.ledger, real.pieces)
    assert projection.end.won or (level.plate.open and shaded_at < inf)
    assert project(sketches, game.position, game.commands, forecast).pending == ()


def test_sketching_shows_the_result_and_leaves_the_game_and_its_log_alone(driver):
    before = driver.open("quiet", quiet()).game.hash
    driver.click(("tick", 2), "b4", ("tick", 6), "b4")
    assert sketched(driver) == [lay(2, "b4"), lift(6, "b4")]
    assert "Tick 6, as sketched" in driver.words() and "6 / 20 Dose 4 / 68" in " ".join(driver.words().split())
    assert "34 cells are not dark" in driver.words()
    assert (driver.game.hash, driver.game.commands, driver.screen.session.helped) == (before, [], False)
    assert driver.logged() == [] and driver.screen.machine.previewed_tick == 6
    driver.press("ESCAPE")
    assert driver.words() and driver.screen.plate.position is driver.game.position


def test_a_due_sketch_is_asked_about_given_as_one_gesture_and_comes_back_on_undo_and_restart(driver):
    driver.open("quiet", quiet()).click("pencil", "b4", "d7", ("tick", 3), "d7", "pencil")
    whole = sketched(driver)
    driver.press("ENTER")
    assert driver.game.position.tick == 0 and "lay crystal b4 and lay crystal d7" in driver.screen.question
    driver.click("give_due")
    assert lying(driver) == ["b4", "d7"] and sketched(driver) == [lift(3, "d7")]
    driver.press("Z")
    assert lying(driver) == [] and sketched(driver) == whole
    driver.press("U", "N", "N")
    assert driver.game.position.tick == 3
    driver.press("N")
    assert driver.game.position.tick == 3 and driver.screen.question
    driver.press("U", "R")
    assert sketched(driver) == whole


def test_a_sketch_that_is_passed_stays_due_and_one_given_early_does_not(driver):
    driver.open("quiet", quiet()).click("pencil", "b4", ("tick", 2), "d7", "pencil")
    driver.press("ENTER", "ENTER")
    assert sketched(driver) == [lay(1, "b4"), lay(2, "d7")]
    driver.click("d7")
    assert sketched(driver) == [lay(1, "b4")]


def test_a_sketch_that_could_not_be_given_says_why(driver):
    driver.open("quiet", quiet()).click(("tick", 5), "d2", ("tick", 1), "b4", "b6", "f3", "d7")
    assert driver.screen.pencil.pending[-1].refused.rule is Rule.TRAY_EMPTY
    assert "The tray has no crystal left" in driver.words()
    assert "can't be given" in driver.control(("tick", 5)).tip


def test_what_cannot_be_paid_for_stays_due(driver):
    level = quiet()
    crew = (structs.replace(level.machine.automata[0], winding=1), level.machine.automata[1])
    driver.open("poor", structs.replace(level, machine=structs.replace(level.machine, automata=crew)))
    driver.click("pencil", "b4", "d7", "give_due")
    assert lying(driver) == ["b4"] and sketched(driver) == [lay(0, "d7")] and driver.screen.sender.popup


def test_sketches_are_erased_undone_and_cleared_by_keys_and_by_mouse(driver):
    driver.open("quiet", quiet()).press("G", "K", "DOWN", "X", "K", "X")
    assert sketched(driver) == [lay(1, "d6"), lift(2, "d6")]
    driver.press("J", "X")
    assert sketched(driver) == []
    driver.press("Z")
    driver.click(("sketch", 1), ("put off", 0), ("put off", 0), ("sooner", 0))
    assert sketched(driver) == [lay(1, "d6"), lift(3, "d6")]
    driver.click(("erase", 0))
    assert sketched(driver) == [lay(1, "d6")]
    driver.click("erase all")
    assert sketched(driver) == [lay(1, "d6")]
    driver.click("erase all")
    assert sketched(driver) == []


def test_sketches_are_there_when_the_game_is_opened_again(tmp_path):
    for clicks in ([("tick", 3), "b4"], []):
        driver = Driver(tmp_path)
        driver.open("last-night").click(*clicks)
        found = sketched(driver)
        driver.close()
        assert found == [lay(3, "b4")]


@pytest.mark.parametrize(("size", "text_scale"), [((1280, 720), 1.0), ((1024, 600), 2.0)])
def test_the_pencil_is_in_the_players_language_and_fits(tmp_path, size, text_scale):
    driver = Driver(tmp_path / "home", size, text_scale=text_scale)
    with in_made_up_language(tmp_path):
        driver.open("quiet", quiet()).click(("tick", 1), "d2", ("tick", 0), "b4", "f4", "b6", "d7")
        faults = faults_with_tips(driver)
    driver.close()
    assert faults == []


def test_the_screen_says_at_once_when_dawn_will_come_first(driver):
    driver.open("long-exposure")
    assert "NO WIN" not in driver.words()
    driver.press("ENTER")
    assert "can no longer be finished by dawn" in driver.words()
    driver.press("Z")
    assert "NO WIN" not in driver.words()


def test_a_whole_picture_is_sketched_and_then_won_by_giving_what_is_due(driver):
    level = load_level("two-at-a-time").without_solutions()
    driver.open("calm", structs.replace(level, machine=structs.replace(level.machine, blight=(), waves=((),))))
    driver.click("pencil", "e2", "e4", ("tick", 4), "e2", "e4", "d3", "f3", ("tick", 8), "d3", "f3", "d7", "b9")
    assert "The picture is done in 9 ticks" in driver.words()
    while not driver.game.position.ended:
        driver.press("U", "N")
    assert (driver.game.position.won, driver.game.position.tick, driver.screen.session.helped) == (True, 9, False)
