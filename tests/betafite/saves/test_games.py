from random import Random

import pytest
from msgspec import structs

from betafite.saves import SaveStore
from components.commands import Redo, Restart, Run, Tick, Undo
from components.refusals import Refused
from components.tables import Mode
from ecs.world import World
from plates import logs
from tests.betafite.saves.killing import losses
from tests.betafite.saves.playing import BEGUN, CHANGED, PERFECT, PLUS, contents, lay, past, play, replayed, wander
from tests.support.random_play import random_level


def test_a_new_player_has_nothing_to_resume_and_is_told_nothing(tmp_path):
    saves = SaveStore(tmp_path)
    assert (saves.resume(), saves.draft(), saves.unlisted_levels({}), saves.take_notices()) == (None, None, {}, [])


def test_betafite_home_holds_everything(tmp_path, monkeypatch):
    monkeypatch.setenv("BETAFITE_HOME", str(tmp_path))
    saves = SaveStore()
    assert saves.open_session("plus", PLUS).log_path.is_relative_to(tmp_path)
    assert saves.levels_folder.parent == saves.clips_folder.parent == tmp_path


def test_each_command_is_in_the_log_with_its_stamps_when_apply_returns(tmp_path):
    session = SaveStore(tmp_path).open_session("plus", PLUS)
    for t, command in enumerate(BEGUN):
        session.apply(command, t + 0.25)
        last = logs.read_log(session.log_path).entries[-1]
        assert (last.command, last.t, last.hash) == (command, t + 0.25, session.game.hash)


def test_a_refused_command_is_not_stored(tmp_path):
    session = SaveStore(tmp_path).open_session("plus", PLUS)
    before = contents(tmp_path)
    with pytest.raises(Refused):
        session.apply(Tick(), 1)
    assert (contents(tmp_path), session.seconds) == (before, 0)


@pytest.mark.parametrize("t", [float("nan"), float("inf"), -1.0])
def test_a_wild_clock_does_not_spoil_the_log(tmp_path, t):
    session = SaveStore(tmp_path).open_session("plus", PLUS)
    session.apply(lay("b3"), t)
    assert replayed(session.log_path).hash == session.game.hash


@pytest.mark.parametrize("checksum_every", [7, 500])
@pytest.mark.parametrize("mode", Mode)
def test_a_game_reopens_with_its_undo_redo_and_times(tmp_path, monkeypatch, mode, checksum_every):
    monkeypatch.setattr("betafite.saves.session.CHECKSUM_EVERY", checksum_every)
    dice = Random(mode.value)
    session = SaveStore(tmp_path).open_session("any", random_level(dice, mode))
    for _ in range(5):
        for _ in range(40):
            wander(dice, session)
        session.close()
        saves, left = SaveStore(tmp_path), session
        session = saves.resume()
        assert (session.key, session.level, session.seconds) == ("any", left.level, left.seconds)
        assert past(session.game) == past(left.game)
        assert [each.t for each in session.game.node.attempt()] == [each.t for each in left.game.node.attempt()]
        while left.game.undone:
            left.game.apply(Redo())
            assert play(session, [Redo()]).game.hash == left.game.hash
        assert not session.game.undone
        assert not saves.take_notices()


def test_resuming_a_long_game_plays_only_its_end(tmp_path, monkeypatch):
    play(SaveStore(tmp_path).open_session("plus", PLUS), [*BEGUN, Restart()] * 260).close()
    played, apply = [], World.apply
    monkeypatch.setattr(World, "apply", lambda world, command: played.append(command) or apply(world, command))
    assert SaveStore(tmp_path).resume().game.node.depth == 1040
    assert len(played) < 50


def test_undo_in_a_resumed_game_never_plays_the_whole_attempt_again(tmp_path, monkeypatch):
    play(SaveStore(tmp_path).open_session("plus", PLUS), [Run(0.1)] * 510).close()
    session = SaveStore(tmp_path).resume()
    played, apply = [], World.apply
    monkeypatch.setattr(World, "apply", lambda world, command: played.append(command) or apply(world, command))
    play(session, [Run(0.1), Run(0.1), *[Undo()] * 30])
    assert session.game.position.ledger.ms == 48_200
    assert len(played) < 50


def test_a_checksum_does_not_vouch_for_a_log_that_was_changed(tmp_path):
    session = play(SaveStore(tmp_path).open_session("plus", PLUS), [*BEGUN, Restart()] * 130)
    session.close()
    session.log_path.write_bytes(session.log_path.read_bytes().replace(b'"seconds": 2.0', b'"seconds": 3.0', 1))
    assert SaveStore(tmp_path).resume().game.commands == BEGUN[:2]


