"""Levels that are changed, renamed or removed, and the files of each released format."""

import shutil
from pathlib import Path

import pytest
from msgspec import structs

from betafite.saves import SaveStore
from betafite.saves.records import Record, Settings, Streak
from components.commands import Restart, Undo
from plates.campaign import load_level, shipped
from tests.betafite.saves.playing import ALL_MEDALS, BEGUN, CHANGED, PERFECT, PLUS, SLOW, lay, play, replayed

SAMPLES = Path(__file__).with_name("samples")
SHIPPED = next(iter(shipped()))


def won_and_begun_again(home, key):
    play(SaveStore(home).open_session(key, PLUS), [*PERFECT, Restart(), *BEGUN]).close()
    return SaveStore(home)


def test_new_words_or_solutions_are_not_a_new_version(tmp_path):
    saves = won_and_begun_again(tmp_path, "plus")
    reworded = structs.replace(PLUS.without_solutions(), title="Cross", notes={"lesson": "New"})
    session = saves.open_session("plus", reworded)
    assert (session.level, session.game.commands, saves.unlisted_levels({"plus": reworded})) == (reworded, BEGUN, {})


def test_whole_numbers_and_floats_are_one_version(tmp_path):
    level = structs.replace(PLUS, plate=structs.replace(PLUS.plate, night=60))
    assert won_and_begun_again(tmp_path, "plus").open_session("plus", level).level is level


def test_resuming_a_shipped_level_takes_its_present_words_and_pars(tmp_path):
    level = load_level(SHIPPED)
    SaveStore(tmp_path).open_session(SHIPPED, structs.replace(level.without_solutions(), title="Old")).close()
    assert SaveStore(tmp_path).resume().level == level


def test_a_game_in_progress_goes_on_with_its_own_version(tmp_path):
    saves = won_and_begun_again(tmp_path, "plus")
    assert saves.record("plus", CHANGED).medals == ALL_MEDALS
    assert replayed(saves.record("plus", CHANGED).bests["dose"].log).position.won
    for session in (saves.open_session("plus", CHANGED), SaveStore(tmp_path).resume()):
        assert (session.key, session.level, session.game.commands) == ("plus", PLUS, BEGUN)


@pytest.mark.parametrize(
    ("commands", "from_start"),
    [(PERFECT, False), ([*BEGUN, Restart()], False), ([lay("b3"), Undo()], False), (BEGUN, True)],
)
def test_the_new_version_is_reached_and_the_old_game_is_kept(tmp_path, commands, from_start):
    old = play(SaveStore(tmp_path).open_session("plus", PLUS), commands)
    old.close()
    saves = SaveStore(tmp_path)
    assert saves.open_session("plus", CHANGED, from_start).level == CHANGED
    [(key, level)] = saves.unlisted_levels({"plus": CHANGED}).items()
    kept = saves.open_session(key, level)
    assert (kept.level, kept.game.hash, kept.log_path) == (PLUS, old.game.hash, old.log_path)
    assert SaveStore(tmp_path).resume().key == key
    assert SaveStore(tmp_path).open_session("plus", CHANGED).level == CHANGED


def test_medals_add_up_over_versions_and_bests_are_of_the_present_one(tmp_path):
    saves = won_and_begun_again(tmp_path, "plus")
    play(saves.open_session("plus", CHANGED, from_start=True), SLOW)
    record = saves.record("plus", CHANGED)
    assert (record.medals, record.bests["seconds"].value) == (ALL_MEDALS, 12.8)


def test_a_renamed_level_keeps_its_game_and_medals_even_if_it_changes_later(tmp_path):
    saves = won_and_begun_again(tmp_path, "a-former-name")
    assert (saves.record(SHIPPED, PLUS).medals, saves.unlisted_levels({SHIPPED: PLUS})) == (ALL_MEDALS, {})
    assert saves.open_session(SHIPPED, PLUS).game.commands == BEGUN
    assert SaveStore(tmp_path).record(SHIPPED, CHANGED).medals == ALL_MEDALS


