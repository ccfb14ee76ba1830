import datetime
import os
import subprocess
import sys
from functools import cache
from hashlib import sha256
from itertools import product
from operator import attrgetter
from random import Random

import pytest

from betafite.generator import levels as generator
from betafite.generator.fight_levels import draw_terms
from betafite.generator.levels import DIFFICULTIES, daily, generate
from betafite.generator.machines import crust_of
from betafite.generator.terms import FightKind
from betafite.generator.titles import all_titles
from betafite.solver.effort import Effort
from betafite.solver.solve import search
from components.commands import Tick
from components.machine import SpawnState
from components.tables import MINERALS, BlightKind, Fitting, Goal, Mode
from plates.level_files import parse_level
from plates.level_writer import level_text
from plates.proofs import verify
from tests.support.fights import after, drawn_fight, with_machine
from tests.support.fixed_plans import fixed_plans, wins_with
from tests.support.ladder import falls_to_lazy_defence, wins

FIGHTS = list(product([Mode.ESCAPEMENT, Mode.VIGIL], DIFFICULTIES))


@cache
def sample(mode, difficulty, seed="moth"):
    return generate(mode, seed, difficulty)


@pytest.mark.parametrize(("mode", "difficulty"), [*FIGHTS, (Mode.DARKROOM, 1), (Mode.DARKROOM, 3)])
def test_a_level_is_proven_as_its_file_holds_it_and_is_not_won_lazily(mode, difficulty):
    level = parse_level(level_text(sample(mode, difficulty)))
    assert level == sample(mode, difficulty)
    assert level.mode is mode
    assert level.title in all_titles()
    assert verify(level)
    assert not wins("idle", level)
    assert difficulty < 3 or not falls_to_lazy_defence(level)
    assert level.format == (1 if difficulty < 3 else 2)


@pytest.mark.parametrize(("mode", "difficulty"), FIGHTS)
def test_the_solver_wins_without_the_proof_and_the_proof_kills(mode, difficulty):
    level = sample(mode, difficulty)
    assert search(level.without_solutions(), None, Effort(50_000))
    proof = level.machine.proof
    end = after(level, proof)
    assert len(end.units) < end.the(SpawnState).next_id - 1
    least = 9 if level.plate else 6 if level.machine.goal is Goal.CLEAR else 12
    assert difficulty < 3 or proof.count(Tick()) >= least


@pytest.mark.parametrize("mode", Mode)
def test_greedy_loses_the_hardest(mode):
    assert not wins("greedy", sample(mode, 5))


def test_open_glass_has_two_automata_or_three_and_several_trays():
    drawn = [draw_terms(Random(seed), 4 + seed % 2, with_plate=True) for seed in range(100)]
    assert {len(terms.crew) for terms in drawn} == {2, 3}
    assert len({tuple(terms.tray.items()) for terms in drawn}) == 4


def test_hard_vigils_are_on_open_glass():
    assert all(sample(Mode.VIGIL, difficulty).plate.open for difficulty in (4, 5))


def test_lays_fixed_beforehand_lose_the_hardest_vigil_and_win_it_with_no_rust():
    level = sample(Mode.VIGIL, 5)
    plans = fixed_plans(level.plate).values()
    assert not any(wins_with(level, boards, work=1_500) for boards in plans)
    quiet = with_machine(level, blight=(), waves=((),))
    assert any(wins_with(quiet, boards, work=1_500) for boards in plans)


def test_over_many_seeds_the_terms_ask_for_everything_new():
    drawn = [draw_terms(Random(seed), 3 + seed % 3, with_plate=seed % 2 == 0) for seed in range(600)]
    assert {terms.kind for terms in drawn} == set(FightKind)
    assert {kind for terms in drawn for kind in terms.rust} == set(BlightKind) - {BlightKind.NEST}
    assert {each for terms in drawn for member in terms.crew for each in member.fittings} == set(Fitting)
    assert {kind for terms in drawn for kind in terms.tray} >= set(MINERALS)
    assert all(len(member.fittings) < 2 for terms in drawn for member in terms.crew)
    for feature in ("grinders", "picture.flaws", "picture.old"):
        assert any(map(attrgetter(feature), drawn))


def test_drawn_machines_keep_moving_and_their_waves_get_tougher():
    for seed, automata, pressure in product(range(20), range(1, 6), (-2, 4, 12, 60)):
        machine = drawn_fight(seed, automata, 2 + seed % 3, 6 + seed % 11, pressure).machine
        crusts = [crust_of(wave) for wave in machine.waves]
        assert crusts == sorted(crusts)
        assert crusts[0] < crusts[-1]
        assert all(ring.bridge_step and ring.bridge_step * ring.turn <= 0 for ring in machine.rings)
        assert len(machine.vents) > automata
        assert automata < 5 or machine.cap >= 8


def test_any_text_is_a_seed_of_its_own():
    seeds = ["", " ", "0", "moth", "Moth", "мотылёк", "\0", "\udcff\udcfe", "\ud800", "x" * 100_000]
    assert len({level_text(generate(Mode.ESCAPEMENT, seed, 1)) for seed in seeds}) == len(seeds)


def test_a_word_is_the_same_seed_however_it_reached_us():
    spellings = ["caf\u00e9", "cafe\u0301", "caf\udcc3\udca9"]
    assert len({level_text(generate(Mode.ESCAPEMENT, seed, 1)) for seed in spellings}) == 1


def test_another_process_writes_the_same_files():
    script = (
        "from betafite.generator import generate; from plates.level_writer import level_text\n"
        "for mode in 'darkroom', 'escapement', 'vigil': print(level_text(generate(mode, 'moth', 3)), end='')"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    written = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert written == "".join(level_text(sample(mode, 3)) for mode in Mode)


@pytest.mark.parametrize("difficulty", [0, 6])
def test_a_difficulty_off_the_scale_is_refused(difficulty):
    with pytest.raises(ValueError, match="1 to 5"):
        generate(Mode.VIGIL, "moth", difficulty)


@pytest.fixture
def _words_only(monkeypatch):
    monkeypatch.setattr(generator, "generate", lambda *words: words)


@pytest.mark.usefixtures("_words_only")
def test_three_weeks_of_daily_levels_have_every_mode_at_every_difficulty():
    days = [daily(datetime.date(2027, 1, day)) for day in range(1, 22)]
    assert {(mode, difficulty) for mode, _, difficulty in days} == set(product(Mode, DIFFICULTIES))
    assert len({seed for _, seed, _ in days}) == len(days)


def test_every_version_of_python_writes_the_same_files():
    """`Random` promises this of only one method. A change to the generator changes these digests too."""
    digests = [sha256(level_text(sample(mode, 3)).encode()).hexdigest()[:12] for mode in Mode]
    assert digests == ["b4ee62706fe6", "585948304805", "f04bcad35a14"]
