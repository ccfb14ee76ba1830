from random import Random

import pytest

from betafite.saves import SaveStore
from components.commands import Undo
from components.tables import Mode
from plates.files.reading import BadInput
from plates.logs import read_log
from tests.betafite.saves.full_disk import disk_full
from tests.betafite.saves.playing import BEGUN, PLUS, contents, lay, play, replayed, wander
from tests.support.random_play import random_level


def test_a_recording_starts_clean_with_a_clock_of_its_own(tmp_path):
    play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN).close()
    record = tmp_path / "record.jsonl"
    record.write_text("older")
    session = SaveStore(tmp_path).open_session("plus", PLUS, True, record)
    assert read_log(record).entries == []
    play(session, [lay("c5"), Undo()])
    assert [(entry.command, entry.t) for entry in read_log(record).entries] == [(lay("c5"), 1), (Undo(), 2)]


@pytest.mark.parametrize("from_start", [True, False])
@pytest.mark.parametrize("mode", Mode)
def test_a_recording_always_replays_to_the_position(tmp_path, mode, from_start):
    dice, record = Random(f"{mode} {from_start}"), tmp_path / "record.jsonl"
    level = random_level(dice, mode)
    for _ in range(6):
        session = SaveStore(tmp_path).open_session("any", level, from_start, record)
        assert replayed(record).hash == session.game.hash
        for _ in range(min(session.game.node.depth, dice.randint(0, 6))):
            play(session, [Undo()])
            assert replayed(record).hash == session.game.hash
        for _ in range(20):
            wander(dice, session)
            assert replayed(record).hash == session.game.hash
        session.close()


@pytest.mark.parametrize(
    "name", ["missing/log", "levels", "saves/settings.json", "levels/../saves/new", "link", "loop"]
)
def test_a_recording_that_cannot_be_made_costs_nothing(tmp_path, name):
    left = play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN)
    left.close()
    (tmp_path / "link").symlink_to(left.log_path)
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    before, saves = contents(tmp_path), SaveStore(tmp_path)
    with pytest.raises(BadInput, match="record"):
        saves.open_session("plus", PLUS, True, tmp_path / name)
    assert contents(tmp_path) == before
    assert SaveStore(tmp_path).resume().log_path == left.log_path


def test_a_full_disk_leaves_the_existing_file_whole(tmp_path):
    record = tmp_path / "record.jsonl"
    record.write_text("older")
    with disk_full(20), pytest.raises(BadInput):
        SaveStore(tmp_path).open_session("plus", PLUS, True, record)
    assert contents(tmp_path) == {record: b"older"}


def test_a_recording_goes_on_when_its_level_is_left_and_opened_again(tmp_path):
    saves, record = SaveStore(tmp_path), tmp_path / "record.jsonl"
    play(saves.open_session("plus", PLUS, True, record), [lay("c5")]).close()
    session = play(saves.open_session("plus", PLUS), [Undo(), lay("d5")])
    assert replayed(record).hash == session.game.hash
