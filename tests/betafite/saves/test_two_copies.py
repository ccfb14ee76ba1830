import os

from msgspec import structs

from betafite.saves import SaveStore, disk
from betafite.saves.records import Settings, Streak
from components.commands import Lift, Restart, Run
from plates.logs import read_log
from tests.betafite.saves.playing import ALL_MEDALS, BEGUN, PERFECT, PLUS, SLOW, lay, past, play, replayed


def test_both_games_are_kept_with_the_later_on_top(tmp_path):
    first = play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN)
    second = SaveStore(tmp_path).resume()
    assert second.game.commands == BEGUN
    for seconds in (0.1, 0.2, 0.3):
        play(first, [Run(seconds)])
        play(second, [Run(seconds + 1)])
    for session in (first, second):
        assert replayed(session.log_path).hash == session.game.hash
        session.close()
    os.utime(second.log_path, (1, 1))
    merged = SaveStore(tmp_path).resume()
    assert past(merged.game) == past(first.game) + past(second.game)
    assert list(tmp_path.rglob("game-*.jsonl")) == [merged.log_path]
    times = [entry.t for entry in read_log(merged.log_path).entries]
    assert times == sorted(set(times))


def test_a_copy_that_only_looked_adds_nothing(tmp_path):
    first = play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN)
    SaveStore(tmp_path).resume().close()
    play(first, [Run(0.5)]).close()
    assert past(SaveStore(tmp_path).resume().game) == past(first.game)


def test_a_third_copy_leaves_the_open_logs_alone(tmp_path):
    sessions = [play(SaveStore(tmp_path).open_session("plus", PLUS, True), [lay(cell)]) for cell in ("a1", "c5", "g9")]
    for session in sessions:
        assert replayed(play(session, [Run(0.5)]).log_path).hash == session.game.hash
        session.close()
    assert {session.game.hash for session in sessions} <= set(past(SaveStore(tmp_path).resume().game))


def test_the_medals_of_both_add_up(tmp_path):
    first, second = SaveStore(tmp_path).open_session("plus", PLUS), SaveStore(tmp_path).open_session("plus", PLUS)
    play(first, SLOW)
    play(second, [lay("g9"), Lift("g9"), *PERFECT])
    play(first, [Restart(), *SLOW])
    record = SaveStore(tmp_path).record("plus", PLUS)
    assert record.medals == ALL_MEDALS
    assert all(replayed(best.log).position.won for best in record.bests.values())


def test_the_settings_of_both_are_kept(tmp_path):
    first, second = SaveStore(tmp_path), SaveStore(tmp_path)
    first.save_settings(Settings(volume=0.1, keys={"undo": ("U",), "hint": ("J",)}))
    second.save_settings(Settings(guide=False, keys={"redo": ("I",)}))
    first.save_settings(structs.replace(first.settings, text_scale=2.0, keys={"undo": ("U",)}))
    assert SaveStore(tmp_path).settings == Settings(2.0, 0.1, guide=False, keys={"undo": ("U",), "redo": ("I",)})


def test_the_best_streak_of_either_is_kept(tmp_path):
    first, second = SaveStore(tmp_path), SaveStore(tmp_path)
    first.save_streak(Streak(1, 6, 6))
    second.save_streak(Streak(2, 1, 1))
    first.save_streak(Streak(1, 7, 7))
    assert SaveStore(tmp_path).streak == Streak(2, 1, 7)


def test_one_editor_does_not_drop_the_others_draft(tmp_path):
    first, second = SaveStore(tmp_path), SaveStore(tmp_path)
    for saves, work in ((first, b"one"), (second, b"two"), (first, b"\xff one more"), (second, None)):
        saves.save_draft(work)
    third = SaveStore(tmp_path)
    assert third.draft() == b"\xff one more"
    third.save_draft(None)
    assert SaveStore(tmp_path).draft() is None


def test_a_copy_stuck_in_a_write_only_delays_the_other(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "PATIENCE_S", 0.01)
    saves = SaveStore(tmp_path)
    with disk.Disk(tmp_path / "saves").lock():
        saves.save_settings(Settings(volume=0.1))
    [notice] = saves.take_notices()
    assert "another copy" in notice
    assert SaveStore(tmp_path).settings.volume == 0.1


def test_the_work_that_two_editors_left_is_all_offered_once(tmp_path):
    for work in (b"one\nshared", b"two\nshared"):
        SaveStore(tmp_path).save_draft(work)
    third = SaveStore(tmp_path)
    assert sorted(third.draft().split()) == [b"one", b"shared", b"two"]
    third.save_draft(b"one")
    assert SaveStore(tmp_path).draft() == b"one"


def test_a_copy_that_is_behind_in_the_same_run_does_not_shorten_it(tmp_path):
    first, second = SaveStore(tmp_path), SaveStore(tmp_path)
    first.save_streak(Streak(0, 5, 5))
    second.save_streak(Streak(0, 1, 1))
    assert SaveStore(tmp_path).streak == Streak(0, 5, 5)


def test_a_level_that_the_other_copy_has_since_won_is_seen(tmp_path):
    first, second = SaveStore(tmp_path), SaveStore(tmp_path)
    first.open_session("other", PLUS).close()
    assert not first.record("plus", PLUS).medals
    play(second.open_session("plus", PLUS), PERFECT).close()
    assert first.record("plus", PLUS).medals == ALL_MEDALS
