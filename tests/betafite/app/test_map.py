"""The map, the lists beside it, and the scales on the win card."""

from unittest.mock import patch

import pytest
from msgspec import structs

from betafite.app import routes
from betafite.app.hud.medal_scale import Mark, measure_block
from betafite.progress import level_lists
from components.commands import Run
from plates.campaign import level_path, load_level, main_road
from plates.medal_scales import scales
from render.ui import Column, Ui
from tests.betafite.progress.test_road import win
from tests.betafite.saves.playing import lay, play
from tests.support.campaign import solution
from tests.support.driver import Driver


def gallery(driver, key=None):
    driver.app.open(routes.Gallery(key))
    return driver


def test_a_print_and_its_name_are_shown_only_once_it_is_won(driver):
    notes = load_level("first-light").notes
    for won in (False, True):
        win(driver.app.saves, *["first-light"] * won)
        with patch("betafite.app.screens.level_tile.show_print") as show_print:
            words = gallery(driver, "first-light").words()
        assert (show_print.called, notes["print"] in words, notes["lesson"][:12] in words) == (won, won, won)


def test_a_shut_level_says_what_opens_it_and_does_not_open(driver):
    gallery(driver).click(("level", main_road()[4]), ("level", main_road()[4]), "play")
    assert "Win 2 more levels on the main road" in driver.words()
    driver.click(("chapter", 2), ("level", "cog"))
    assert driver.words().count("12 medals") == 2


def test_the_map_opens_where_the_road_goes_on_and_the_keys_climb_it(driver):
    win(driver.app.saves, *main_road()[:6])
    assert "The weight shaft" in gallery(driver).words()
    driver.press("LEFT", "LEFT")
    assert driver.screen.memory.focus[0] == "chapter"
    driver.press(*["DOWN"] * 12, "UP", "UP")
    assert "The workshop" in driver.words()
    driver.press("DOWN", "ENTER", "ENTER")
    assert driver.screen.session.key == main_road()[6]


def test_of_two_thousand_own_levels_only_those_on_the_screen_are_read(driver):
    text = level_path("first-light").read_text("utf-8")
    for number in range(2000):
        (driver.app.saves.levels_folder / f"{number:04}.toml").write_text(text.replace("First light", f"Mine {number}"))
    play(driver.app.saves.open_session("file:levels/0007.toml", load_level("first-light")), [lay("a1")])
    gallery(driver)
    with patch.object(level_lists, "load_level", wraps=load_level) as read:
        driver.click("yours")
        assert "Mine 0 " in driver.words()
        driver.click("others")
        assert "Mine" not in driver.words() and "First light" not in driver.words()
        assert "Mine 1500" in gallery(driver, "file:levels/1500.toml").words()
        driver.press("DOWN", "DOWN", "DOWN", "DOWN", "ENTER")
    assert read.call_count < 200 and driver.screen.session.key > "file:levels/1515.toml"


def test_a_renamed_file_is_not_also_among_the_other_games(driver):
    saves, level = driver.app.saves, load_level("first-light")
    (saves.levels_folder / "new.toml").write_bytes(level_path("first-light").read_bytes())
    play(saves.open_session("file:levels/old.toml", level), [lay("a1")])
    assert level_lists.other_games(saves).keys == []


def test_the_win_card_shows_silver_and_the_best_on_the_scale(driver):
    for delay in (0.2, 0.9):
        driver.app.open(routes.Play("first-light", load_level("first-light"), from_start=True))
        driver.screen.sender.give(Run(delay), lay("d5"), Run(3.0))
        driver.wait(3)
    assert "Night Silver This win 3.9 Best 3.2 budget 4 par 3" in driver.words()


@pytest.mark.parametrize(("needs", "another"), [("strike", False), ("shove", True)])
def test_a_lesson_that_the_win_did_without_is_another_way(driver, needs, another):
    notes = {"lesson": "Hit it.", "lesson_if": [needs], "proven_best": {"seizures": 0}}
    driver.open("log:x", structs.replace(load_level("first-blow"), notes=notes))
    driver.screen.sender.give(*solution("first-blow"))
    driver.wait(4)
    words = driver.words()
    assert ("Another way" in words, "Hit it." in words, "par 0, proven best" in words) == (another, True, True)
    assert "par 3, proven" not in words


def test_the_names_of_many_marks_never_meet(driver):
    level, drawn = load_level("first-light"), []
    driver.forget_pictures()
    ui = Ui(driver.app.builder.atlas, (1280, 720), 1.0)
    marks = [Mark(name, value) for name, value in zip("ABCDEF", (3, 3, 3.1, 3.5, 4, 9), strict=True)]
    with patch.object(Ui, "text", lambda _, text, rect, *more: drawn.append((text, rect))):
        measure_block(Column(ui, 0, 0, 280), level.mode, "dose", scales(level, {"dose": 3.0})["dose"], None, marks)
    labels = [rect for text, rect in drawn if text[1] == " "]
    assert len(labels) == len(marks) and all(rect.x >= 0 and rect.right <= 280 for rect in labels)
    assert not any(one.meets(other) for at, one in enumerate(labels) for other in labels[:at])


@pytest.mark.parametrize("text_scale", [1.0, 2.0])
def test_every_chapter_can_be_reached_in_the_smallest_window(tmp_path, text_scale):
    driver = gallery(Driver(tmp_path, (1024, 600), text_scale=text_scale))
    for number in range(12, 0, -1):
        driver.click(("chapter", number))
        assert f"CHAPTER {number} " in driver.words()
    driver.click(("level", "first-light"))
    assert driver.screen.session.key == "first-light"
    driver.close()
