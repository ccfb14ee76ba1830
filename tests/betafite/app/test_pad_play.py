"""Playing by a made-up controller alone, at a handheld's size."""

from math import cos, radians, sin

import pytest

from betafite.app import routes
from betafite.night.records import Stage
from components.commands import Lay, Lift, Run, Tick
from components.grid import CELL_INDEX
from components.machine import Place
from plates.campaign import shipped
from tests.support.campaign import solution
from tests.support.pad import MORE, name_of
from tests.support.quick_nights import open_night


def test_from_the_title_it_wins_the_road_as_far_as_a_level_of_each_mode(player):
    driver, modes = player.driver, set()
    driver.app.change_settings(story=True)
    driver.app.open(routes.Title())
    player.press("a")
    while len(modes) < 3:
        while name_of(driver.screen) == "StoryScreen":
            player.press("a")
        for command in solution(driver.screen.session.key):
            player.give(command)
        modes.add(driver.screen.mode)
        driver.wait(1.5)
        assert name_of(driver.screen) == "ResultScreen" and driver.game.position.won
        player.press("a")
    assert driver.app.router.mouse is None


def test_from_the_title_it_wins_a_nights_fight_and_takes_a_reward(player, quick_cards):
    driver = player.driver
    driver.app.open(routes.Title())
    player.choose("night")
    player.press("a")
    driver.wait_for(lambda: driver.control(("card", 0)))
    night = driver.screen.night
    driver.wait(0.5)
    card = night.choices[0]
    proof = night.level_of(card).machine.proof
    player.choose(("card", 0))
    for command in proof:
        player.give(command)
    driver.wait(1.5)
    assert night.stage is Stage.DRAFT and player.focus[0] == "reward"
    before = night.crew, night.tray, night.rewinds
    player.choose([key for key in player.ways() if key[0] == "reward"][-1])
    assert night.stage is Stage.CARDS and (night.crew, night.tray, night.rewinds) != before


@pytest.mark.parametrize("turns", [0, 1, 5, -3])
def test_the_stick_picks_the_sector_that_lies_that_way_on_the_screen(player, turns):
    player.driver.open("last-night")
    for _ in range(abs(turns)):
        player.flick(1 if turns > 0 else -1, 0, "right")
    player.driver.wait(0.2)
    for hour in range(1, 13):
        player.flick(sin(radians(30 * hour)), -cos(radians(30 * hour)))
        assert player.app.top.machine.input.cursor.sector == (hour + turns - 1) % 12 + 1


def test_the_stick_takes_the_ring_of_what_is_there_and_pointing_again_goes_on(player):
    orders = player.driver.open("last-night").screen.machine.input
    player.flick(1, 0)
    assert player.driver.game.position.unit_at(orders.cursor) in player.driver.game.position.blight
    player.press("rightshoulder")
    visited = []
    for _ in range(4):
        player.flick(1, 0)
        visited.append(orders.cursor)
    assert visited == [Place(1, 3), Place(2, 3), Place(3, 3), Place(1, 3)]


def test_a_flick_within_one_frame_counts_and_the_way_back_does_not(player):
    orders = player.driver.open("last-night").screen.machine.input
    player.tilt(0.87, 0.5)
    player.tilt(0, 0)
    assert orders.cursor.sector == 4
    player.flick(0.5, 0.87)
    assert orders.cursor.sector == 5


@pytest.mark.parametrize("turns", [0, 3, 6, -3])
def test_on_the_plate_right_is_right_on_the_screen(player, turns):
    plate = player.driver.open("first-light").screen.plate
    for _ in range(abs(turns)):
        player.flick(1 if turns > 0 else -1, 0, "right")
    player.driver.wait(0.2)
    player.app.build()
    x, y = plate.stage.locate(plate.input.cursor).centre
    player.press("right")
    to_x, to_y = plate.stage.locate(plate.input.cursor).centre
    assert to_x - x > 4 * abs(to_y - y)


def test_vigils_flat_plate_does_not_turn_with_the_camera(player):
    plate = player.driver.open("lamplighter").screen.plate
    for _ in range(3):
        player.flick(1, 0, "right")
    player.driver.wait(0.2)
    player.press("back", "right")
    assert plate.input.cursor == CELL_INDEX["e5"]


def test_a_held_button_moves_a_piece_and_one_undo_takes_that_back(player):
    game = player.driver.open("knights-move").game
    player.press("a")
    player.app.double_presses.advance(1)
    player.set("a", True)
    player.press("right", "down")
    player.set("a", False)
    assert [type(each) for each in game.commands] == [Lay, Lift, Lay] and game.position.piece_at(CELL_INDEX["e6"])
    player.press("y")
    assert game.position.piece_at(CELL_INDEX["d5"])
    player.press(f"{MORE}+y")
    assert game.position.piece_at(CELL_INDEX["e6"])


def test_a_phase_is_planned_timed_and_played(player):
    game = player.driver.open("first-light").game
    player.press(f"{MORE}+up", "a")
    edit = player.app.top.darkroom.edit
    seconds = edit.phase.seconds
    player.choose(("lengthen", -1))
    player.press("a", "b")
    assert edit.phase.seconds == seconds - 2 and player.focus is None and not game.commands
    player.press(f"{MORE}+down")
    assert game.commands[-1] == Run(seconds - 2)
    player.press(f"{MORE}+x")
    assert game.position.won


def test_the_pencil_sketches_a_later_tick_and_gives_it(player):
    game = player.driver.open("lamplighter").game
    player.press(f"{MORE}+up", f"{MORE}+right", "a", "b", "righttrigger")
    assert game.commands == [Tick()]
    player.press(f"{MORE}+down")
    assert isinstance(game.commands[-1], Lay)


def test_an_offer_keeps_the_focus_until_it_is_cancelled(player):
    screen = player.driver.open("first-blow").screen
    player.press("rightshoulder")
    player.point_at(player.driver.game.position.unit(solution("first-blow")[0].target).at)
    player.press("a")
    offer = screen.machine.input.offer
    assert offer and set(player.ways()) == set(offer)
    player.press("b")
    assert player.focus is None and not screen.machine.input.offer and screen.machine.input.automaton


def test_cancel_never_opens_the_menu_and_start_opens_and_closes_it(player):
    screen = player.driver.open("first-blow").screen
    player.press("b", "b")
    assert player.app.top is screen
    player.press("start")
    assert name_of(player.app.top) == "PauseScreen"
    player.press("start")
    assert player.app.top is screen


def test_a_double_tap_ends_one_tick(player):
    game = player.driver.open("last-night").game
    player.press("righttrigger")
    player.driver.wait(0.1)
    player.set("righttrigger", True)
    assert game.commands == [Tick()]


def test_a_held_undo_repeats_but_spends_no_rewind(player):
    night = open_night(player.driver, stage=Stage.FIGHT)
    player.give(Tick())
    rewinds = night.rewinds
    player.app.double_presses.advance(1)
    player.set("y", True)
    player.driver.wait(2)
    assert night.rewinds == rewinds and night.game.position.tick == 1


def test_every_kind_of_command_in_the_campaign_can_be_given(player):
    untried = {"slew", "shove", "wind", "needle"}
    for name in shipped():
        commands = solution(name)
        if kinds := untried & {getattr(each, "piece", each.verb) for each in commands}:
            untried -= kinds
            game = player.driver.open(name).game
            for command in commands:
                player.give(command)
            assert game.position.won, name
    assert not untried
