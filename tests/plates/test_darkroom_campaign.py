"""Every shipped Darkroom level needs what it features, and has pars worth playing for."""

from functools import cache
from math import inf

import pytest

from betafite.generator.plate_bots import greedy
from betafite.solver.effort import Effort
from betafite.solver.solve import solve
from components.commands import Lay, Lift, Run
from components.grid import CELL_NAMES
from components.tables import FRISKETS, PieceKind
from plates.authoring import simulate_unmasked
from plates.campaign import load_level, main_road, shipped
from plates.guides.steps import guide_of
from plates.lessons import lesson_holds
from plates.position_report import measures
from plates.proofs import medals, play_to_win, stored_solutions, verify
from tests.support.campaign import SOLVER_WORK, TIMES_THE_WORK_WITHOUT

LEVELS = {name: level for name in shipped() if not (level := load_level(name)).machine}
GUIDED = [name for name, level in LEVELS.items() if "guide" in level.notes]
TWISTS = [name for name, level in LEVELS.items() if level.format > 1 and name not in GUIDED]
ADDITIONS = ("prisms", "needles", "salts", "flaws", "old")
WORK_WITHOUT_A_MINERAL = 4_000
CONTROLS = ("run", "onward", "budgets", "phases", "undo")


@cache
def solved(name):
    """The solver's win of a level without its stored solutions, and the work that it took."""
    effort = Effort(SOLVER_WORK)
    return solve(LEVELS[name].without_solutions(), effort=effort), effort.spent


def takes_every_medal(level, commands):
    par = verify(level)
    return medals(measures(level, play_to_win(level, commands).position), par) == list(par)


def test_there_are_enough_levels_and_each_has_its_own_picture():
    assert len({level.plate.target for level in LEVELS.values()}) == len(LEVELS) >= 24


@pytest.mark.parametrize("name", LEVELS)
def test_the_solver_wins_but_not_without_what_is_featured(name):
    level, (win, spent) = LEVELS[name].without_solutions(), solved(name)
    assert win
    work = min(TIMES_THE_WORK_WITHOUT * spent, WORK_WITHOUT_A_MINERAL if level.format > 1 else inf)
    for piece in level.notes.get("features", []):
        assert solve(level, effort=Effort(work), without=frozenset({piece})) is None


def test_the_friskets_are_first_featured_in_order_of_size():
    featured = [each for level in LEVELS.values() for each in level.notes.get("features", []) if each in FRISKETS]
    assert tuple(dict.fromkeys(featured)) == FRISKETS


@pytest.mark.parametrize("name", [name for name, level in LEVELS.items() if level.plate.friskets])
def test_without_its_friskets_the_solution_spoils_a_cell_or_salts_one_away(name):
    plate = LEVELS[name].plate
    found = simulate_unmasked(plate.solution, plate.target, plate.old).audit
    assert found.missed if plate.salts else found.spoiled


def test_each_addition_is_taught_on_the_main_road_before_a_twist_needs_it():
    taught = set()
    for name, level in LEVELS.items():
        used = {key for key in ADDITIONS if getattr(level.plate, key)}
        assert used <= taught or (name in GUIDED and name in main_road() and len(used - taught) == 1), name
        taught |= used
    assert taught == set(ADDITIONS)


@pytest.mark.parametrize("name", [name for name in LEVELS if name not in GUIDED])
def test_the_greedy_bot_loses_each_plate_with_no_guide(name):
    assert not greedy(LEVELS[name])


def test_two_plain_burns_of_the_prism_take_every_medal_of_its_lesson():
    burns = [Lay(PieceKind.PRISM, ("f5",)), Run(11.8), Lift("f5"), Lay(PieceKind.PRISM, ("b6",)), Run(11.8)]
    assert takes_every_medal(LEVELS["cornerwise"], burns)


@pytest.mark.parametrize("name", TWISTS)
def test_the_solver_wins_a_twist_by_its_lesson(name):
    assert lesson_holds(LEVELS[name], solved(name)[0])


def test_on_ten_plates_no_solution_takes_every_medal():
    swept = [
        any(takes_every_medal(level, each) for each in stored_solutions(level).values()) for level in LEVELS.values()
    ]
    assert swept.count(False) >= 10


def test_the_first_five_levels_have_a_guide():
    assert set([name for name in main_road() if name in LEVELS][:5]) <= set(GUIDED)


@pytest.mark.parametrize("name", GUIDED)
def test_a_guide_points_at_what_is_there_and_waits_for_what_can_happen(name):
    level = LEVELS[name]
    steps = guide_of(level)
    assert len(steps) == len(level.notes["guide"])
    assert {step.point for step in steps} <= {None, *CELL_NAMES, *level.plate.tray, *CONTROLS}
    assert {step.until for step in steps[:-1]} <= {Lay.verb, Lift.verb, Run.verb}


def test_the_first_print_takes_one_lay_where_the_guide_points_and_one_run():
    level = next(iter(LEVELS.values()))
    assert play_to_win(level, [Lay(PieceKind.CRYSTAL, (guide_of(level)[0].point,)), Run(3.0)]).position.won
