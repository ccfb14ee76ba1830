"""Notices, popups and tips cover nothing and are never cut short, and the help opens at the right page."""

from contextlib import nullcontext
from itertools import combinations
from unittest.mock import patch

import pytest

from betafite.app import routes
from betafite.text import _
from betafite.text.abilities import about_traits
from components.commands import Tick
from components.traits import Stride
from plates.campaign import load_level
from plates.log_playback import Recording
from plates.logs import Log, LogEntry
from render.rect import Rect
from render.ui.draw_list import DrawList
from render.ui.placement import clear_place
from tests.support.driver import Driver
from tests.support.made_up_language import faults_on_screen, in_made_up_language, made_up

LONG = "Your game is not saved. The disk is full, and nothing more can be written to it until there is room again."
WINDOWS = [((1280, 720), 1.0, False), ((1024, 600), 1.25, True), ((1280, 720), 2.0, False), ((1024, 600), 2.0, True)]


@pytest.fixture(params=WINDOWS, ids=str)
def window(request, tmp_path):
    """A driver, and what puts a test's own words into its language."""
    size, text_scale, translated = request.param
    with in_made_up_language(tmp_path) if translated else nullcontext():
        driver = Driver(tmp_path / "home", size, text_scale=text_scale)
        yield driver, made_up if translated else _
        driver.close()


def lines_drawn(driver):
    """Each line on the screen, with the part of its row that shows."""
    found, write = [], DrawList.text

    def noted(ui, text, rect, *more, **named):
        if drawn := write(ui, text, rect, *more, **named):
            found.append((text, drawn.rect._replace(y=rect.y, height=rect.height).overlap(ui.clip)))
        return drawn

    driver.app.build()
    with patch.object(DrawList, "text", noted):
        driver.app.refresh()
        driver.app.build()
    return found


def assert_whole_and_covering_nothing(driver, text):
    lines, ui = lines_drawn(driver), driver.app.build()
    assert text in " ".join(line for line, _rect in lines)
    assert [fault for fault in faults_on_screen(driver) if fault.startswith("clipped")] == []
    assert [pair for pair in combinations(ui.keep_clear, 2) if pair[0].meets(pair[1])] == []
    own = [rect for line, rect in lines if line in text and " " in line]
    buttons = [control for control in ui.controls if control.action and control.visible.area]
    assert all(rect.area and rect.overlap(Rect(0, 0, *ui.size)).area == pytest.approx(rect.area) for rect in own)
    assert [button.id for button in buttons if any(map(button.visible.meets, own))] == []


def lose(driver):
    while not driver.game.position.ended:
        driver.screen.sender.give(Tick())


def test_a_loss_a_refusal_and_two_notices_all_show_whole(window):
    driver, say = window
    lose(driver.open("long-exposure"))
    driver.app.notices += [say(LONG), say("Another notice has come.")]
    driver.hover("undo")
    driver.press("ENTER")
    assert_whole_and_covering_nothing(driver, driver.screen.sender.popup.text)
    assert_whole_and_covering_nothing(driver, say(LONG))
    driver.click("dismiss notice")
    assert_whole_and_covering_nothing(driver, say("Another notice has come."))


def test_a_question_covers_no_hint_and_no_button(window):
    driver, _say = window
    driver.open("long-exposure").press("H")
    driver.screen.sender.confirm(question := _("End it again to play it anyway."))
    assert_whole_and_covering_nothing(driver, question)


@pytest.mark.parametrize("times", [1, 2, 3])
def test_a_tip_of_any_length_shows_whole(window, times):
    driver, say = window
    driver.open("first-light")
    with patch.object(type(driver.screen), "_prompt", return_value=(tip := say(" ".join([LONG] * times)))):
        assert_whole_and_covering_nothing(driver, tip)


def test_a_notice_stands_clear_of_a_dialog(window):
    driver, say = window
    driver.app.open(routes.Title())
    driver.app.open(routes.SettingsDialog())
    driver.app.notices.append(say(LONG))
    assert_whole_and_covering_nothing(driver, say(LONG))
    ui = driver.app.build()
    bar, dialog = (driver.control(("wheel", key)).rect for key in (("notice", say(LONG)), ("settings", "game")))
    assert bar.bottom <= dialog.y and dialog.bottom <= ui.size[1]


def test_notices_take_turns_and_none_goes_while_the_pointer_moves(driver):
    driver.app.open(routes.Title())
    driver.app.notices += ["The first notice.", "The second notice."]
    for second in range(20):
        driver.app.mouse_move(second, 300)
        driver.app.advance(1)
    assert "The first notice. 1 more" in driver.words()
    driver.app.advance(2)
    driver.app.advance(2)
    assert "The second notice. Close" in driver.words()
    assert driver.app.advance(10) and "notice" not in driver.words()


def test_a_clear_place_is_the_nearest_one_and_there_may_be_none():
    bounds, wanted = Rect(0, 0, 100, 100), Rect(40, 40, 20, 20)
    assert clear_place(wanted, bounds, [], 1) == wanted
    assert clear_place(wanted, bounds, [Rect(0, 55, 100, 45)], 1) == Rect(40, 34, 20, 20)
    assert clear_place(wanted, bounds, [Rect(0, 10, 100, 45), Rect(0, 60, 70, 40)], 1) == Rect(71, 56, 20, 20)
    assert clear_place(wanted, bounds, [Rect(10, 10, 80, 80)], 1) is None


def play(name):
    return routes.Play(name, load_level(name))


@pytest.mark.parametrize(
    ("route", "page"),
    [
        (routes.Title, "plate"),
        (lambda: play("first-light"), "plate"),
        (lambda: play("long-exposure"), "vigil"),
        (lambda: play("midnight"), "machine"),
        (routes.Gallery, "prints"),
        (routes.Editor, "editor"),
        (
            lambda: routes.Watch(Recording(Log("log", load_level("long-exposure"), [LogEntry(2, Tick(), 1.0)]))),
            "replays",
        ),
    ],
)
def test_help_opens_at_the_page_for_the_screen_and_under_a_dialog_too(driver, route, page):
    driver.app.open(route())
    driver.wait(0.1)
    for _pass in range(2):
        under = driver.screen
        driver.press("F1")
        assert driver.control(("wheel", ("help", page)))
        driver.press("F1")
        assert driver.screen is under
        driver.app.open(routes.SettingsDialog())


def test_the_pause_menus_button_opens_the_levels_page(driver):
    driver.open("long-exposure").press("ESCAPE")
    driver.click("help")
    assert driver.control(("wheel", ("help", "vigil")))


def test_one_cell_is_not_plural():
    assert [about_traits((Stride(cells),)) for cells in (1, 2)] == ["Moves 1 cell.", "Moves up to 2 cells."]
