"""Every shipped level with a machine needs thought. `tests/bench/campaign.py` has the long checks."""

import pytest

from components.tables import ACTS, AutomatonKind, BlightKind, Goal, Mode, full_crust
from plates.campaign import load_level, shipped
from plates.guides.solution import guided_solution
from plates.guides.steps import guide_of
from plates.proofs import play_to_win
from systems.spawning import wave_at
from tests.support import ladder
from tests.support.campaign import machine_levels, needless_features, work_to_win

LEVELS = machine_levels()
ESCAPEMENT = [name for name, level in LEVELS.items() if level.mode is Mode.ESCAPEMENT]
VIGIL = [name for name in LEVELS if name not in ESCAPEMENT]
BATTLES = [name for name, level in LEVELS.items() if len(level.machine.automata) >= len(AutomatonKind)]
FIRST_LESSONS = [name for name, level in LEVELS.items() if level.notes.get("first_lesson")]
GUIDED = [name for name, level in LEVELS.items() if "guide" in level.notes]
SIEGES = [name for name in BATTLES if LEVELS[name].machine.goal is Goal.HOUR]
PUZZLES = [name for name in ESCAPEMENT if name not in BATTLES]
# Solving a Vigil battle, or any Vigil or battle without what it features, is left to the benchmark.
QUICK_TO_SEARCH = [name for name in LEVELS if name in ESCAPEMENT or name not in BATTLES]


def test_there_are_enough_levels_and_battles():
    assert len(ESCAPEMENT) >= 16
    assert len(VIGIL) >= 20
    assert len(set(BATTLES) & set(ESCAPEMENT)) >= 2


def test_no_two_levels_share_a_title_or_a_lesson():
    levels = [load_level(name) for name in shipped()]
    assert len({level.title for level in levels}) == len(levels)
    assert len({level.notes["lesson"] for level in levels}) == len(levels)


@pytest.mark.parametrize("name", QUICK_TO_SEARCH)
def test_the_solver_wins_without_the_stored_solutions(name):
    assert work_to_win(name)


@pytest.mark.parametrize("name", [name for name in PUZZLES if "features" in LEVELS[name].notes])
def test_the_solver_finds_nothing_without_what_is_featured(name):
    assert needless_features(name) == []


def test_every_act_but_the_plain_strike_is_featured():
    featured = {verb for name in ESCAPEMENT for verb in LEVELS[name].notes.get("features", [])}
    assert featured >= ACTS.keys() - {"strike"}


def test_the_first_lessons_are_at_most_four_and_come_first():
    assert len(FIRST_LESSONS) <= 4 and set(FIRST_LESSONS) <= {*ESCAPEMENT[:4], VIGIL[0]}


@pytest.mark.parametrize("name", [name for name in LEVELS if name not in FIRST_LESSONS])
def test_no_lazy_defence_wins(name):
    assert not ladder.falls_to_lazy_defence(LEVELS[name])


@pytest.mark.parametrize("name", SIEGES)
def test_the_waves_of_a_battle_get_tougher(name):
    machine = LEVELS[name].machine
    last_tick = play_to_win(LEVELS[name], machine.proof).position.tick
    waves = [wave_at(machine, tick) for tick in range(machine.spawn_every, last_tick, machine.spawn_every)]
    crusts = [sum(full_crust(kind) for kind in wave) for wave in waves]
    assert crusts == sorted(crusts)
    assert crusts[0] < crusts[-1]


def test_each_kind_comes_in_alone_and_with_a_guide():
    known = {AutomatonKind.HAMMER, BlightKind.SPORE}
    for name in ESCAPEMENT:
        machine = LEVELS[name].machine
        kinds = {unit.kind for unit in machine.automata + machine.blight}.union(*machine.waves)
        new = kinds - known
        assert len(new) <= 1, name
        assert all(kind in guide_of(LEVELS[name])[0].say.lower() for kind in new), name
        known |= kinds
    assert known == {*AutomatonKind, *BlightKind}


def test_the_first_levels_are_guided():
    assert set(ESCAPEMENT[:4]) <= set(GUIDED)


@pytest.mark.parametrize("name", GUIDED)
def test_a_guide_leads_along_a_win(name):
    guide = guide_of(LEVELS[name])
    assert guide, "the guide is of the wrong shape, and would not be shown"
    assert guided_solution(LEVELS[name], guide), "no stored solution does what the guide asks"
