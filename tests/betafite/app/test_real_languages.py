"""The screens in the languages that are shipped."""

import pytest

from betafite.app import routes
from betafite.night.night import Night
from betafite.night.records import HOURS, Stage
from betafite.text import language
from plates.campaign import level_path
from tests.support.driver import Driver
from tests.support.made_up_language import english_in, faults_on_screen, in_language
from tests.support.quick_nights import open_night
from tests.support.tour import press, tour


@pytest.mark.parametrize("code", language.available()[1:])
def test_no_line_is_cut_short_in_the_smallest_window_with_the_largest_text(tmp_path, code):
    with in_language(code):
        driver = Driver(tmp_path, (1024, 600), text_scale=2.0, player_name="Ada")
        faults = [(name, each) for name in tour(driver) for each in faults_on_screen(driver) if "clipped" in each]
        driver.close()
    assert faults == []


def dead_end(driver):
    driver.open("first-light").click("a1")
    driver.hold("SPACE", 2)
    driver.hold("SPACE", 2)
    assert driver.control("way back")


SCENES = {
    "title": lambda driver: driver.app.open(routes.Title()),
    "hint": lambda driver: driver.open("first-blow").press("H"),
    "refusal": lambda driver: driver.open("owl").press("Z"),
    "dead end": dead_end,
    "vigil": lambda driver: driver.open("high-water").press("A"),
    "editor": lambda driver: [driver.app.open(routes.Editor(level_path("owl"))), driver.press("Z")],
    "cards": lambda driver: open_night(driver, 2, night=Night("7")),
    "draft": lambda driver: open_night(driver, 2, Stage.DRAFT, Night("7")),
    "fight": lambda driver: [open_night(driver, 1, Stage.FIGHT, Night("7")), driver.press("H")],
    "dawn": lambda driver: open_night(driver, HOURS, Stage.OVER, Night("7")),
}


@pytest.mark.parametrize("scene", SCENES)
def test_settings_change_the_language_at_once(driver, quick_cards, monkeypatch, scene):
    monkeypatch.setattr("betafite.night.codes.LETTERS", "23456789")
    with in_language("en"):
        SCENES[scene](driver)
        assert english_in(driver.words())
        driver.app.open(routes.SettingsDialog())
        press(driver, "language", ("language", "ru"), "done")
        assert driver.app.saves.settings.language == "ru"
        assert {word for word in english_in(driver.words()) if word[1:]} <= {"Enter", "Tab", "Esc", "Shift", "Ctrl"}
