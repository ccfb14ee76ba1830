"""Hints off the stored line: proofs from the middle of a game, repairs of a known win, and the way back."""

from random import Random

import pytest
from msgspec import structs

from betafite.solver import hints
from betafite.solver.effort import Effort
from betafite.solver.fight.simulator import Simulator
from betafite.solver.hints import find_hint
from betafite.solver.known_wins import KnownWins
from betafite.solver.plate import impossible
from betafite.solver.plate.exact import no_schedule_fits
from betafite.solver.repair import repairs
from betafite.solver.solve import solve, winning_part
from components.commands import Lay, Run
from components.level import Phase
from ecs.game import Game
from ecs.world import World
from plates.campaign import load_level
from plates.position_report import measures
from plates.proofs import play_to_win, stored_solutions
from tests.support import tiny
from tests.support.campaign import solution
from tests.support.planted_minerals import FAMILIES, planted_minerals
from tests.support.strays import after_random_commands, after_slips


def played(level, commands):
    game = Game(level)
    for command in commands:
        game.apply(command)
    return game


def assert_never_ruled_out(level, work):
    win = next(iter(stored_solutions(level).values()))
    used, game = measures(level, play_to_win(level, win).position), Game(level)
    tight = structs.replace(level.plate, night=used["seconds"], dose=max(0.1, used["dose"]), lays=used["lays"])
    for command in win:
        assert not no_schedule_fits(tight, game.position, Effort(work), level.step_ms)
        game.apply(command)


@pytest.mark.parametrize("name", ["two-lamps", "half-time", "pinch-of-salt", "home-guard", "burning-glass"])
def test_no_position_of_a_stored_win_is_ruled_out_even_with_nothing_to_spare(name):
    assert_never_ruled_out(load_level(name), 40)


@pytest.mark.parametrize("family", FAMILIES)
def test_nor_is_any_of_a_random_win(family):
    assert_never_ruled_out(tiny.level(planted_minerals(Random(family), family, 2)), 4)


def test_a_plate_that_the_simple_bounds_pass_is_proven_lost():
    level = load_level("on-edge")
    game = played(level, [Lay("crystal", ("b1",))])
    assert not impossible(level.plate, game.position)
    hint = find_hint(level, game.commands, effort := Effort(20_000))
    assert (hint.undo, hint.settled) == (1, True) and "This can no longer be won." in hint.trouble
    assert effort.spent < 1_000


def test_with_no_effort_the_way_back_is_known_but_not_settled():
    level = load_level("on-edge")
    hint = find_hint(level, [Lay("crystal", ("b1",))], Effort(0))
    assert (hint.undo, hint.settled) == (1, False) and "there may be one" in hint.trouble
    play_to_win(level, hint.line)


@pytest.fixture
def no_quick_search(monkeypatch):
    monkeypatch.setattr(hints, "QUICK_SECONDS", 0)


@pytest.mark.parametrize(("wasted", "in_doubt"), [(1, 3), (2, 0)])
def test_the_usual_search_goes_on_only_where_much_is_in_doubt(no_quick_search, wasted, in_doubt):
    """The stored win lays on b1 last, so only a search finds the way on from b1 first."""
    phases = Phase(3.0, ("g10",)), Phase(3.0, ("b1",))
    level = tiny.level(tiny.plate("b1", "g10", crystals=2, lays=2, solution=phases))
    hint = find_hint(level, [Lay("crystal", ("b1",)), *[Run(0.1)] * 2 * wasted])
    assert (hint.in_doubt, bool(hint.move)) == (in_doubt, not in_doubt)


@pytest.mark.parametrize(
    ("name", "undo", "in_doubt", "poor"),
    [("midnight", 4, 3, True), ("midnight", 4, 2, False), ("last-shot", 6, 6, False), ("last-shot", 7, 3, True)],
)
def test_a_small_fight_is_searched_again_less_readily(name, undo, in_doubt, poor):
    hint = hints.Hint("", undo=undo, in_doubt=in_doubt, line=tuple(solution(name)))
    assert hints.is_poor(load_level(name), hint) == poor


def test_or_where_no_win_is_known(no_quick_search):
    assert find_hint(tiny.level(tiny.plate("a1")), []).move


@pytest.mark.parametrize("name", ["lazy-susan", "no-vacancies", "arms-length", "cutting-corners", "home-guard"])
def test_a_settled_way_back_leads_to_a_win_and_one_undo_fewer_to_none(name):
    level, dice = load_level(name), Random(name)
    games = [after_random_commands(dice, level) for _ in range(4)]
    ways_back = [(game, hint) for game in games if (hint := find_hint(level, game.commands, Effort(3_000))).undo]
    assert any(hint.settled for _, hint in ways_back)
    for game, hint in ways_back:
        kept = len(game.commands) - hint.undo
        assert play_to_win(level, hint.line).commands[:kept] == game.commands[:kept]
        assert not (hint.settled and solve(level, played(level, game.commands[: kept + 1]).position, Effort(1_000)))


def test_a_way_back_can_lead_to_the_start():
    hint = find_hint(tiny.level(tiny.plate("a1", lays=1)), [Lay("crystal", ("d9",)), Run(2.0)], Effort(5_000))
    assert (hint.undo, hint.settled) == (2, True)


@pytest.mark.parametrize(("name", "seed", "undo"), [("masterpiece", 0, 0), ("eclipse", 0, 1), ("return-flight", 10, 0)])
def test_a_repair_mends_a_slip_with_less_work_than_a_fresh_search_needs(name, seed, undo):
    level = load_level(name)
    game, known = after_slips(Random(seed), level), KnownWins(level, [solution(name)])
    position, simulator = (
        played(level, game.commands[: -undo or None]).position,
        level.machine and Simulator(level.machine),
    )
    assert not known.plan_from(position)
    plan = next(repairs(level, simulator, position, known.first_positions, effort := Effort(500)))
    assert winning_part(World(level), position, plan)
    assert not solve(level, position, Effort(2 * effort.spent))
