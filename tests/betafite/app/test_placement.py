"""Where the window opens."""

from types import SimpleNamespace

import pytest

from betafite.app.window.placement import monitor_under, opening
from betafite.saves.records import Settings

MAIN = SimpleNamespace(x=0, y=0, width=1920, height=1080)
LEFT = SimpleNamespace(x=-1280, y=56, width=1280, height=1024)
HUGE = SimpleNamespace(x=0, y=0, width=3840, height=2160)
RETINA = SimpleNamespace(x=0, y=0, width=1440, height=900)


def opened(place, size=(800, 600), monitors=(MAIN, LEFT)):
    return opening(Settings(window_size=size, window_place=place), monitors, monitors[0])


@pytest.mark.parametrize(("place", "monitor"), [((30, 40), MAIN), ((-1000, 90), LEFT), ((1700, 900), MAIN)])
def test_a_place_that_can_be_reached_is_kept(place, monitor):
    assert opened(place) == (monitor, place, (800, 600))


@pytest.mark.parametrize("place", [(-1000, 90), (1900, 100), (100, 1070), (100, -300), (99_000, 99_000)])
def test_a_window_that_could_not_be_got_hold_of_opens_in_the_middle(place):
    assert opened(place, monitors=[MAIN]) == (MAIN, (560, 240), (800, 600))


def test_a_size_is_fitted_to_its_own_monitor():
    assert opened((-1280, 60), (1500, 1050)) == (LEFT, (-1280, 60), (1280, 1024))
    assert opened(None, (1, 1)) == (MAIN, None, (640, 400))


def test_only_the_first_window_grows_with_the_screen_and_a_retina_screen_counts_in_points():
    assert opened(None, (1280, 720), [HUGE])[2] == (2560, 1440)
    assert opened((5, 50), (1280, 720), [HUGE])[2] == (1280, 720)
    assert opened(None, (1280, 720), [RETINA])[2] == (1280, 720)


def test_a_window_is_on_the_monitor_that_shows_most_of_it():
    assert monitor_under((-500, 100), (800, 600), [MAIN, LEFT]) is LEFT
    assert monitor_under((-300, 100), (800, 600), [LEFT, MAIN]) is MAIN
    assert monitor_under((5000, 0), (800, 600), [MAIN, LEFT]) is None