@pytest.mark.parametrize("known", [{}, {SHIPPED: CHANGED}], ids=["removed", "renamed and changed"])
def test_a_level_that_is_gone_is_listed_with_its_game_and_medals(tmp_path, known):
    saves = won_and_begun_again(tmp_path, "a-former-name")
    assert saves.unlisted_levels(known) == {"a-former-name": PLUS}
    assert saves.record("a-former-name", PLUS).medals == ALL_MEDALS
    assert saves.resume().game.commands == BEGUN


def test_a_level_that_was_only_looked_at_is_not_listed(tmp_path):
    SaveStore(tmp_path).open_session("plus", PLUS).close()
    assert SaveStore(tmp_path).unlisted_levels({}) == {}


def test_an_edited_file_opens_as_it_is_now(tmp_path):
    saves = won_and_begun_again(tmp_path, "file:mine.toml")
    assert not saves.record("file:mine.toml", CHANGED).medals
    assert saves.open_session("file:mine.toml", CHANGED).level == CHANGED
    [(key, level)] = saves.unlisted_levels({"file:mine.toml": CHANGED}).items()
    assert (saves.record(key, level).medals, saves.open_session(key, level).game.commands) == (ALL_MEDALS, BEGUN)


def test_a_moved_file_keeps_its_game_and_a_copy_has_its_own(tmp_path):
    old, new = tmp_path / "old.toml", tmp_path / "new.toml"
    old.touch()
    new.touch()
    saves = won_and_begun_again(tmp_path, f"file:{old}")
    assert not saves.record(f"file:{new}", PLUS).medals
    old.unlink()
    assert saves.open_session(f"file:{new}", PLUS).game.commands == BEGUN


def test_the_files_of_format_1_open(tmp_path):
    """The samples are as that version wrote them. Add a folder for a new format, and never edit this one."""
    shutil.copytree(SAMPLES / "format-1", tmp_path / "saves")
    saves = SaveStore(tmp_path)
    assert saves.settings == Settings(1.5, 0.25, True, False, True, (1600, 900), {"undo": ("U",)})
    assert (saves.streak, saves.draft()) == (Streak(best=5), b"unsaved work")
    record = saves.record("plus", PLUS)
    assert (record.medals, replayed(record.bests["lays"].log).commands) == ({"dose", "lays"}, SLOW)
    session = saves.resume()
    assert (session.key, session.level, session.game.commands, session.seconds) == ("plus", PLUS, BEGUN[:2], 8)
    assert session.game.undone.node.command == BEGUN[2]
    assert saves.take_notices() == []


def test_the_files_of_format_3_open(tmp_path):
    shutil.copytree(SAMPLES / "format-3", tmp_path / "saves")
    saves = SaveStore(tmp_path)
    record = saves.record("plus", PLUS)
    assert (record.medals, record.silver, saves.kept_open()) == ({"dose", "lays"}, {"seconds"}, ())
    assert (saves.settings.music_volume, saves.resume().game.commands, saves.take_notices()) == (0.5, SLOW, [])


def test_the_files_of_format_4_open(tmp_path):
    shutil.copytree(SAMPLES / "format-4", tmp_path / "saves")
    saves = SaveStore(tmp_path)
    assert saves.settings == Settings(language="ru", buttons={"undo": "x", "use": "y"})
    assert (saves.record("plus", PLUS).won, saves.resume().game.commands, saves.take_notices()) == (True, SLOW, [])


def test_the_files_of_format_2_open(tmp_path):
    shutil.copytree(SAMPLES / "format-2", tmp_path / "saves")
    saves = SaveStore(tmp_path)
    assert saves.settings == Settings(volume=0.25, keys={"undo": ("U",)}, window_place=(-40, 30), maximised=True)
    assert (saves.streak, saves.draft()) == (Streak(best=5), b"unsaved work")
    assert saves.record("daily:1", PLUS) == Record(won_with_help=True)
    record = saves.record("plus", PLUS)
    assert (record.medals, replayed(record.bests["lays"].log).commands) == ({"dose", "lays"}, SLOW)
    session = saves.resume()
    assert (session.key, session.game.commands, session.helped) == ("plus", BEGUN, True)
    assert not play(session, [Undo()] * 4).helped
    assert saves.open_session("daily:1", PLUS).helped and not saves.record("daily:1", PLUS).medals
    assert saves.take_notices() == []
