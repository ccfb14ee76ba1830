"""Nothing is lost and nothing gained by closing a night."""

import datetime
import shutil
from random import Random

import pytest
from msgspec import structs

from betafite.night import cards, rewards
from betafite.night.codes import seed_of_day
from betafite.night.night import Night
from betafite.night.records import Stage
from betafite.progress import night_unlocks
from betafite.saves import SaveStore
from betafite.saves.records import Plans
from components.commands import Lift, Tick, Undo
from tests.betafite.saves.full_disk import disk_full
from tests.betafite.saves.killing_nights import faults, state
from tests.betafite.saves.playing import PERFECT, PLUS, play
from tests.support.sample_night import SAMPLE, play_everything, sample_at, win


def begun(home, hour, stage):
    saves = SaveStore(home)
    return saves, saves.nights.begin(sample_at(hour, stage))


def reopened(home):
    return SaveStore(home).nights.current().night


def journal_of(home):
    (path,) = home.glob("saves/nights/*.jsonl")
    return path


def dawn(saves, **changes):
    began, *entries = sample_at(7, Stage.OVER).entries
    night = saves.nights.begin(Night.reopened(structs.replace(began, **changes))).night
    for entry in entries:
        night.follow(entry)


def test_the_sample_of_format_1_opens_whole(tmp_path):
    (folder := tmp_path / "saves" / "nights").mkdir(parents=True)
    shutil.copy(SAMPLE, folder)
    saves = SaveStore(tmp_path)
    (listed,) = saves.nights.listed()
    assert (listed.seed, listed.crew, listed.outcome, listed.hour, listed.cracks) == ("moth", "watch", "won", 7, 1)
    assert [each.won for each in saves.nights.open(listed.name).night.road] == [True, True, False, *[True] * 4]
    assert journal_of(tmp_path).read_bytes() == SAMPLE.read_bytes() and not saves.take_notices()
    assert saves.nights.current() is None


def test_it_reopens_the_same_after_every_entry_of_an_hour(tmp_path):
    began, *entries = sample_at(2, Stage.FIGHT).entries
    night = SaveStore(tmp_path).nights.begin(Night.reopened(began)).night
    for entry in entries:
        night.follow(entry)
        assert state(reopened(tmp_path)) == state(night)


def test_a_killed_process_loses_and_gains_nothing(tmp_path):
    assert list(faults(tmp_path, play_everything(Night("moth"), hours=2), kills=4)) == []


@pytest.mark.parametrize("stage", [Stage.CARDS, Stage.FIGHT, Stage.DRAFT])
def test_a_night_outlives_a_change_of_the_generator(tmp_path, monkeypatch, stage):
    before = state(begun(tmp_path, 1, stage)[1].night)
    monkeypatch.setattr(cards, "PRESSURE", dict.fromkeys(cards.PRESSURE, 3))
    monkeypatch.setattr(cards, "Random", lambda seed: Random(f"changed {seed}"))
    monkeypatch.setattr(rewards, "Random", lambda seed: Random(f"changed {seed}"))
    night = reopened(tmp_path)
    assert state(night) == before and night.last_picture == sample_at(1, stage).last_picture
    while night.hour == 1:
        win(night) if night.game else night.choose(night.choices[0])
    assert all(card.pressure < 8 for card in night.choices)


def test_a_full_disk_holds_the_night_in_memory_until_there_is_room(tmp_path):
    saves, stored = begun(tmp_path, 1, Stage.FIGHT)
    with disk_full(room=journal_of(tmp_path).stat().st_size + 9):
        win(stored.night)
        assert saves.unwritten == ["Your game is not saved."] and len(saves.take_notices()) == 1
        assert not stored.saved and saves.nights.current() is stored
    assert reopened(tmp_path).stage is Stage.FIGHT
    saves.retry()
    assert stored.saved and state(reopened(tmp_path)) == state(stored.night)


def test_a_copy_of_a_folder_that_cant_be_written_has_the_night(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "saves").write_text("in the way")
    saves, stored = begun(tmp_path / "home", 1, Stage.DRAFT)
    assert saves.nights.current() is stored
    (tmp_path / "home" / "saves").unlink()
    saves.save_copy(tmp_path / "copy")
    assert state(reopened(tmp_path / "copy")) == state(stored.night)


@pytest.mark.parametrize("seed", range(12))
def test_a_damaged_journal_is_kept_and_the_night_goes_on_from_its_last_sound_entry(tmp_path, seed):
    whole, path = begun(tmp_path, 2, Stage.DRAFT)[1].night, journal_of(tmp_path)
    text = path.read_bytes()
    at = Random(seed).randrange(text.index(b"\n", 20) + 2, len(text))
    damaged = text[:at] + (b"", bytes([text[at] ^ 1]) + text[at + 1 :], b"\xff\0" + text[at:])[seed % 3]
    path.write_bytes(damaged := damaged.removesuffix(b"\n"))
    saves = SaveStore(tmp_path)
    night = saves.nights.current().night
    assert night.entries == whole.entries[: text.count(b"\n", 0, at) - 1]
    assert [each.read_bytes() for each in path.parent.glob("*.damaged-*")] == [damaged]
    assert len(saves.take_notices()) == 1
    night.follow(whole.entries[len(night.entries)])
    assert reopened(tmp_path).entries == night.entries


