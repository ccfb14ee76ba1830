"""The warning that a Vigil's picture can't be finished, where that takes a search in another process."""

import pytest
from msgspec import structs

from betafite.app.play import dead_end_watch
from betafite.app.play.dead_end_watch import PAUSE_S, DeadEndWatch
from betafite.solver.plate.dead_ends import Outlook
from ecs.game import Game
from ecs.plate_forecast import PlateForecaster
from plates.campaign import load_level
from tests.support.campaign import solution


def quiet(name):
    level = load_level(name).without_solutions()
    return structs.replace(level, machine=structs.replace(level.machine, blight=(), waves=((),)))


@pytest.fixture
def fruitless(monkeypatch):
    """Each search ends at once with neither a way nor a proof. The list has an item for each."""
    started = []

    class Job:
        result = Outlook()

        def __init__(self, *arguments):
            started.append(arguments)

        def finished(self):
            return True

    monkeypatch.setattr(dead_end_watch, "Job", Job)
    return started


def test_the_first_tick_that_is_too_late_is_told_and_undo_takes_that_back(driver):
    driver.open("quiet", quiet("gambit")).press("ENTER", "ENTER")
    assert "NO WIN" not in driver.words()
    driver.wait_for(lambda: driver.screen.advice.watch._unsettled is None)
    assert "NO WIN FROM HERE The picture can no longer be finished by dawn" in driver.words()
    driver.press("ENTER")
    assert "NO WIN FROM HERE" in driver.words() and driver.screen.advice.watch._unsettled is None
    driver.press("Z", "Z")
    assert "NO WIN" not in driver.words()


def test_the_pencil_is_told_of_a_tick_to_come(driver):
    driver.open("quiet", quiet("gambit")).click(("tick", 2))
    driver.words()
    driver.wait_for(lambda: driver.screen.pencil.watch._unsettled is None)
    assert "Tick 2 is too late" in driver.words() and "NO WIN" not in driver.words()


def test_a_search_that_finds_nothing_is_not_called_a_proof(driver, fruitless):
    driver.open("quiet", quiet("last-night")).words()
    driver.wait(2 * PAUSE_S)
    assert "NO WIN FOUND No way to finish the picture by dawn was found, though there may be one." in driver.words()


def test_nothing_is_searched_for_along_a_stored_win(fruitless):
    game = Game(load_level("last-night"))
    watch = DeadEndWatch(game.level)
    for command in solution("last-night"):
        watch.follow(game.position)
        watch.advance(PAUSE_S)
        assert watch.dead_end is None
        if not game.position.ended:
            game.apply(command)
    assert game.position.won and not fruitless


@pytest.mark.parametrize("stored", [True, False])
def test_on_open_glass_it_speaks_only_of_a_picture_that_is_known_to_print_without_shade(fruitless, stored):
    level = load_level("masks-can-wait")
    level = structs.replace(level, format=2, plate=structs.replace(level.plate, open=True))
    forecast, watch = PlateForecaster(level), DeadEndWatch(level if stored else level.without_solutions())
    watch.follow(forecast(forecast(Game(level).position).after).after)
    assert watch.advance(PAUSE_S) is stored and fruitless
    assert not stored or "unless rust's shade helps" in watch.dead_end.why
