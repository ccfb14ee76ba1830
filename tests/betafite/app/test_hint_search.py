"""A hint that takes a search: the quick answer, the better one that a long search may give, and the worker's start."""

import pytest

from betafite.app.play import hint_search
from betafite.night.records import Stage
from betafite.solver import hints
from betafite.solver.effort import Effort
from betafite.solver.hints import find_hint, quick_hint
from betafite.workers.standby import Standby
from components.commands import Lay, Tick
from components.level import Phase
from tests.support import tiny
from tests.support.campaign import solution
from tests.support.quick_nights import open_night

STRAY = Lay("crystal", ("b1",))
TWO_WAYS = tiny.level(tiny.plate("b1", "g10", crystals=2, lays=2, solution=(Phase(3.0, ("g10",)), Phase(3.0, ("b1",)))))
"""Its stored win lays on b1 last, so after a lay there only a search finds the way on."""


@pytest.fixture
def calls(monkeypatch):
    """The worker's calls. The quick search finds nothing, and the long one ends once `None` is added to the list."""
    made = []

    def answer(_standby):
        if made[-1] is None:
            _work, level, commands, known_plan = made[-2]
            return find_hint(level, commands, Effort(5_000), known_plan), None
        work, level, commands, *_ = made[-1]
        return (find_hint(level, commands, Effort(0)), None) if work is quick_hint else None

    monkeypatch.setattr(Standby, "begin", lambda _standby, *call: made.append(call))
    monkeypatch.setattr(Standby, "answer", answer)
    return made


@pytest.fixture(params=["asked for", "since the hint is poor"])
def ask_early(request, monkeypatch):
    """Gets a quick hint on the card, with the long search running."""

    def ask(driver, name, level=None):
        if request.param != "asked for":
            monkeypatch.setattr(hints, "SHORT_WAY_BACK", 0)
            monkeypatch.setattr(hints, "LITTLE_DOUBT", 0)
        driver.open(name, level).screen.sender.give(STRAY)
        driver.press("H")
        driver.wait(0.1)
        if request.param == "asked for":
            assert "Looking for a way" not in driver.words()
            driver.click("look longer")
        assert driver.control("Undo to there") and "Looking for a way" in driver.words()

    return ask


def test_an_early_way_back_can_be_taken_while_the_search_goes_on(driver, calls, ask_early):
    ask_early(driver, "on-edge")
    driver.press("H")
    assert driver.game.commands == [] and "Looking for a way" not in driver.words()


def test_the_long_search_settles_it(driver, calls, ask_early):
    ask_early(driver, "on-edge")
    calls.append(None)
    driver.wait(0.1)
    assert "can no longer be won" in driver.words() and "Looking for a way" not in driver.words()
    driver.click("look longer")
    assert calls[-1] is None


def test_a_move_takes_its_place_and_a_press_already_on_its_way_costs_no_medal(driver, calls, ask_early):
    from pyglet.window import key

    ask_early(driver, "two ways", TWO_WAYS)
    calls.append(None)
    driver.wait(0.1)
    driver.app.key_press(key.H)
    assert driver.control("Show move") and not driver.screen.session.helped
    assert driver.game.commands == [STRAY]


def test_in_the_night_a_quick_way_back_is_free_and_a_move_that_follows_is_paid_for(driver, calls, quick_cards):
    night = open_night(driver, stage=Stage.FIGHT)
    rewinds, game = night.rewinds, night.game
    driver.give(Tick())
    driver.give(Tick())
    driver.click("hint", "more", "confirm")
    driver.wait(0.1)
    assert driver.control("Undo to there") and night.rewinds == rewinds
    driver.click("look longer")
    calls.append(None)
    driver.wait(0.1)
    assert driver.control("Play it") and night.rewinds == rewinds - 1 and len(game.commands) == 2


def test_the_worker_starts_once_the_game_leaves_the_stored_win_and_then_answers(driver, monkeypatch):
    monkeypatch.setattr(hint_search, "WARM_AFTER_S", 0)
    driver.open("on-edge").screen.sender.give(solution("on-edge")[0])
    driver.wait(0.1)
    assert driver.app.workers.standby.process is None
    driver.screen.sender.give(STRAY)
    driver.wait(0.1)
    assert (worker := driver.app.workers.standby.process)
    driver.press("H")
    driver.wait_for(lambda: driver.control("Undo to there"))
    assert driver.app.workers.standby.process is worker
