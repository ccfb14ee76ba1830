from itertools import combinations

import numpy as np
import pytest

from betafite.app import routes
from betafite.audio.music import cues
from betafite.story.ledger import ENDING
from betafite.story.pages import all_pages
from plates.campaign import load_level, main_road
from plates.log_playback import Recording
from plates.logs import Log
from tests.support.campaign import solution, store_win
from tests.support.driver import Driver
from tests.support.made_up_language import faults_on_screen, in_made_up_language

LAST = main_road()[-1]


@pytest.fixture
def driver(tmp_path):
    made = Driver(tmp_path, (800, 450), story=True)
    yield made
    made.close()


def showing(driver):
    return type(driver.screen).__name__


def win(driver, name):
    driver.app.open(routes.Play(name, load_level(name), from_start=True))
    for command in solution(name):
        driver.screen.sender.give(command)
    while showing(driver) == "PlayScreen":
        driver.app.advance(0.5)


def pixels(driver):
    return np.asarray(driver.screenshot(), float)


def test_a_new_player_is_told_who_they_are_once(driver):
    driver.app.open(routes.Title())
    driver.click("play")
    assert "apprentice" in driver.words()
    driver.click("page")
    assert "vinegar" in driver.words()
    driver.press("ENTER")
    assert showing(driver) == "PlayScreen"
    driver.app.open(routes.Continue())
    assert showing(driver) == "PlayScreen"


@pytest.mark.parametrize("skip", [lambda driver: driver.press("ESCAPE"), lambda driver: driver.click("skip")])
def test_one_press_skips_every_page_for_good(driver, skip):
    skip(driver.open("first-light"))
    assert showing(driver) == showing(driver.open("patience")) == "PlayScreen"


def test_a_double_click_turns_one_page(driver):
    driver.open("first-light").double_click("continue")
    assert "vinegar" in driver.words()


def test_a_level_that_is_named_or_resumed_opens_at_once(driver):
    for route in (routes.Play("key", load_level("key"), from_start=True), routes.Resume()):
        driver.app.open(route)
        assert showing(driver) == "PlayScreen"


def test_the_story_can_be_turned_off(driver):
    driver.app.change_settings(story=False)
    assert showing(driver.open("first-light")) == "PlayScreen"


@pytest.mark.parametrize("button", ["next", "levels"])
def test_a_print_is_named_by_winning_and_its_note_follows_whichever_way_one_leaves(driver, button):
    driver.open("first-light").press("ESCAPE")
    assert "A spark" not in driver.words()
    win(driver, "first-light")
    assert "A spark" in driver.words()
    driver.click(button)
    assert "nothing caught fire" in driver.words()


def test_the_album_tells_only_of_what_is_won_and_turns_by_chapter(driver):
    for name in ("first-light", "duck"):
        store_win(driver.app.saves, name)
    driver.app.open(routes.Title())
    driver.click("album")
    assert "I like ducks" in driver.words() and "A bell" not in driver.words()
    assert driver.app.scene() == cues.Scene(8) and not driver.control("ending")
    driver.click("previous")
    assert "A spark" in driver.words() and "A star" not in driver.words()
    driver.click(("print", "first-light"))
    assert showing(driver) == "StoryScreen"
    driver.press("ESCAPE", "ESCAPE")
    assert showing(driver) == "TitleScreen"


def test_the_album_opens_at_the_latest_print_and_not_at_a_blank_leaf(driver):
    store_win(driver.app.saves, "first-light")
    driver.app.saves.mark_seen("02-the-weight-shaft")
    driver.app.open(routes.Album())
    assert "A spark" in driver.words()
    driver.click("next")
    assert "The weight shaft" in driver.words()


def test_a_chapters_last_card_tells_of_its_side_road_until_it_is_trodden(driver):
    driver.app.saves.mark_seen(*(page.id for page in all_pages()))
    win(driver, "mind-the-gap")
    assert "you have 2 of 6" in driver.words()
    for name in ("first-light", "patience"):
        win(driver, name)
        assert "side road" not in driver.words()
    win(driver, "mind-the-gap")
    assert "side road is open" in driver.words()
    store_win(driver.app.saves, "on-edge")
    win(driver, "mind-the-gap")
    assert "side road" not in driver.words()


def test_the_last_level_has_the_ending_once_and_the_album_has_it_again(driver):
    win(driver, LAST)
    assert showing(driver) == "EndingScreen" and driver.app.scene() == cues.Scene(cues.ENDING)
    night = pixels(driver).mean()
    driver.press(*["ENTER"] * (len(ENDING) - 1))
    driver.wait(10)
    assert "All in." in driver.words() and pixels(driver).mean() > 2 * night
    driver.press("ENTER")
    assert showing(driver) == "ResultScreen"
    win(driver, LAST)
    assert showing(driver) == "ResultScreen"
    driver.app.open(routes.Album())
    driver.click("ending")
    assert showing(driver) == "EndingScreen"


def test_with_reduced_motion_the_ending_is_still_between_presses(driver):
    driver.app.change_settings(reduced_motion=True)
    driver.app.open(routes.Title())
    driver.app.open(routes.Ending())
    driver.press("ENTER")
    driver.app.advance(0.1)
    driver.app.build()
    assert driver.screen.moment.light == 1 and not driver.app.advance(0.1)


@pytest.mark.parametrize("names", [("first-blow", "thick-skin"), ("patience", "key")])
def test_a_level_is_played_in_its_chapters_room(driver, names):
    from render.stage.scenery.rooms import ROOMS

    driver.app.change_settings(story=False)
    for name, room in zip(names, (ROOMS[0], ROOMS[4]), strict=True):
        stages = driver.open(name).screen.stages
        assert (stages.machine or stages.plate).room is room
        driver.app.open(routes.Watch(Recording(Log("log", load_level(name), []))))
        assert (driver.screen.stages.machine or driver.screen.stages.plate).room is room


def test_each_room_looks_unlike_the_others_and_nothing_in_it_rises_to_the_board(driver):
    from render.rect import Rect
    from render.stage.empty_room import EmptyRoom
    from render.stage.scenery.background import background_layer
    from render.stage.scenery.rooms import ROOMS

    pictures = []
    for room in ROOMS:
        (stage := EmptyRoom(room)).frame(Rect(0, 0, 160, 90), (160, 90))
        pictures.append(np.asarray(stage.image(), float))
        mesh, plain = (background_layer(1, each).parts[0].mesh for each in (room, None))
        assert mesh.points[:, 2].max() < -0.05 and len(mesh.triangles) <= len(plain.triangles)
    assert len(pictures) == 12 and min(abs(one - other).mean() for one, other in combinations(pictures, 2)) > 8


@pytest.mark.parametrize("text_scale", [1.0, 2.0])
def test_in_a_longer_language_nothing_is_english_or_clipped(driver, tmp_path, text_scale):
    driver.app.resize(1024, 600)
    driver.app.change_settings(text_scale=text_scale)
    for name in ("dead-weight", "slow-glass"):
        store_win(driver.app.saves, name)
    with in_made_up_language(tmp_path):
        driver.open("slow-glass")
        faults = faults_on_screen(driver)
        driver.press("ESCAPE")
        for route in (routes.Title(), routes.Album()):
            driver.app.open(route)
            faults += faults_on_screen(driver)
        driver.app.open(routes.Ending())
        for _ in ENDING:
            faults += faults_on_screen(driver)
            driver.press("ENTER")
    assert faults == []