def test_a_journal_with_no_sound_entry_is_set_aside_and_a_newer_one_is_left(tmp_path):
    (folder := tmp_path / "saves" / "nights").mkdir(parents=True)
    (folder / "night-a.jsonl").write_bytes(b"[" * 100_000)
    (folder / "night-b.jsonl").write_bytes(newer := SAMPLE.read_bytes().replace(b":1}", b":99}", 1))
    (folder / "night-c.jsonl").mkdir()
    saves = SaveStore(tmp_path)
    assert saves.nights.listed() == [] and len(saves.take_notices()) == 3
    assert (folder / "night-b.jsonl").read_bytes() == newer and len(list(folder.glob("*.damaged-*"))) == 1


def test_two_copies_share_a_journal_until_they_differ_and_then_both_nights_are_kept(tmp_path):
    first, second = begun(tmp_path, 1, Stage.FIGHT)[1].night, (saves := SaveStore(tmp_path)).nights.current().night
    for night in (first, second):
        night.apply(Tick())
    assert len(saves.nights.listed()) == 1
    first.apply(Undo())
    second.concede()
    first.pay_for_hint()
    assert "Another copy" in saves.take_notices()[0]
    nights = SaveStore(tmp_path).nights
    kept = [nights.open(each.name).night.entries for each in nights.listed()]
    assert sorted(kept, key=len) == [second.entries, first.entries]


def test_a_copy_that_fell_behind_opens_the_night_as_it_now_is(tmp_path):
    saves, _ = begun(tmp_path, 1, Stage.FIGHT)
    reopened(tmp_path).concede()
    assert saves.nights.current().night.cracks == 1


def test_a_session_plays_by_the_nights_rules_and_keeps_the_pencil_for_its_hour(tmp_path):
    stored = begun(tmp_path, 1, Stage.FIGHT)[1]
    session, plans = stored.session(), Plans(pencil=((2, Lift("a1")),))
    session.save_plans(plans)
    session.apply(Tick(), 4.0)
    session.apply(Undo(), 5.0)
    again = SaveStore(tmp_path).nights.current()
    assert (again.night.rewinds, again.session().plans, again.session().seconds) == (2, plans, 5.0)
    for entry in sample_at(2, Stage.FIGHT).entries[len(sample_at(1, Stage.FIGHT).entries) + 6 :]:
        stored.night.follow(entry)
    assert stored.night.hour == 2 and stored.session().plans == Plans()


def test_a_dawn_opens_the_next_rank_and_outlives_its_journal_or_the_index(tmp_path):
    saves = SaveStore(tmp_path)
    saves.nights.begin(Night("lost")).night.abandon()
    dawn(saves, rank=1)
    assert night_unlocks.open_ranks(saves) == [0]
    dawn(saves, rank=0)
    (tmp_path / "saves" / "nights" / "ended.json").write_text("{")
    assert night_unlocks.open_ranks(SaveStore(tmp_path)) == [0, 1, 2]
    assert sorted(each.outcome for each in SaveStore(tmp_path).nights.listed()) == ["lost", "won", "won"]
    for path in tmp_path.glob("saves/nights/*.jsonl"):
        path.unlink()
    assert night_unlocks.open_ranks(SaveStore(tmp_path)) == [0, 1, 2]


def test_medals_open_the_crews(tmp_path, monkeypatch):
    assert night_unlocks.open_crews(SaveStore(tmp_path)) == ["watch"]
    monkeypatch.setattr(night_unlocks, "medal_count", lambda _: 15)
    assert night_unlocks.open_crews(SaveStore(tmp_path)) == ["watch", "forge", "orrery"]


def test_the_days_that_were_won_are_known(tmp_path):
    saves, days = SaveStore(tmp_path), [datetime.date(2027, 1, day) for day in (1, 2, 3, 4)]
    dawn(saves, seed=seed_of_day(days[0]))
    dawn(saves, seed="day")
    saves.nights.begin(Night(seed_of_day(days[1]))).night.abandon()
    play(saves.open_session(f"daily:{days[2]}", PLUS), PERFECT).close()
    play(saves.open_session(f"daily:{days[3]}", structs.replace(PLUS, plate=structs.replace(PLUS.plate, lays=9))), [])
    saves = SaveStore(tmp_path)
    assert (saves.nights.days_won(), saves.dailies_won()) == ({days[0]}, {days[2]})
