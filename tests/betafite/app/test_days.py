"""The calendar, the night and the level of a day, and a new level for practice."""

from datetime import date, timedelta

import pytest

from betafite.app import routes
from betafite.generator import generate
from betafite.night.codes import seed_of_day
from betafite.night.night import Night
from betafite.night.records import HOURS, Stage
from betafite.saves import SaveStore
from betafite.text.dates import date_words
from components.tables import Mode
from plates.campaign import load_level
from render.ui.draw_list import DrawList
from tests.support.quick_nights import open_night

TODAY = date.today()
EARLIER = TODAY.replace(day=1) - timedelta(days=1)


def test_the_title_makes_todays_level_ahead_and_it_is_stored(driver):
    driver.app.open(routes.Title())
    driver.wait_for(lambda: driver.app.saves.dailies.level(TODAY))
    stored = SaveStore(driver.app.saves.home).dailies.level(TODAY)
    driver.click("today", "daily")
    assert driver.screen.session.key == f"daily:{TODAY}" and driver.screen.level == stored
    assert date_words(TODAY) in driver.words()


def test_a_level_that_was_opened_stays_that_days_level(driver):
    driver.open(f"daily:{EARLIER}", level := load_level("two-lamps"))
    assert SaveStore(driver.app.saves.home).dailies.level(EARLIER) == level


@pytest.mark.usefixtures("quick_cards")
def test_the_calendar_marks_the_days_won_and_opens_an_earlier_one(driver, monkeypatch):
    open_night(driver, HOURS, Stage.OVER, Night(seed_of_day(EARLIER)))
    for day in (EARLIER, EARLIER.replace(day=9)):
        driver.open(f"daily:{day}", load_level("first-light")).click("d5", "onward")
    driver.app.open(routes.Title())
    driver.click("today", "later")
    assert driver.screen.day == TODAY and not driver.control(("day", TODAY + timedelta(days=1)))
    icons = []
    monkeypatch.setattr(DrawList, "icon", lambda ui, name, x, y, *more: icons.append((name, x, y)))
    driver.click("earlier")

    def marks(day):
        rect = driver.control(("day", day)).rect
        return {name for name, x, y in icons if rect.holds(x, y)}

    assert [marks(EARLIER.replace(day=day)) for day in (EARLIER.day, 9, 10)] == [{"moon", "star"}, {"star"}, set()]
    driver.click(("day", EARLIER.replace(day=9)), "daily")
    assert driver.screen.session.key == f"daily:{EARLIER.replace(day=9)}"


@pytest.mark.usefixtures("quick_cards")
def test_the_night_of_the_day_shows_its_date_and_is_returned_to(driver):
    driver.app.open(routes.Title())
    driver.click("today", "night", "begin")
    night = driver.screen.night
    assert night.seed == seed_of_day(TODAY) and date_words(TODAY) in driver.words()
    open_night(driver)
    driver.app.open(routes.DailyNight(TODAY))
    assert driver.screen.night is night


def test_a_new_level_by_mode_difficulty_and_seed(driver):
    driver.app.saves.dailies.keep(TODAY, load_level("first-light"))
    driver.app.open(routes.Title())
    driver.click("new level", ("option", Mode.DARKROOM), ("option", 1), "seed")
    driver.app.text("a/b")
    driver.click("ok", "play")
    driver.wait_for(lambda: hasattr(driver.screen, "session"))
    assert driver.screen.level == generate("darkroom", "a/b", 1)
