import pytest

from betafite.app import routes
from betafite.progress.road import OPEN_AT_ONCE, Road
from plates.campaign import load_level, shipped
from plates.level_writer import level_text
from systems.cells import audit
from tests.support.driver import Driver


def kind(driver):
    return type(driver.screen).__name__


def win_first_light(driver):
    driver.click("d5", "onward")
    driver.wait(2.5)


def test_a_new_player_has_a_print_in_three_clicks_and_goes_on_to_the_next_level(driver):
    driver.app.open(routes.Resume())
    driver.click("Play")
    win_first_light(driver)
    assert kind(driver) == "ResultScreen" and driver.game.level.notes["lesson"].split()[-1] in driver.words()
    driver.press("ENTER")
    assert driver.screen.session.key == list(shipped())[1]


def test_a_win_opens_one_more_level_and_its_best_can_be_watched_from_the_gallery(driver):
    def opened():
        return sum(entry.is_open for entry in Road(driver.app.saves).entries.values())

    assert opened() == OPEN_AT_ONCE
    win_first_light(driver.open("first-light"))
    assert opened() == OPEN_AT_ONCE + 1
    driver.click("Levels")
    assert "3 gold" in driver.words() and "Night Gold Best 3 budget 4 par 3" in driver.words()
    driver.click(("watch", "seconds"))
    driver.wait(10)
    assert driver.screen.recording.game.position.won


def test_own_levels_are_listed_as_plain_text_and_a_broken_one_is_named(driver):
    folder = driver.app.saves.levels_folder
    text = level_text(load_level("give-ground").without_solutions()).replace("hour = ", "hour = 1")
    (folder / "mine.toml").write_text(text.replace("Give ground", r"{b}<i>\u001b[31m/../x"))
    (folder / "broken.toml").write_text("format = 1\ntitel = 2")
    driver.app.open(routes.Gallery())
    driver.click("Yours")
    assert "broken.toml" in driver.words()
    driver.click(("level", "file:levels/mine.toml"), "Play")
    assert "{b}<i>" in driver.words()
    driver.screenshot()


def test_the_menus_work_by_keyboard_alone(driver):
    driver.app.open(routes.Title())
    driver.press("DOWN", "DOWN", "ENTER")
    assert kind(driver) == "GalleryScreen"
    driver.press("RIGHT", "RIGHT", "ENTER")
    assert driver.screen.session.key == list(shipped())[1]
    driver.press("ESCAPE", "UP", "SHIFT+TAB", "ENTER")
    assert driver.app.done


def test_a_rebound_key_works_is_kept_and_leaves_no_action_without_one(driver, tmp_path):
    driver.open("long-exposure")
    driver.app.open(routes.SettingsDialog())
    driver.click("Keys", ("key", "tick"))
    driver.press("R", "ESCAPE", "R")
    assert driver.game.position.tick == 1
    again = Driver(tmp_path / "home")
    assert (again.app.key_for("tick"), again.app.key_for("restart")) == ("R", "Enter")
    again.close()


def test_reduced_motion_draws_no_frame_after_a_command_has_been_shown(driver):
    driver.open("long-exposure").app.change_settings(reduced_motion=True)
    driver.press("ENTER")
    driver.screenshot()
    assert not driver.app.advance(0.02)


def test_a_window_left_alone_stops_drawing(driver):
    driver.open("long-exposure").wait(15)
    driver.screenshot()
    assert not driver.app.advance(0.02)


def test_a_hint_is_a_nudge_then_the_move_and_after_a_spoil_the_way_back(driver):
    driver.open("two-lamps").press("H")
    assert "Show move" in driver.words()
    driver.press("H", "H")
    assert len(driver.game.position.pieces) == 1

    driver.press("R")
    driver.click("a10", "onward", "onward")
    driver.press("H")
    driver.wait_for(lambda: driver.control("more"))
    assert "spoiled" in driver.words()
    driver.click("more")
    assert not audit(driver.game.level.plate.wanted, driver.game.position.exposure).spoiled


def test_a_game_of_the_endless_run_that_an_earlier_version_left_still_opens_and_is_listed(driver):
    driver.open("endless:0:3", load_level("two-lamps")).click("d5")
    driver.app.open(routes.Resume())
    assert driver.screen.session.key == "endless:0:3" and len(driver.game.commands) == 1
    driver.open("first-light").app.open(routes.Gallery("endless:0:3"))
    assert driver.control(("level", "endless:0:3"))


def test_a_notice_takes_no_key_from_play(tmp_path):
    (tmp_path / "home").write_text("a file where the folder should be")
    driver = Driver(tmp_path / "home").open("long-exposure")
    driver.press("ENTER")
    driver.wait(0.1)
    assert driver.app.notices and driver.app.notices[0].split()[0] in driver.words()
    driver.press("ENTER")
    assert driver.game.position.tick == 2
    driver.close()


@pytest.mark.parametrize("text_scale", [1.0, 2.0])
@pytest.mark.parametrize("size", [(1024, 600), (1280, 720), (2560, 1080), (3840, 2160)])
def test_no_button_of_a_level_overlaps_another_or_leaves_the_window(tmp_path, size, text_scale):
    driver = Driver(tmp_path, size, text_scale=text_scale, guide=False)
    for name in ("two-lamps", "lazy-susan", "last-night"):
        buttons = [each for each in driver.open(name).app.build().controls if each.action and each.id[0] != "bar"]
        for index, button in enumerate(buttons):
            assert button.visible.width >= button.rect.width - 1, button.id
            for other in buttons[:index]:
                shared = button.visible.overlap(other.visible)
                assert shared.width < 1 or shared.height < 1, (button.id, other.id)
    driver.close()


def test_play_on_the_title_goes_on_from_a_level_that_is_won(driver):
    win_first_light(driver.open("first-light"))
    driver.app.open(routes.Title())
    driver.click("Play")
    assert driver.screen.session.key == list(shipped())[1]
