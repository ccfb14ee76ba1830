"""A save folder is whole wherever it is copied."""

import os
import shutil

import msgspec
import pytest

from betafite.drafts.autosaves import AutosaveStore
from betafite.drafts.document import Autosave
from betafite.drafts.draft import Draft
from betafite.saves import SaveStore
from components.commands import Redo, Restart, Undo
from components.tables import Mode
from plates.level_writer import level_text
from tests.betafite.saves.playing import ALL_MEDALS, BEGUN, PERFECT, PLUS, play


def home_with_a_level(home):
    saves = SaveStore(home)
    path = saves.levels_folder / "mine.toml"
    path.write_text(level_text(PLUS))
    return saves, path


@pytest.mark.parametrize("carry", [shutil.copytree, shutil.move])
@pytest.mark.parametrize("old_key", [None, "file:{}", "file:C:\\Users\\a\\betafite\\levels\\mine.toml"])
def test_the_players_own_levels_keep_their_games_and_medals(tmp_path, carry, old_key):
    """The old keys are as format 1 stored them."""
    saves, path = home_with_a_level(tmp_path / "old")
    play(
        saves.open_session(old_key.format(path) if old_key else saves.key_of(path), PLUS), [*PERFECT, Restart(), *BEGUN]
    ).close()
    carry(tmp_path / "old", tmp_path / "new")
    copy = SaveStore(tmp_path / "new")
    key = copy.key_of(copy.levels_folder / "mine.toml")
    assert (copy.record(key, PLUS).medals, copy.unlisted_levels({key: PLUS})) == (ALL_MEDALS, {})
    assert (copy.resume().key, copy.open_session(key, PLUS).game.commands) == (key, BEGUN)
    assert copy.path_of(key) == copy.levels_folder / "mine.toml"


def test_a_level_of_the_same_name_in_some_other_folder_has_its_own_game(tmp_path):
    saves, path = home_with_a_level(tmp_path / "home")
    other = shutil.copytree(path.parent, tmp_path / "project" / "levels") / path.name
    play(saves.open_session(saves.key_of(other), PLUS), PERFECT).close()
    later = SaveStore(tmp_path / "home")
    assert later.record(later.key_of(other), PLUS).won and not later.record(later.key_of(path), PLUS).won


@pytest.mark.parametrize("format_1", [False, True])
def test_unsaved_work_is_saved_in_the_copy_and_not_in_the_original(tmp_path, format_1):
    saves, path = home_with_a_level(tmp_path / "old")
    work = Autosave(Draft(Mode.DARKROOM), os.fsencode(path), None)
    saves.save_draft(msgspec.json.encode(work) if format_1 else AutosaveStore(None, saves.home).stored(work))
    copy = SaveStore(shutil.copytree(tmp_path / "old", tmp_path / "new"))
    [found] = AutosaveStore(copy.draft(), copy.home).entries
    assert found.path == os.fsencode(copy.levels_folder / "mine.toml")


def test_starting_from_the_command_line_clears_the_help_mark_and_undo_finds_it_again(tmp_path):
    session = play(SaveStore(tmp_path).open_session("plus", PLUS), [*BEGUN, Undo()])
    session.mark_helped()
    session.close()
    session = SaveStore(tmp_path).open_session("plus", PLUS, from_start=True)
    assert not session.helped and play(session, [Undo()]).helped and not play(session, [Redo()]).helped
