import random
from collections import Counter

import pytest

from betafite.app.hud import descriptions
from betafite.drafts.draft import Draft
from components.commands import Lay, Smash, Step, Strike, Tick
from components.events import Bit
from components.level import Phase
from components.tables import Mode
from plates.level_files import parse_level, read_level
from tests.support.cases import CASES, level_of


def duel(blight='{ kind = "canker", at = [1, 4] }', winding=4, waves="[[]]"):
    return parse_level(f"""
format = 1
title = "Duel"
[machine]
rings = [{{ bridges = [12] }}, {{ bridges = [6] }}]
vents = [1]
spawn_every = 5
cap = 3
waves = {waves}
automata = [{{ kind = "hammer", at = [1, 3], winding = {winding} }}]
blight = [{blight}]
hour = 9
""")


def test_a_target_that_suits_two_acts_offers_both(driver):
    driver.open("duel", duel()).click((1, 3), (1, 4))
    assert driver.logged() == [] and driver.control(Strike(1, 2))
    driver.click(Smash(1, 2))
    assert driver.logged() == [Smash(1, 2)]


def test_orders_are_given_by_keyboard_alone(driver):
    driver.open("duel", duel()).press("A", "RIGHT", "X", "DOWN", "ENTER", "LEFT", "LEFT", "X", "ENTER")
    assert driver.logged() == [Smash(1, 2), Step(1, (1, 2)), Tick()]


def test_a_refused_order_says_why(driver):
    driver.open("duel", duel(winding=1)).click((1, 3), "smash")
    assert "Needs 2 winding, has 1" in driver.words()
    driver.click((1, 9))
    assert "at most 2 empty cells" in driver.words() and driver.logged() == []


def test_a_losing_tick_asks_once(driver):
    driver.open("duel", duel('{ kind = "spore", at = [1, 11] }')).press("ENTER")
    assert driver.logged() == [] and "This tick loses" in driver.words()
    driver.press("ENTER")
    assert driver.game.position.reason == "gate" and "The rust passes the gate" in driver.words()
    driver.click(("lost", "undo"))
    driver.press("ENTER")
    assert not driver.game.position.ended


def test_tick_on_stops_when_a_wave_arrives_and_is_undone_as_one(driver):
    driver.open("duel", duel("", waves='[["creep"]]')).press("N")
    assert driver.game.position.tick == 5
    driver.press("Z")
    assert driver.game.position.tick == 0


def test_the_forecast_follows_an_order_that_is_only_hovered_over(driver, monkeypatch):
    stage, marked = driver.open("duel", duel()).screen.stages.machine, []
    monkeypatch.setattr(stage, "mark", marked.append)
    driver.click(("automaton", 1))
    driver.app.build()
    assert Bit(2, 1, 3) in marked[-1].forecast.events
    assert marked[-1].steps == {(1, 2), (1, 1)} and marked[-1].targets == {(1, 4)}
    driver.hover((1, 1))
    driver.app.build()
    assert not any(isinstance(event, Bit) for event in marked[-1].forecast.events)


def test_the_selected_automaton_pays_for_a_lay(driver):
    driver.open("masks", read_level(CASES / "levels" / "masks-can-wait.toml")).click("c3", ("automaton", 1), "e8")
    assert driver.logged() == [Lay("crystal", ("c3",), 2), Lay("crystal", ("e8",), 1)]


@pytest.mark.parametrize("name", ["vigil-1", "escapement-2", "darkroom-3"])
def test_any_legal_command_can_be_given_by_mouse_and_drawing_and_hovering_change_nothing(driver, name):
    dice, game = random.Random(name), driver.open(name, level_of(name)).game
    for _ in range(25):
        if game.position.ended:
            driver.press("R")
        before = game.hash
        for _ in range(4):
            driver.app.mouse_move(dice.uniform(0, 1280), dice.uniform(0, 720))
            driver.app.build()
        driver.wait(0.1)
        driver.screenshot()
        assert game.hash == before and game.world.snapshot() == game.position
        by_verb = {}
        for command in game.legal_commands():
            by_verb.setdefault(command.verb, []).append(command)
        command = dice.choice(dice.choice(list(by_verb.values())))
        twin = game.copy()
        twin.apply(command)
        driver.give(command)
        if command.verb == "run" and game.hash == before:
            driver.give(command)
        assert game.hash == twin.hash, command


