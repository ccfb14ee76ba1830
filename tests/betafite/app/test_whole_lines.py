"""No line is cut short, on any screen, in the smallest window with the largest text and the longest words."""

from betafite.app import routes
from components.commands import Tick
from plates.campaign import level_path, load_level, shipped
from plates.log_playback import Recording
from plates.logs import Log, LogEntry
from tests.support.cases import CASES
from tests.support.driver import Driver
from tests.support.made_up_language import faults_on_screen, faults_with_tips, in_made_up_language


def screens(driver):
    """Opens each in turn, and yields its name."""
    for route in (routes.Title(), routes.SettingsDialog(), routes.Gallery(), routes.Editor(level_path("owl"))):
        driver.app.open(route)
        driver.wait(0.1)
        yield type(route).__name__
    driver.app.open(routes.Watch(Recording(Log("log", load_level("long-exposure"), [LogEntry(2, Tick(), 1.0)]))))
    yield "Watch"
    for name in ("owl", "wheels-within-wheels", max(shipped(), key=lambda name: len(load_level(name).title))):
        driver.open(name).press("A")
        yield name
        driver.press("H")
        yield f"{name}, with a hint"
    driver.open("everything", load_level(CASES / "hud" / "everything.toml")).press("A")
    yield "format 2"
    driver.open("clear", load_level(CASES / "unsolved" / "battle-1.toml"))
    yield "a deadline"
    driver.open("a-light-in-the-window").press("G")
    driver.click("d6")
    yield "the pencil"
    driver.screen.open_menu()
    yield "the pause menu"
    driver.press("F1")
    driver.app.top._turn_to("controls")
    yield "the keys"


def clipped_lines(driver):
    """What is below the fold is not drawn, so each column is also seen scrolled to its end."""
    faults = faults_with_tips(driver)
    for _page in range(3):
        for control in driver.app.build().controls:
            if isinstance(control.id, tuple) and control.id[0] == "bar":
                control.nudge(1)
        driver.app.refresh()
        faults += faults_on_screen(driver)
    return {fault for fault in faults if fault.startswith("clipped")}


def test_no_line_is_cut_short(tmp_path):
    with in_made_up_language(tmp_path):
        driver = Driver(tmp_path / "home", (1024, 600), text_scale=2.0)
        found = {name: faults for name in screens(driver) if (faults := clipped_lines(driver))}
        driver.close()
    assert found == {}
