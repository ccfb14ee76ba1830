import re
import shutil
from random import Random

import pytest

from betafite.saves import SaveStore
from betafite.saves.records import Settings
from components.commands import Restart, Run
from plates.campaign import load_level, shipped
from tests.betafite.saves.full_disk import disk_full
from tests.betafite.saves.playing import ALL_MEDALS, BEGUN, PERFECT, PLUS, contents, past, play, replayed
from tests.support.made_up_language import english_in, in_made_up_language

COMMANDS = [*PERFECT, Restart(), *BEGUN]
FILES = ["settings.json", "last.json", "draft-*", "level.json", "medals.json", "seal.json"]
FILES += ["game-*.jsonl", "best-*"]


@pytest.fixture(autouse=True)
def _short_games_get_a_checksum(monkeypatch):
    monkeypatch.setattr("betafite.saves.session.CHECKSUM_EVERY", 4)


def use_everything(saves):
    saves.save_settings(Settings(volume=0.1))
    saves.save_draft(b"work")
    play(saves.open_session("plus", PLUS, from_start=True), COMMANDS).close()


def assert_all_there(saves):
    assert (saves.settings.volume, saves.draft()) == (0.1, b"work")
    assert saves.record("plus", PLUS).medals == ALL_MEDALS
    session = saves.resume()
    session.close()
    assert session.game.commands == BEGUN


@pytest.mark.parametrize("room", [0, 30, 450])
def test_a_full_disk_is_said_once_and_caught_up_with(tmp_path, room):
    saves = SaveStore(tmp_path)
    with disk_full(room):
        use_everything(saves)
        notices = saves.take_notices()
        assert_all_there(saves)
        use_everything(saves)
        assert (saves.resume().log_path, saves.take_notices()) == (None, [])
    assert len(notices) == len(set(notices)) and any("Your game is not saved." in notice for notice in notices)
    saves.resume().close()
    later = SaveStore(tmp_path)
    assert_all_there(later)
    assert replayed(later.record("plus", PLUS).bests["dose"].log).position.won
    assert later.take_notices() == []


def test_a_disk_that_fills_in_mid_line_leaves_logs_that_replay(tmp_path):
    record = tmp_path / "record.jsonl"
    session = play(SaveStore(tmp_path).open_session("plus", PLUS, record=record), BEGUN)
    path = session.log_path
    with disk_full(path.stat().st_size + 10):
        play(session, [Run(0.1)] * 3)
    assert replayed(path).commands == replayed(record).commands == BEGUN
    play(session, [Run(0.2)])
    assert replayed(path).commands == replayed(record).commands == session.game.commands


def test_a_game_that_is_left_alone_catches_up_too(tmp_path):
    saves = SaveStore(tmp_path)
    with disk_full():
        session = play(saves.open_session("plus", PLUS), BEGUN)
    saves.take_notices()
    assert replayed(session.log_path).commands == BEGUN


@pytest.mark.parametrize("blocked", ["", "saves", "saves/games"])
def test_a_folder_that_cannot_be_made_does_not_stop_play(tmp_path, blocked):
    obstacle = tmp_path / "home" / blocked
    obstacle.parent.mkdir(parents=True, exist_ok=True)
    obstacle.write_text("mine")
    saves = SaveStore(tmp_path / "home")
    use_everything(saves)
    assert_all_there(saves)
    assert sum("Your game" in notice for notice in saves.take_notices()) == 1
    assert obstacle.read_text() == "mine"
    obstacle.unlink()
    saves.resume().close()
    assert_all_there(SaveStore(tmp_path / "home"))


def test_a_game_whose_folder_is_deleted_in_play_is_written_again(tmp_path):
    session = play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN)
    shutil.rmtree(tmp_path / "saves")
    play(session, [Run(0.1)]).close()
    assert past(SaveStore(tmp_path).resume().game) == past(session.game)


def test_a_setting_out_of_range_does_not_cost_the_others(tmp_path):
    SaveStore(tmp_path).save_settings(Settings(volume=0.1, window_size=(0, 0)))
    assert SaveStore(tmp_path).settings == Settings(volume=0.1)