def test_undo_in_mid_motion_leaves_the_picture_true(driver):
    driver.open("duel", duel('{ kind = "canker", at = [2, 8] }')).app.change_settings(guide=False)
    driver.press("ENTER", "Z")
    still = driver.screenshot()
    driver.press("Y", "R", "ENTER")
    driver.app.top.advance(0.1, idle=False)
    assert driver.screenshot() != still
    driver.press("Z", "Z", "Z")
    assert driver.screenshot() == still


def test_cells_are_listed_in_plain_words():
    assert [descriptions.cells_listed(range(count)) for count in (1, 2, 3, 5)] == [
        "a1",
        "a1 and b1",
        "a1, b1 and c1",
        "a1, b1 and 3 more",
    ]


def test_a_piece_just_laid_is_forecast_as_it_lies_though_the_pointer_rests_on_it(driver, monkeypatch):
    marked = []
    monkeypatch.setattr(driver.open("long-exposure").screen.stages.plate, "mark", marked.append)
    driver.click("a10")
    driver.app.build()
    assert marked[-1].spoils == {63}


def test_the_offer_of_acts_closes_at_the_end_of_the_tick_and_gives_the_cursor_back(driver):
    driver.open("duel", duel(winding=6)).click((1, 3), (1, 4), "tick")
    assert not driver.control(Strike(1, 2))
    driver.press("RIGHT", "X", "ENTER")
    assert driver.logged() == [Tick(), Strike(1, 2)] and "canker at ring 1" in driver.words()


def test_a_second_click_on_an_automaton_leaves_it_selected(driver):
    driver.open("duel", duel()).click((1, 3), (1, 3), (1, 2))
    assert driver.logged() == [Step(1, (1, 2))]


@pytest.mark.parametrize(("night", "counts_down"), [(9, False), (9.1, True)])
def test_a_cell_counts_down_only_to_a_tick_that_will_come(driver, monkeypatch, night, counts_down):
    shown = set()
    monkeypatch.setattr("betafite.app.hud.badges.ticks_in", lambda steps: shown.add(descriptions.ticks_in(steps)))
    driver.open("short", Draft(Mode.VIGIL, phases=(Phase(12.0, ("d5",)),), fixed={"night": night}).level)
    driver.screen.sender.give(Lay("crystal", ("d5",), 1))
    driver.app.refresh()
    driver.app.build()
    assert shown == ({1, 4} if counts_down else {1})


@pytest.mark.parametrize(("seconds", "sectors"), [(0.2, 1), (0.9, 4)])
def test_a_held_key_goes_on_turning_the_camera(driver, seconds, sectors):
    driver.open("duel", duel())
    driver.hold("E", seconds)
    driver.wait(2)
    assert driver.screen.stages.camera.aim.bearing == 30 * sectors


def test_the_camera_pulls_back_for_a_cursor_that_leaves_the_picture(driver):
    driver.open("last-night")
    driver.press(*["EQUAL"] * 9)
    driver.wait(1)
    camera = driver.screen.stages.camera
    assert camera.aim.zoom == 2
    driver.press("UP", "UP", "UP", "UP")
    driver.wait(1)
    assert camera.aim.zoom == 1


def test_a_blight_that_is_out_of_the_picture_has_no_number_in_it(driver):
    driver.open("last-night").click("show_all")
    driver.wait(1)
    driver.app.build()  # A first build may take two passes, and its words would be counted twice.
    before = Counter(driver.words())
    driver.press(*["EQUAL"] * 9)
    driver.wait(1)
    assert (before - Counter(driver.words())).keys() >= {"1", "2", "4"}


def test_escape_closes_an_offer_that_was_opened_by_keyboard(driver):
    driver.open("duel", duel()).press("A", "RIGHT", "X")
    assert driver.control(Strike(1, 2))
    driver.press("ESCAPE")
    assert not driver.control(Strike(1, 2))
    driver.press("X", "ENTER")
    assert driver.logged() == [Strike(1, 2)]
