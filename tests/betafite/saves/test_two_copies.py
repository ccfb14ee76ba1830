import os

from msgspec import structs

from betafite.saves import SaveStore, storage
from betafite.saves.records import Settings
from components.commands import Lift, Redo, Restart, Run, Undo
from tests.betafite.saves.playing import ALL_MEDALS, BEGUN, PERFECT, PLUS, SLOW, lay, past, play, replayed


def every_game(home):
    """The level's own game, and then each other that the gallery lists."""
    saves = SaveStore(home)
    listed = {"plus": PLUS} | saves.unlisted_levels({"plus": PLUS})
    return [saves.open_session(key, level) for key, level in listed.items()]


def test_the_later_game_opens_and_the_earlier_is_listed_beside_it(tmp_path):
    first = play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN)
    second = (saves := SaveStore(tmp_path)).resume()
    assert second.game.commands == BEGUN
    for seconds in (0.1, 0.2, 0.3):
        play(first, [Run(seconds)])
        play(second, [Run(seconds + 1)])
    [notice] = saves.take_notices()
    assert "Other games" in notice
    play(second, [Undo()]).mark_helped()
    os.utime(second.log_path, (1, 1))
    later, earlier = every_game(tmp_path)
    assert (past(later.game), past(earlier.game)) == (past(first.game), past(second.game))
    assert earlier.helped and play(earlier, [Redo()]).game.commands[-1] == Run(1.3)
    os.utime(first.log_path, (1, 1))
    assert [each.game.hash for each in every_game(tmp_path)] == [earlier.game.hash, first.game.hash]


def test_a_copy_that_only_looked_adds_nothing(tmp_path):
    first = play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN)
    SaveStore(tmp_path).resume().close()
    play(first, [Run(0.5)]).close()
    assert [past(each.game) for each in every_game(tmp_path)] == [past(first.game)]


def test_a_log_that_only_begins_another_is_no_second_game(tmp_path):
    """Earlier versions left one where a second copy only looked."""
    first = play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN)
    begun = first.log_path.read_bytes()
    play(first, [Run(0.5)]).log_path.with_name("game-ffffffff.jsonl").write_bytes(begun)
    assert [past(each.game) for each in every_game(tmp_path)] == [past(first.game)]


def test_three_copies_keep_three_games(tmp_path):
    sessions = [play(SaveStore(tmp_path).open_session("plus", PLUS, True), [lay(cell)]) for cell in ("a1", "c5", "g9")]
    for session in sessions:
        assert replayed(play(session, [Run(0.5)]).log_path).hash == session.game.hash
    assert {each.game.hash for each in every_game(tmp_path)} == {session.game.hash for session in sessions}


def test_two_commands_appended_at_the_same_moment_are_both_kept(tmp_path, monkeypatch):
    first, second = play(SaveStore(tmp_path).open_session("plus", PLUS), BEGUN), SaveStore(tmp_path).resume()
    append = second.log._append
    monkeypatch.setattr(second.log, "_append", lambda: play(first, [Run(0.1)]) and append())
    play(second, [Run(0.2)])
    assert {each.game.commands[-1] for each in every_game(tmp_path)} == {Run(0.1), Run(0.2)}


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


def test_one_editor_does_not_drop_the_others_draft(tmp_path):
    first, second = SaveStore(tmp_path), SaveStore(tmp_path)
    for saves, work in ((first, b"one"), (second, b"two"), (first, b"\xff one more"), (second, None)):
        saves.save_draft(work)
    third = SaveStore(tmp_path)
    assert third.draft() == b"\xff one more"
    third.save_draft(None)
    assert SaveStore(tmp_path).draft() is None


def test_a_copy_stuck_in_a_write_only_delays_the_other(tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "LOCK_TIMEOUT_S", 0.01)
    saves = SaveStore(tmp_path)
    with storage.Storage(tmp_path).lock():
        saves.save_settings(Settings(volume=0.1))
    [notice] = saves.take_notices()
    assert "Another copy" in notice
    assert SaveStore(tmp_path).settings.volume == 0.1


def test_the_work_that_two_editors_left_is_all_offered_once(tmp_path):
    for work in (b"one\nshared", b"two\nshared"):
        SaveStore(tmp_path).save_draft(work)
    third = SaveStore(tmp_path)
    assert sorted(third.draft().split()) == [b"one", b"shared", b"two"]
    third.save_draft(b"one")
    assert SaveStore(tmp_path).draft() == b"one"


def test_a_level_that_the_other_copy_has_since_won_is_seen(tmp_path):
    first, second = SaveStore(tmp_path), SaveStore(tmp_path)
    first.open_session("other", PLUS).close()
    assert not first.record("plus", PLUS).medals
    play(second.open_session("plus", PLUS), PERFECT).close()
    assert first.record("plus", PLUS).medals == ALL_MEDALS
