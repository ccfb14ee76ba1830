from unittest.mock import patch

import pytest
from msgspec import structs

from betafite.saves import SaveStore
from betafite.saves.records import Record
from components.commands import Lift, Redo, Restart, Run, Step, Undo
from components.level import Phase
from components.tables import Mode
from plates.campaign import load_level
from plates.logs import read_log
from plates.position_report import MEASURES
from tests.betafite.saves.playing import ALL_MEDALS, BEGUN, PERFECT, PLUS, SLOW, contents, lay, play, replayed
from tests.support.cases import CASES

FUSSY = [lay("g9"), Lift("g9"), *PERFECT]
"""Misses the medal for lays."""


def test_a_game_in_progress_earns_nothing(tmp_path):
    saves = SaveStore(tmp_path)
    play(saves.open_session("plus", PLUS), BEGUN)
    assert saves.record("plus", PLUS) == Record()


def test_medals_add_up_and_each_best_has_its_own_log(tmp_path):
    session = play(SaveStore(tmp_path).open_session("plus", PLUS), SLOW)
    assert SaveStore(tmp_path).record("plus", PLUS).medals == {"dose", "lays"}
    play(session, [Restart(), *FUSSY])
    record = SaveStore(tmp_path).record("plus", PLUS)
    assert record.medals == ALL_MEDALS
    assert {name: best.value for name, best in record.bests.items()} == {"seconds": 11.8, "dose": 11.8, "lays": 1}
    assert replayed(record.bests["seconds"].log).commands == FUSSY
    assert replayed(record.bests["lays"].log).commands == SLOW


def test_a_bests_log_is_the_winning_attempt_alone_at_the_players_pace(tmp_path):
    saves = SaveStore(tmp_path)
    session = play(saves.open_session("plus", PLUS), [*BEGUN, Restart(), lay("g9"), Undo()])
    session.apply(PERFECT[0], 100)
    session.apply(PERFECT[1], 107.5)
    log = read_log(saves.record("plus", PLUS).bests["dose"].log)
    assert [(entry.command, entry.t) for entry in log.entries] == [(PERFECT[0], 1), (PERFECT[1], 8.5)]


def test_a_win_that_betters_nothing_changes_only_the_game(tmp_path):
    session = play(SaveStore(tmp_path).open_session("plus", PLUS), PERFECT)
    before = contents(tmp_path)
    play(session, [Undo(), Redo(), Restart(), *SLOW])
    after = contents(tmp_path)
    assert [path for path in after if after[path] != before.get(path)] == [session.log_path]


def test_the_log_of_a_beaten_best_goes(tmp_path):
    play(SaveStore(tmp_path).open_session("plus", PLUS), [Run(2.0), *PERFECT, Restart(), *SLOW, Restart(), *PERFECT])
    kept = {best.log for best in SaveStore(tmp_path).record("plus", PLUS).bests.values()}
    assert set(tmp_path.rglob("best-*")) == kept


def test_a_medal_stays_when_its_par_tightens(tmp_path):
    lax = structs.replace(PLUS, plate=structs.replace(PLUS.plate, solution=(Phase(5.0), Phase(12.0, ("b3",)))))
    play(SaveStore(tmp_path).open_session("plus", lax), SLOW).close()
    saves = SaveStore(tmp_path)
    play(saves.open_session("plus", PLUS, from_start=True), SLOW)
    assert saves.record("plus", PLUS).medals == ALL_MEDALS


def test_a_level_with_no_pars_keeps_bests_and_gives_no_medals(tmp_path):
    saves, level = SaveStore(tmp_path), PLUS.without_solutions()
    play(saves.open_session("plus", level), PERFECT)
    record = saves.record("plus", level)
    assert (record.medals, set(record.bests)) == (set(), ALL_MEDALS)


def test_a_win_that_was_logged_but_not_stored_is_stored_on_opening(tmp_path):
    play(SaveStore(tmp_path).open_session("plus", PLUS), PERFECT).close()
    for path in [*tmp_path.rglob("best-*"), *tmp_path.rglob("medals.json")]:
        path.unlink()
    SaveStore(tmp_path).open_session("plus", PLUS, from_start=True)
    assert SaveStore(tmp_path).record("plus", PLUS).medals == ALL_MEDALS


@pytest.mark.parametrize("thrifty", [True, False])
def test_a_vigil_won_before_there_was_a_medal_for_winding_earns_it_if_it_deserves_it(tmp_path, thrifty):
    level = load_level(CASES / "hud" / "beam-and-shade.toml")
    waste = [] if thrifty else [Step(2, (1, 10))]
    with patch.dict(MEASURES, {Mode.VIGIL: ("seconds", "dose", "lays")}):
        play(SaveStore(tmp_path).open_session("old", level), [*waste, *level.machine.proof])
        old = SaveStore(tmp_path).record("old", level)
    new = SaveStore(tmp_path).record("old", level)
    assert old.medals == ALL_MEDALS and new.medals == ALL_MEDALS | ({"winding"} if thrifty else set())
    assert {name: new.bests[name] for name in old.bests} == old.bests
    assert new.bests["winding"].value == 5 + len(waste) and replayed(new.bests["winding"].log).position.won
    stored = contents(tmp_path)
    assert SaveStore(tmp_path).record("old", level) == new and contents(tmp_path) == stored
