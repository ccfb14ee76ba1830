"""What the game tells the music, from a position up to the settings dialog."""

from types import SimpleNamespace

import pytest
from msgspec import structs

from betafite.app import routes
from betafite.audio.music.cues import CHAPTER_THEMES, LONG_NIGHT, MENU, SILENCE, MusicCue, Scene
from betafite.audio.scenes import danger_of, theme_of
from betafite.saves import SaveStore
from components.commands import Lay, Lift, Tick
from components.machine import Place
from components.position import Blight
from components.tables import BlightKind, Goal, Mode
from ecs.game import Game
from plates.campaign import load_level, shipped
from plates.logs import read_log
from systems.geometry import shifted, topology
from tests.support.cases import cases
from tests.support.driver import Driver


def first(mode):
    return next((name, level) for name in shipped() if (level := load_level(name)).mode is mode)


@pytest.fixture
def driver(tmp_path):
    """Its `cues` are what would be sent to the playback process."""
    made = Driver(tmp_path / "home")
    made.cues, made.app.sounds._music_from = [], 0
    made.app.sounds._process.send = lambda message: isinstance(message, MusicCue) and made.cues.append(message)
    yield made
    made.close()


def test_each_chapter_has_a_theme_of_its_own():
    themes = {(each.chapter, theme_of(name)) for name, each in shipped().items()}
    assert len(themes) == len(dict(themes)) == len({theme for _, theme in themes})
    assert theme_of("night:1") == LONG_NIGHT
    assert {theme_of(f"file:\udc80{number}") for number in range(200)} == set(range(CHAPTER_THEMES))


def test_danger_grows_as_rust_nears_the_gate_and_as_winding_falls():
    _, level = first(Mode.ESCAPEMENT)
    start, gate = Game(level).position, topology(level.machine, 0).aim

    def danger(winding, *rust):
        automata = tuple(structs.replace(each, winding=winding) for each in start.automata)
        blight = tuple(Blight(9, BlightKind.SPORE, Place(ring, shifted(gate, by)), 1, ()) for ring, by in rust)
        return danger_of(level, structs.replace(start, automata=automata, blight=blight))

    assert 0 == danger(4) == danger(6, (4, 6)) < danger(4, (2, 1)) < danger(4, (1, 2)) < danger(4, (1, 0))
    assert danger(4, (1, 0)) < danger(4, (1, 0), (1, 1)) < danger(0, (1, 0), (1, 1)) <= 1
    assert 0 < danger(3) < danger(1) < danger(0)


@pytest.mark.parametrize("budget", ["ms", "dose"])
def test_danger_grows_as_the_night_or_the_dose_runs_out(budget):
    _, level = first(Mode.DARKROOM)
    start, whole = Game(level).position, getattr(level.plate.budget, budget)
    ledgers = (structs.replace(start.ledger, **{budget: round(whole * share)}) for share in (0, 0.5, 0.75, 1))
    assert [danger_of(level, structs.replace(start, ledger=ledger)) for ledger in ledgers] == [0, 0, 0.4, 0.8]


def test_the_hour_is_a_danger_only_where_it_loses():
    _, level = first(Mode.ESCAPEMENT)
    late = structs.replace(Game(level).position, tick=level.machine.hour, blight=())
    clear = SimpleNamespace(plate=None, machine=structs.replace(level.machine, goal=Goal.CLEAR))
    assert danger_of(level, late) < 0.8 <= danger_of(clear, late)


def test_a_lay_on_a_flaw_has_its_own_refusal(driver):
    level = next(each for path in cases("format-2/darkroom-*.jsonl") if (each := read_log(path).level).plate.flaws)
    driver.open("file:flawed", level).app.sounds.play = (heard := []).append
    driver.screen.sender.give(Lay("crystal", level.plate.flaws[:1]))
    driver.screen.sender.give(Lift(level.plate.flaws[0]))
    assert heard == ["flaw", "refuse"]


def test_the_music_follows_the_screens_and_the_game_and_only_changes_are_sent(driver):
    name, level = first(Mode.ESCAPEMENT)
    driver.app.open(routes.Title())
    driver.wait(0.2)
    assert driver.cues == []
    driver.app.change_settings(music_volume=0.5)
    driver.wait(0.2)
    assert driver.cues == [MusicCue(Scene(MENU, 0), 0.5)]
    driver.open(name).wait(0.1)
    driver.app.open(routes.Help())
    driver.wait(0.1)
    assert driver.cues[1:] == [MusicCue(Scene(theme_of(name), danger_of(level, driver.game.position)), 0.5)]
    driver.app.pop()
    while not driver.game.position.ended:
        driver.screen.sender.give(Tick())
        driver.wait(0.1)
    dangers = [cue.scene.danger for cue in driver.cues[1:]]
    assert max(dangers) > dangers[0] and dangers[-1] == 0
    driver.app.change_settings(music_volume=0.0)
    driver.wait(0.1)
    assert driver.cues[-1] == SILENCE


def test_each_slider_moves_its_own_volume(driver):
    driver.app.open(routes.Title())
    driver.app.open(routes.SettingsDialog())
    driver.click("volume")
    assert "Sounds: 50% Music: off" in driver.words()
    driver.click("music")
    while driver.screen.memory.focus != "music":
        driver.press("TAB")
    driver.press("RIGHT")
    assert "Sounds: 50% Music: 60%" in driver.words()
    stored = SaveStore(driver.app.saves.home).settings
    assert (stored.volume, stored.music) == (driver.app.sounds.volume, driver.app.sounds.music_volume) == (0.5, 0.6)


@pytest.mark.parametrize("volume", [0, 0.25])
def test_settings_from_before_the_music_give_it_their_one_volume(tmp_path, volume):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves/settings.json").write_text(f'{{"format": 1, "volume": {volume}, "guide": false}}')
    settings = SaveStore(tmp_path).settings
    assert (settings.volume, settings.music, settings.guide) == (volume, volume, False)
