"""The strip covers the whole game, names each vent, and leads back and forward. Vigil is counted in ticks."""

import pytest
from msgspec import structs

from betafite.app import routes
from betafite.app.hud.tick_strip import last_tick
from components.commands import Lay, Tick
from components.events import Arrived
from components.tables import Reason
from ecs.game import Game
from plates.campaign import load_level
from systems.spawning import arrivals_at
from tests.support.campaign import machine_levels, solution


def ticks_shown(driver):
    ids = [control.id for control in driver.app.build().controls]
    return [key[1] for key in ids if isinstance(key, tuple) and key[0] == "tick"]


def played_to(driver, tick, name="last-night"):
    """Returns the position at the start of each tick."""
    starts = [driver.open(name).game.position]
    for command in solution(name):
        if len(starts) <= tick and driver.screen.sender.give(command) and command == Tick():
            starts.append(driver.game.position)
    return starts


def test_a_whole_vigil_of_twenty_ticks_is_seen_at_once_with_its_vents(driver):
    driver.open("last-night")
    assert ticks_shown(driver) == list(range(21))
    assert "spore at IX, creep at VII" in driver.control(("tick", 2)).tip
    assert "creep at V, creep at III" in driver.control(("tick", 4)).tip


def test_the_strip_scrolls_to_both_ends_by_wheel_buttons_and_keys(driver):
    driver.app.change_settings(text_scale=2.0)
    played_to(driver, 8)
    assert ticks_shown(driver)[0] == 7
    driver.hover(("tick", 9))
    driver.app.mouse_wheel(30)
    assert ticks_shown(driver)[0] == 0
    driver.click(*["later"] * 4)
    assert ticks_shown(driver)[-1] == 20
    driver.press(*"J" * 7)
    assert ticks_shown(driver)[0] == 1
    driver.press("LEFT", "ENTER")
    assert driver.game.position.tick == 0


def test_a_click_goes_back_to_the_start_of_a_tick_and_redo_leads_forward(driver):
    starts = played_to(driver, 6)
    for tick in (2, 5, 0, 6, 5):
        driver.click(("tick", tick))
        assert driver.game.position == starts[tick]
    while driver.game.undone:
        driver.press("Y")
    assert driver.game.position == starts[6]


def test_a_click_never_crosses_a_restart(driver):
    starts = played_to(driver, 2)
    driver.press("R", "ENTER")
    driver.click(("tick", 0))
    assert driver.game.position == starts[0]
    driver.press("Z")
    assert driver.game.position == starts[2] and driver.screen.sender.furthest_tick == 2


def test_the_vents_that_are_named_are_those_taken_while_all_are_free():
    checked = 0
    for name, level in machine_levels().items():
        game = Game(level)
        for command in solution(name):
            came = tuple((e.kind, e.at.sector) for e in game.apply(command) if type(e) is Arrived)
            if command == Tick() and came != arrivals_at(level.machine, game.start, game.position.tick):
                outer = {unit.at.sector for unit in game.position.units if unit.at.ring == len(level.machine.rings)}
                blocked = outer & set(level.machine.vents) - {sector for _, sector in came}
                assert blocked or len(game.position.blight) >= level.machine.cap or game.position.ended
                break
            checked += len(came)
    assert checked > 30


@pytest.mark.parametrize(("night", "dose", "ticks", "crystal_ticks"), [(60.0, 204.0, 20, 68), (7.0, 11.0, 3, 3)])
def test_vigil_counts_its_budgets_in_ticks(driver, night, dose, ticks, crystal_ticks):
    level = load_level("last-night").without_solutions()
    driver.open("own", structs.replace(level, plate=structs.replace(level.plate, night=night, dose=dose)))
    driver.screen.sender.give(Lay("crystal", ["b4"], 1), Tick())
    assert f"Ticks 1 / {ticks} Dose 1 / {crystal_ticks}" in " ".join(driver.words().split())
    assert f"Dawn in {ticks - 1}" in driver.words()


def test_dawn_is_the_tick_at_which_the_night_is_lost():
    level = load_level("lamplighter").without_solutions()
    game = Game(structs.replace(level, plate=structs.replace(level.plate, night=3.1)))
    while not game.position.ended:
        game.apply(Tick())
    assert (game.position.reason, game.position.tick) == (Reason.NIGHT, last_tick(game.level))


def test_the_result_and_the_gallery_count_a_vigil_in_ticks(driver):
    driver.open("last-night").screen.sender.give(*solution("last-night"))
    driver.wait(1)
    assert "Ticks Gold This win 16 budget 20 par 16" in driver.words()
    driver.app.open(routes.Gallery("last-night"))
    assert "Ticks Gold Best 16 budget 20 par 16" in driver.words()
