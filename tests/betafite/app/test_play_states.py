"""Each state of the play screen is in the player's language, fits, and is left as it was by drawing."""

from unittest.mock import patch

import pytest
from msgspec import structs

from plates.campaign import load_level
from tests.betafite.app.test_darkroom import ROOMY
from tests.betafite.app.test_machine import duel
from tests.support.campaign import solution
from tests.support.cases import CASES
from tests.support.made_up_language import faults_on_screen, faults_with_tips, in_made_up_language


def titled(level):
    """A player's own title is not translated."""
    return structs.replace(level, title="Свой")


def faults_over(driver, cells):
    found = set()
    for cell in cells:
        driver.hover(cell)
        found.update(faults_on_screen(driver))
    return sorted(found)


def darkroom(driver):
    """Plays, and yields in each state the cells that have a tip worth reading."""
    driver.open("roomy", titled(structs.replace(ROOMY, plate=structs.replace(ROOMY.plate, night=6.0))))
    driver.press("N")
    yield []
    driver.click("b2", "elbow", "f2", "onward")
    yield ["a1", "b2", "f2", "f8"]
    driver.hold("SPACE", 2)
    yield []
    driver.press("SPACE")
    yield ["b1"]
    driver.click(("phase", 0), ("lengthen", 1), ("lengthen", 1), "apply")
    yield []
    driver.click("apply")
    driver.wait(0.1)
    yield []


def escapement(driver):
    driver.open("duel", titled(duel('{ kind = "canker", at = [1, 4] }, { kind = "spore", at = [1, 11] }', winding=3)))
    driver.click((1, 3), (1, 4))
    yield [(1, 2), (1, 11), (1, 12), (2, 1), (2, 6), (0, 1)]
    driver.click("smash", (1, 9))
    yield [(1, 4)]
    driver.press("ENTER")
    yield []
    driver.press("ENTER")
    yield [(1, 3)]


def vigil(driver):
    driver.open("last-night")
    for automaton in driver.game.position.automata:
        driver.click(("automaton", automaton.id))
        yield ["d5"]
    driver.screen.sender.give(*solution("last-night")[:12])
    driver.wait(2)
    yield [(ring, sector) for ring in range(1, len(driver.game.level.machine.rings) + 1) for sector in range(1, 13)]


def guide_hints_and_win(driver):
    driver.open("first-light")
    for key in ("H", "H", "ESCAPE", "ESCAPE"):
        yield []
        driver.press(key)
    yield []
    driver.click("resume", "d5", "onward")
    yield []
    driver.wait(2)
    yield []


def format_2(driver):
    driver.open("everything", load_level(CASES / "hud" / "everything.toml")).click("b7", ("automaton", 1), (1, 4))
    yield ["b2", "f2", "b7", "f7", "d9", (1, 4), (2, 9), (2, 10), (3, 8), (3, 6), (3, 5), (1, 6), (1, 8)]
    driver.click("pencil", ("tick", 2), "needle", "e7")
    yield ["f7"]
    driver.open("clear", titled(load_level(CASES / "unsolved" / "battle-1.toml")))
    yield [(3, 6)]


GAMES = [darkroom, escapement, vigil, format_2, guide_hints_and_win]


@pytest.mark.parametrize("game", GAMES)
def test_no_english_is_left_and_nothing_is_clipped(driver, tmp_path, game):
    with in_made_up_language(tmp_path):
        faults = {fault for cells in game(driver) for fault in faults_with_tips(driver) + faults_over(driver, cells)}
    assert sorted(faults) == []


def state_of(thing, seen):
    """The attributes of a part of the play screen, and of the parts and stages that it holds."""
    if id(thing) in seen or not type(thing).__module__.startswith(("betafite.app.play", "betafite.app.hud")):
        return thing
    seen.add(id(thing))
    return {name: state_of(value, seen) for name, value in getattr(thing, "__dict__", {}).items() if name != "pars"}


@pytest.mark.parametrize("game", GAMES)
def test_building_without_an_update_changes_nothing(driver, game):
    def state():
        screen, stages = driver.app.screens[0], driver.app.screens[0].stages
        marks = [stage._marks for stage in (stages.machine, stages.plate) if stage]
        return state_of(screen, set()), marks, screen.memory.focus

    for _ in game(driver):
        driver.app.build()
        before = state()
        with patch.object(type(driver.app.screens[0]), "update"):
            for x in range(20, 1280, 180):
                driver.app.mouse_move(x, 360)
                driver.app.build()
        assert state() == before
