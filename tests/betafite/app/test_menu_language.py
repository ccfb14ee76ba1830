"""The menus, the dialogs and the replay in a made-up language: no English, and nothing clipped."""

from datetime import date

import pytest

from betafite.app import routes
from betafite.app.window import launch
from components.commands import Tick
from components.tables import Mode
from plates.campaign import load_level, shipped
from plates.files.reading import CheckFailed
from plates.log_playback import Recording
from plates.logs import Log, LogEntry
from tests.support.campaign import solution
from tests.support.driver import Driver
from tests.support.made_up_language import english_in, faults_on_screen, faults_with_tips, in_made_up_language

HELP_PAGES = (
    "plate",
    "minerals",
    "friskets",
    "fittings",
    "glass",
    "hazards",
    "machine",
    "marks",
    "automata",
    "rust",
    "vigil",
    "phases",
    "ticks",
    "prints",
    "night",
    "replays",
    "editor",
    "controls",
)


@pytest.fixture(autouse=True)
def _made_up_language(tmp_path):
    with in_made_up_language(tmp_path):
        yield


def faults_when_scrolled(driver):
    """Only the lines that show can be seen to be clipped, so this scrolls to the end."""
    faults = set(faults_with_tips(driver))
    driver.app.mouse_move(*(side / 2 for side in driver.app.size))
    for _ in range(4):
        driver.app.mouse_wheel(-10)
        faults.update(faults_on_screen(driver))
    return sorted(faults)


def watch(driver, name, commands):
    entries = [LogEntry(2, command, 1.0) for command in commands]
    driver.app.open(routes.Watch(Recording(Log("log", load_level(name), entries))))


def test_the_title_and_the_wait_for_a_level(driver):
    driver.app.open(routes.Title())
    assert faults_with_tips(driver) == []
    for route in (routes.Daily(date(2026, 9, 30)), routes.Generated(Mode.DARKROOM, "1", 1)):
        driver.app.open(route)
        assert faults_with_tips(driver) == []
        driver.click("cancel")


@pytest.mark.parametrize("page", HELP_PAGES)
def test_the_help(driver, page):
    driver.app.open(routes.Help())
    driver.click(page)
    assert faults_when_scrolled(driver) == []


def test_the_labels_in_the_helps_picture_follow_the_language(driver, monkeypatch):
    from betafite.app.screens import help_pictures
    from betafite.text import language

    drawn, made_up = [], language.catalogue
    monkeypatch.setattr(help_pictures, "draw_label", lambda image, text, *more, **named: drawn.append(text))
    language.use_catalogue(None)
    driver.forget_pictures()
    driver.app.open(routes.Help())
    driver.click("machine")
    driver.words()
    assert drawn == list(help_pictures.LABELS)
    drawn.clear()
    language.use_catalogue(made_up)
    driver.words()
    assert len(drawn) == len(help_pictures.LABELS) and english_in(" ".join(drawn)) == []


def test_the_settings_show_keys_in_the_language_and_store_them_in_english(driver):
    driver.app.open(routes.SettingsDialog())
    driver.app.change_settings(volume=0.5)
    assert faults_with_tips(driver) == []
    driver.click("keys", ("key", "run"))
    assert faults_on_screen(driver) == []
    for name in ("CTRL+SHIFT+PAGEUP", "NUM_4", "ALT+BACKSPACE", "DELETE", "END"):
        driver.press(name)
        assert faults_on_screen(driver) == []
        driver.click(("key", "run"))
    driver.press("CTRL+SPACE")
    assert driver.app.settings.keys == {"run": ("Ctrl+Space",)}
    assert faults_when_scrolled(driver) == []
    driver.click("default_keys")
    assert faults_on_screen(driver) == []


def test_the_gallery(driver):
    (driver.app.saves.levels_folder / "broken.toml").write_bytes(b"\xff")
    driver.open("first-light").click("d5", "onward")
    driver.wait(2)
    driver.app.open(routes.Gallery("first-light"))
    assert faults_with_tips(driver) == []
    driver.click(("level", list(shipped())[7]))
    assert faults_on_screen(driver) == []
    for tab in (("chapter", 2), ("chapter", 12), "yours", "others"):
        driver.click(tab)
        assert faults_when_scrolled(driver) == []


def test_the_gallery_of_ones_own_levels(driver):
    driver.open("daily:2000-01-01", load_level("first-light")).click("d5")
    driver.app.open(routes.Gallery("daily:2000-01-01"))
    assert driver.control(("level", "daily:2000-01-01")) and faults_with_tips(driver) == []


@pytest.mark.parametrize("name", ["two-lamps", "give-ground", "long-exposure"])
def test_a_replay_from_its_start_to_its_win(driver, name):
    watch(driver, name, solution(name))
    assert faults_with_tips(driver) == []
    driver.drag("timeline", "play_on")
    assert driver.screen.stages.shown.won and faults_with_tips(driver) == []


def test_a_replay_of_a_loss(driver):
    game = driver.open("give-ground").game
    while not game.position.ended:
        game.apply(Tick())
    watch(driver, "give-ground", game.commands)
    driver.drag("timeline", "play_on")
    assert driver.screen.stages.shown.reason and faults_on_screen(driver) == []


def test_saving_a_clip(driver, monkeypatch):
    from betafite.app.watch import clip

    titles = set()
    monkeypatch.setattr(clip, "draw_label", lambda image, text, *more: titles.add(text))
    watch(driver, "first-light", solution("first-light")[:1])
    driver.click("clip")
    assert faults_on_screen(driver) == []
    driver.click("save")
    assert faults_on_screen(driver) == []
    driver.wait_for(lambda: driver.control("close"))
    assert faults_on_screen(driver) == [] and [english_in(title) for title in titles] == [[]]


def test_quitting_with_a_game_unwritten(tmp_path_factory):
    folder = tmp_path_factory.mktemp("0")
    (folder / "home").write_text("a file where the folder should be")
    driver = Driver(folder / "home").open("first-light")
    driver.click("d5")
    driver.app.quit()
    assert faults_on_screen(driver) == []
    driver.click("elsewhere", "keys")
    driver.app.text(str(folder))
    driver.click("ok")
    assert driver.control("field") and faults_on_screen(driver) == []
    driver.app.text("/1")
    driver.click("ok")
    assert driver.control("play_on") and faults_on_screen(driver) == []
    driver.close()


def test_the_message_for_no_display(driver, monkeypatch):
    monkeypatch.setattr("pyglet.options", launch.pyglet.Options())
    monkeypatch.setattr("pyglet.display.get_display", lambda: 1 / 0)
    with pytest.raises(CheckFailed) as raised:
        launch.open_window(driver.app.saves)
    assert english_in(str(raised.value)) == []