def test_each_level_keeps_its_own_game_and_the_last_opened_is_resumed(tmp_path):
    saves = SaveStore(tmp_path)
    play(saves.open_session("daily:1", PLUS), BEGUN).close()
    play(saves.open_session("daily:2", PLUS), [lay("c5")]).close()
    assert saves.open_session("daily:1", PLUS).game.commands == BEGUN
    assert SaveStore(tmp_path).resume().key == "daily:1"
    assert SaveStore(tmp_path).open_session("daily:2", PLUS).game.commands == [lay("c5")]


def test_a_level_may_be_opened_again_before_it_is_closed(tmp_path):
    saves = SaveStore(tmp_path)
    first = play(saves.open_session("plus", PLUS), BEGUN)
    second = saves.open_session("plus", PLUS)
    first.close()
    play(second, [Run(0.5)]).close()
    assert second.log_path == first.log_path
    assert SaveStore(tmp_path).resume().game.commands == [*BEGUN, Run(0.5)]


def test_from_start_is_one_undo_away_from_the_saved_game(tmp_path):
    play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN).close()
    for _ in range(3):
        session = SaveStore(tmp_path).open_session("plus", PLUS, from_start=True)
        session.close()
        assert session.game.position == session.game.start
    assert session.game.node.t > session.game.node.parent.t
    assert play(session, [Undo()]).game.commands == BEGUN


def test_from_start_adds_nothing_to_a_new_game(tmp_path):
    assert logs.read_log(SaveStore(tmp_path).open_session("plus", PLUS, from_start=True).log_path).entries == []


@pytest.mark.parametrize("undos", [1, 3])
def test_from_start_keeps_what_redo_could_reach(tmp_path, undos):
    left = play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN)
    furthest = left.game.hash
    play(left, [Undo()] * undos).close()
    session = play(SaveStore(tmp_path).open_session("plus", PLUS, from_start=True), [lay("g9")])
    assert past(session.game)[2] == (furthest if undos == len(BEGUN) else left.game.hash)
    assert furthest in past(session.game)


@pytest.mark.parametrize(("limit", "value"), [("MOST_COMMANDS", 40), ("LARGEST_LOG", 4000)])
def test_no_log_outgrows_the_limits(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(logs, limit, value)
    dice, record = Random(1), tmp_path / "record.jsonl"
    session = SaveStore(tmp_path).open_session("plus", PLUS, record=record)
    for _ in range(250):
        wander(dice, session)
        assert replayed(session.log_path).hash == replayed(record).hash == session.game.hash
    kept = {entry.t for path in tmp_path.glob("saves/games/*/*game-*.jsonl") for entry in logs.read_log(path).entries}
    assert len(kept) > 240
    session.close()
    assert SaveStore(tmp_path).resume().game.hash == session.game.hash


def test_an_attempt_too_long_for_any_log_is_said_once_and_saving_goes_on_after_it(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "MOST_COMMANDS", 10)
    saves = SaveStore(tmp_path)
    session = play(saves.open_session("plus", PLUS), [Run(0.1)] * 15)
    assert (session.log_path, len(saves.take_notices())) == (None, 1)
    assert len(SaveStore(tmp_path).resume().game.commands) == 10
    assert replayed(play(session, [Restart(), *BEGUN]).log_path).commands == BEGUN


@pytest.mark.parametrize("key", ["../../up", "file:/a/../b\\c", "CON", "x" * 5000, "file:\udcff%41\0\n", "世界"])
def test_a_players_text_never_steers_a_file_name(tmp_path, key):
    home, level = tmp_path / "a" / "b", structs.replace(CHANGED, title="../[b]\n", notes={"Big": 10**9, "x": 1e400})
    play(SaveStore(home).open_session(key, level), BEGUN).close()
    assert all(path.is_relative_to(home) and path.name.isascii() for path in contents(tmp_path))
    saves = SaveStore(home)
    session = saves.resume()
    assert (session.key, session.level.title, session.game.commands) == (key, level.title, BEGUN)
    assert not saves.take_notices()


def test_a_kill_at_any_moment_loses_nothing(tmp_path):
    assert list(losses(tmp_path, kills=6)) == []


def test_starting_again_with_a_redo_pending_adds_only_the_time_of_that_attempt(tmp_path):
    saves = SaveStore(tmp_path)
    for _ in range(20):
        session = play(saves.open_session("plus", PLUS, from_start=True), [*BEGUN, Undo()])
        session.close()
    assert session.seconds < 20 * 10


def test_levels_out_of_logs_that_share_only_a_title_share_no_wins(tmp_path):
    saves = SaveStore(tmp_path)
    play(saves.open_session("log:Untitled", PLUS), PERFECT).close()
    play(saves.open_session("log:Untitled", CHANGED), BEGUN).close()
    listed = saves.unlisted_levels({})
    assert {level.plate.night: bool(saves.record(key, level).bests) for key, level in listed.items()} == {
        60: True,
        50: False,
    }
