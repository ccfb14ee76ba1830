"""The Long Night and the calendar in a made-up language: no English, and nothing clipped."""

from datetime import date

import pytest

from betafite.app import routes
from betafite.night.codes import seed_of_day
from betafite.night.night import Night
from betafite.night.records import HOURS, RewardKind, Stage
from components.commands import Tick
from plates.campaign import load_level
from tests.support.driver import Driver
from tests.support.made_up_language import faults_on_screen, faults_with_tips, in_made_up_language
from tests.support.quick_nights import open_night, play_until
from tests.support.tour import press

SEED = "7"


@pytest.fixture(params=[((1280, 720), 1.0), ((1024, 600), 2.0)], ids=["usual", "cramped"])
def driver(request, tmp_path, quick_cards, monkeypatch):
    """Seeds and codes are no language, so these are figures."""
    monkeypatch.setattr("betafite.night.codes.LETTERS", "23456789")
    size, text_scale = request.param
    with in_made_up_language(tmp_path):
        made = Driver(tmp_path / "home", size, text_scale=text_scale)
        yield made
        made.close()


def faults(driver):
    """With each tip, and with both columns scrolled to their ends."""
    found, (width, height) = set(faults_with_tips(driver)), driver.app.size
    for _ in range(12 if driver.app.settings.text_scale > 1 else 1):
        for x in (width * 0.1, width * 0.6):
            driver.app.mouse_move(x, height * 0.4)
            driver.app.mouse_wheel(-3)
        found.update(faults_on_screen(driver))
    return sorted(each for each in found if not each.startswith(f"English: {SEED}-"))


def test_starting_a_night(driver):
    driver.app.open(routes.DailyNight(date(2026, 9, 30)))
    driver.wait(0.1)
    press(driver, ("rank", 5))
    assert faults(driver) == []
    press(driver, "code", "ok")
    assert [each for each in faults_on_screen(driver) if "English" not in each] == []


def test_the_cards_a_closer_look_and_the_menu(driver):
    open_night(driver, 5, night=Night(seed_of_day(date(2026, 9, 30)), rank=5))
    assert faults(driver) == []
    for keys in ([("look", 0)], ["cards", "menu"], ["give up"]):
        press(driver, *keys)
        assert faults_on_screen(driver) == []


def test_a_draft_of_each_kind_of_reward(driver):
    unseen = {RewardKind.FITTING, RewardKind.RECRUIT, RewardKind.PIECE}
    for night in (play_until(Night(seed // 2), 1 + seed % 2, Stage.DRAFT) for seed in range(100)):
        if unseen & (kinds := {reward.kind for reward in night.choices}):
            open_night(driver, night.hour, Stage.DRAFT, night)
            assert faults(driver) == []
            if not (unseen := unseen - kinds):
                break
    assert not unseen


def test_a_fight_and_its_questions(driver):
    night = open_night(driver, 1, Stage.FIGHT, Night(SEED))
    night.apply(Tick())
    for keys in (["hint"], ["more"], ["cancel", "undo"], ["cancel", "menu"], ["concede"]):
        press(driver, *keys)
        assert faults_on_screen(driver) == []
    press(driver, "cancel")
    while not night.game.position.ended:
        night.apply(Tick())
    driver.app.refresh()
    assert faults_with_tips(driver) == []


def test_the_closing_page_and_the_past_nights(driver):
    open_night(driver, HOURS, Stage.OVER, Night(SEED))
    assert faults(driver) == []
    open_night(driver, 2, night=Night(SEED))
    press(driver, "menu", "give up", "confirm", "past")
    assert [each for each in faults_on_screen(driver) if not each.startswith(f"English: {SEED}-")] == []


def test_the_calendar_a_new_level_and_the_level_of_a_day(driver):
    for route in (routes.Calendar(), routes.NewLevel(), routes.Play("daily:2026-09-30", load_level("first-light"))):
        driver.app.open(route)
        assert faults_with_tips(driver) == []
        driver.app.close_screens()
