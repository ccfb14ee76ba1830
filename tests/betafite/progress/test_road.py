"""What is open, what comes next, and what saves from before the road keep."""

import json
import shutil
from random import Random

import pytest
from msgspec import structs

from betafite.progress.level_lists import shipped_level
from betafite.progress.road import OPEN_AT_ONCE, Road, next_after
from betafite.saves import SaveStore
from betafite.saves.earlier_order import ORDER
from components.commands import Run
from components.level import Phase
from plates.campaign import main_road, shipped
from tests.betafite.saves.playing import PERFECT, PLUS, SLOW, lay, play
from tests.betafite.saves.test_updates import SAMPLES
from tests.support.campaign import solution

EARLIER = [mode.split() for mode in ORDER]


def win(saves, *names, helped=False):
    for name in names:
        session = saves.open_session(name, shipped_level(name))
        if helped:
            session.mark_helped()
        play(session, solution(name)).close()
    return saves


def opened(saves):
    return [key for key, entry in Road(saves).entries.items() if entry.is_open]


def as_format_2(home):
    """Takes out all that format 3 added."""
    (home / "saves/opened.json").unlink()
    for path in home.rglob("*.json"):
        fields = json.loads(path.read_text("utf-8")) | {"format": 2}
        fields.pop("near", None)
        path.write_text(json.dumps(fields))
    return SaveStore(home)


def test_new_saves_open_three_levels_and_are_never_taken_for_old_ones(tmp_path):
    assert opened(SaveStore(tmp_path)) == main_road()[:OPEN_AT_ONCE]
    win(SaveStore(tmp_path), "first-light")
    assert opened(SaveStore(tmp_path)) == main_road()[: OPEN_AT_ONCE + 1]


def test_two_levels_may_be_left_behind_and_next_goes_on_up(tmp_path):
    saves, (*left, name) = SaveStore(tmp_path), main_road()[:3]
    for expected in main_road()[3:9]:
        name = next_after(win(saves, name), name).key
        assert name == expected
    assert Road(saves).next_after(None).key == left[0]


def test_a_side_road_needs_both_its_finale_and_medals(tmp_path):
    saves = SaveStore(tmp_path / "early")
    assert Road(win(saves, *main_road()[:2])).medals == 6 and "on-edge" not in opened(saves)
    assert "on-edge" in opened(win(saves, main_road()[2]))
    assert "on-edge" not in opened(win(SaveStore(tmp_path / "helped"), *main_road()[:6], helped=True))


def test_next_follows_a_side_road_and_then_rejoins_the_main_one(tmp_path):
    saves = win(SaveStore(tmp_path), *main_road()[:6], "good-neighbours")
    assert next_after(saves, "good-neighbours").key == "on-edge"
    assert next_after(win(saves, "on-edge"), "on-edge").key == main_road()[6]
    assert next_after(saves, "daily:1") is None


def test_silver_counts_toward_a_side_road_and_gives_way_to_gold(tmp_path):
    saves, level = SaveStore(tmp_path), shipped_level("first-light")
    play(saves.open_session("first-light", level), [Run(0.3), lay("d5"), Run(3.0)])
    assert (Road(saves).gold, Road(saves).silver, Road(saves).medals) == (2, 1, 3)
    play(saves.open_session("first-light", level, from_start=True), solution("first-light"))
    assert (Road(saves).gold, Road(saves).silver) == (3, 0)


def test_every_earlier_name_is_still_shipped_in_its_mode():
    assert [(len(names), len({shipped_level(name).mode for name in names})) for names in EARLIER] == [
        (30, 1), (24, 1), (21, 1)
    ]  # fmt: skip
    assert all(name in shipped() for names in EARLIER for name in names)


@pytest.mark.parametrize("seed", range(5))
def test_old_saves_keep_their_medals_and_all_that_was_open(tmp_path, seed):
    dice, won, was_open = Random(seed), [], set()
    for names in EARLIER:
        here = [name for name in names[: dice.randrange(9)] if dice.random() < 0.8] + dice.sample(names[9:], 1)
        won += here
        was_open |= {*here, *[name for name in names if name not in here][:4]}
    win(win(SaveStore(tmp_path), *won[1:]), won[0], helped=True)
    medals = {key: entry.record.medals for key, entry in Road(SaveStore(tmp_path)).entries.items()}
    saves = as_format_2(tmp_path)
    if seed % 2:
        saves.resume().close()
    assert was_open <= set(opened(saves))
    assert {key: entry.record.medals for key, entry in Road(saves).entries.items()} == medals
    kept = saves.kept_open()
    later = win(SaveStore(tmp_path), kept[0])
    assert was_open <= set(opened(later)) and (later.kept_open(), later.take_notices()) == (kept, [])


@pytest.mark.parametrize("sample", ["format-1", "format-2"])
def test_the_samples_keep_four_levels_of_each_mode_and_gain_silver(tmp_path, sample):
    shutil.copytree(SAMPLES / sample, tmp_path / "saves")
    saves = SaveStore(tmp_path)
    assert set(opened(saves)) == {name for names in EARLIER for name in names[:4]}
    record = saves.record("plus", PLUS)
    assert (record.medals, record.silver) == ({"dose", "lays"}, {"seconds"})


def test_old_medals_stay_gold_and_silver_stays_when_a_par_tightens(tmp_path):
    def with_solution(*phases):
        return structs.replace(PLUS, plate=structs.replace(PLUS.plate, solution=phases))

    slack = with_solution(Phase(9.0), Phase(12.0, ("b3",)))
    saves = SaveStore(tmp_path)
    play(saves.open_session("plus", slack), [Run(9.0), *PERFECT])
    assert "seconds" in as_format_2(tmp_path).record("plus", PLUS).medals
    saves = SaveStore(tmp_path / "new")
    play(saves.open_session("plus", slack), [Run(9.0), *SLOW])
    assert saves.record("plus", slack).silver == SaveStore(tmp_path / "new").record("plus", PLUS).silver == {"seconds"}
