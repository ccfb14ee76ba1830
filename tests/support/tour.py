"""A walk through every screen and dialog of the game, with no window."""

from datetime import date
from unittest.mock import patch

from betafite.app import routes
from betafite.night.night import Night
from betafite.night.records import HOURS, Stage
from betafite.workers.pool import Pool
from plates.campaign import level_path, load_level, main_road
from plates.codes.contents import game_code, level_code
from plates.log_playback import Recording
from plates.logs import Log, LogEntry
from plates.proofs import play_to_win
from tests.support.campaign import solution
from tests.support.cases import CASES
from tests.support.quick_nights import ask_quickly, open_night

DAY = date(2026, 9, 30)


def tour(driver):
    """Goes to each in turn, and yields its name."""
    for part in (_menus, _play, _wins, _night, _editor):
        for name in part(driver):
            driver.wait(0.1)
            yield name


def press(driver, *ids):
    """Wherever each has scrolled to."""
    for each in ids:
        driver.control(each).action()
        driver.app.refresh()


def _over_the_title(driver, *some_routes):
    for route in some_routes:
        driver.app.open(routes.Title())
        driver.app.open(route)
        yield type(route).__name__


def _menus(driver):
    yield from _over_the_title(driver, routes.Title(), routes.Calendar(), routes.NewLevel(), routes.SettingsDialog())
    press(driver, "language")
    yield "languages"
    driver.press("ESCAPE")
    press(driver, "keys")
    yield "keys"
    driver.app.open(routes.Help())
    tabs = [control.id for control in driver.app.build().controls]
    for page in tabs[tabs.index("plate") : tabs.index("close")]:
        driver.screen._turn_to(page)
        yield f"help on {page}"
    driver.app.change_settings(story=True)
    driver.open("first-light")
    yield "prologue"
    driver.press("ESCAPE")
    driver.app.change_settings(story=False)
    yield "guide"


def _play(driver):
    owl = solution("owl")
    driver.open("owl").screen.sender.give(*owl[: len(owl) // 2])
    yield "darkroom"
    driver.screen.darkroom.edit_phase(0)
    yield "a phase"
    driver.open("wheels-within-wheels").press("A")
    yield "escapement"
    driver.press("H")
    yield "hint"
    driver.press("ESCAPE", "ESCAPE")
    while not driver.game.position.ended:
        driver.press("ENTER")
    yield "loss"
    driver.open("everything", load_level(CASES / "hud" / "everything.toml")).press("A")
    yield "open glass"
    driver.open("a-light-in-the-window").press("G")
    driver.click("d6")
    yield "pencil"
    driver.screen.open_menu()
    yield "pause"


def _wins(driver):
    for name in main_road()[:7]:
        driver.open(name).screen.sender.give(*solution(name))
    driver.open(name := "lamplighter").screen.sender.give(*solution(name))
    driver.wait(5)
    yield "win"
    game = play_to_win(level := load_level(name), solution(name))
    entries = [LogEntry(line, command) for line, command in enumerate(game.commands, 2)]
    recording = Recording(Log(name, level, entries))
    yield from _over_the_title(
        driver,
        *(routes.Gallery(name), routes.Album(), routes.Ending(), routes.Scores(name, level)),
        *(routes.Watch(recording), routes.SaveClip(recording), routes.SavePrint(recording)),
        *(routes.CopyLevel(level), routes.CopyWin(game, False), routes.MakePack(), routes.Browse()),
    )
    for what, code in (("cut code", level_code(level)[:-9]), ("friend's win", game_code(game, "Bo"))):
        driver.app.clipboard.text = code
        driver.app.open(routes.Title())
        driver.app.open(routes.Paste())
        yield what


def _night(driver):
    with patch.object(Pool, "ask", ask_quickly):
        driver.app.open(routes.DailyNight(DAY))
        yield "a night's start"
        press(driver, "code")
        yield "typing"
        open_night(driver, 5, night=Night("7", rank=5))
        yield "cards"
        press(driver, ("look", 0))
        yield "a closer look"
        open_night(driver, 2, Stage.DRAFT, Night("7"))
        yield "draft"
        open_night(driver, 1, Stage.FIGHT, Night("7"))
        press(driver, "hint", "more")
        yield "a rewind"
        open_night(driver, HOURS, Stage.OVER, Night("7"))
        yield "dawn"
        driver.app.open(routes.PastNights())
        yield "past nights"


def _editor(driver):
    for name in ("owl", "all-hands"):
        driver.app.open(routes.Editor(level_path(name)))
        yield f"editing {name}"
    press(driver, "menu")
    yield "the editor's menu"
    press(driver, "details")
    yield "details"
    driver.press("ESCAPE")
    for dialog in ("new", "open"):
        press(driver, "menu", dialog)
        yield f"the editor's {dialog}"
        driver.press("ESCAPE")