def garbled(data):
    return data[: len(data) // 2] + Random(0).randbytes(40) + data[len(data) // 2 + 40 :]


DAMAGE = {
    "emptied": lambda data: b"",
    "cut": lambda data: data[:-9],
    "zeroed": lambda data: bytes(len(data)),
    "garbled": garbled,
    "nested": lambda data: b'{"format": 1, "a": ' + b"[" * 100_000,
    "another shape": lambda data: b'{"format": 1, "other": 2}\n',
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_set_aside_and_costs_no_other(tmp_path, name, damage):
    use_everything(SaveStore(tmp_path))
    [path] = tmp_path.rglob(name)
    path.write_bytes(spoilt := DAMAGE[damage](path.read_bytes()))
    saves = SaveStore(tmp_path)
    kept = {
        "settings.json": saves.settings.volume == 0.1,
        "draft-*": saves.draft() == b"work",
        "game-*.jsonl": (session := saves.resume()).game.commands == BEGUN,
    }
    session.close()
    assert {each for each, whole in kept.items() if not whole} <= {name}
    assert saves.record("plus", PLUS).medals == ALL_MEDALS
    use_everything(saves)
    [notice], [aside] = saves.take_notices(), tmp_path.rglob("*.damaged-*")
    assert str(aside) in notice and aside.read_bytes() == spoilt
    later = SaveStore(tmp_path)
    assert_all_there(later)
    assert later.take_notices() == []


def test_a_log_cut_anywhere_keeps_its_whole_lines_and_takes_more(tmp_path):
    left = play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN)
    left.close()
    text = left.log_path.read_bytes()
    for size in range(0, len(text), 11):
        [path] = tmp_path.rglob("game-*.jsonl")
        path.write_bytes(text[:size])
        session = play(SaveStore(tmp_path).resume(), [Run(0.1)])
        session.close()
        assert replayed(session.log_path).commands == [*BEGUN[: max(text[:size].count(b"\n") - 1, 0)], Run(0.1)]


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        (b'"night": 60', b'"night": 61', 3),
        (b'"title"', b"\xff", 3),
        (b'"seconds": 2', b'"seconds": 3', 2),
        (b"b3", b"z9", 0),
    ],
)
def test_a_garbled_log_is_kept_as_far_as_it_is_sound(tmp_path, old, new, kept):
    left = play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN)
    left.close()
    left.log_path.write_bytes(left.log_path.read_bytes().replace(old, new))
    session = SaveStore(tmp_path).resume()
    mended = replayed(session.log_path)
    assert (mended.level, mended.hash) == (PLUS.without_solutions(), session.game.hash)
    assert session.game.commands == BEGUN[:kept]


def test_a_damaged_log_stays_until_its_sound_part_is_safe(tmp_path):
    left = play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN)
    left.close()
    left.log_path.write_bytes(left.log_path.read_bytes()[:-9])
    with disk_full():
        SaveStore(tmp_path).resume().close()
    assert SaveStore(tmp_path).resume().game.commands == BEGUN[:2]


def test_a_shipped_level_is_known_again_without_its_level_file(tmp_path):
    name = next(iter(shipped()))
    SaveStore(tmp_path).open_session(name, load_level(name)).close()
    next(tmp_path.rglob("level.json")).write_text("?")
    assert SaveStore(tmp_path).resume().key == name


@pytest.mark.parametrize("name", FILES[:-1])
def test_a_newer_versions_file_is_left_where_it_is_and_saving_goes_on_beside_it(tmp_path, name):
    use_everything(SaveStore(tmp_path))
    [path] = tmp_path.rglob(name)
    path.write_bytes(newer := re.sub(rb'"format": \d', b'"format": 99, "more": []', path.read_bytes(), count=1))
    saves = SaveStore(tmp_path)
    saves.draft()
    use_everything(saves)
    [notice] = saves.take_notices()
    assert "newer" in notice and path.read_bytes() == newer
    assert_all_there(SaveStore(tmp_path))


def test_a_file_that_cannot_be_read_is_not_replaced(tmp_path):
    (tmp_path / "saves" / "settings.json").mkdir(parents=True)
    saves = SaveStore(tmp_path)
    saves.save_settings(Settings(volume=0.1))
    assert (saves.settings.volume, contents(tmp_path)) == (0.1, {})
    assert any("Your settings are not saved." in notice for notice in saves.take_notices())


def test_notices_and_what_is_unwritten_are_in_the_players_language(tmp_path):
    use_everything(SaveStore(home := tmp_path / "home"))
    (home / "saves" / "settings.json").write_text("?")
    (home / "saves" / "streak.json").write_text('{"format": 99}')
    saves = SaveStore(home)
    shutil.rmtree(home / "saves")
    (home / "saves").touch()
    use_everything(saves)
    with in_made_up_language(tmp_path):
        notices, unwritten = saves.take_notices(), saves.unwritten
    assert len(notices) >= 6 and len(unwritten) == 4 and english_in(" ".join(notices + unwritten)) == []
    assert "Your medals are not saved." in saves.unwritten
