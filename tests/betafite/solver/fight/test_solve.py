from math import inf

import pytest

from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight.search import attempts, improved_fights
from betafite.solver.fight.simulator import Simulator
from betafite.solver.solve import search, solve
from components.commands import Lay, Lift, Tick
from components.level import StartingAutomaton, StartingBlight
from components.tables import AutomatonKind, BlightKind, PieceKind
from ecs.world import World
from plates.position_report import measures
from tests.support.fights import after, case, drawn_fight, with_machine, with_plate
from tests.support.ladder import wins

PUZZLES = ["give-ground", "jack-in-the-box", "lazy-susan"]
VIGILS = ["long-exposure", "masks-can-wait"]


def solved(level, position=None, work=50_000):
    return search(level, position, Effort(work))


def quiet(level):
    return with_machine(level, blight=(), waves=((),))


def every_win(level):
    """The measures of each way to win, by brute force."""
    world = World(level)
    seen, frontier = {world.snapshot()}, [world.snapshot()]
    for position in frontier:
        world.restore(position)
        for command in world.legal_commands():
            world.restore(position)
            world.apply(command)
            if (reached := world.snapshot()) not in seen:
                seen.add(reached)
                frontier.append(reached)
    return [measures(level, position) for position in frontier if position.won]


@pytest.mark.parametrize("name", PUZZLES + VIGILS)
def test_it_wins_the_sample_levels(name):
    assert after(case(name), solved(case(name))).won


def test_it_wins_a_full_battle():
    level = drawn_fight(1, automata=5, rings=4, hour=24, pressure=5)
    assert after(level, solved(level)).won
    assert not wins("idle", level)


@pytest.mark.parametrize("name", ["jack-in-the-box", "masks-can-wait"])
def test_it_wins_from_the_middle_of_a_tick(name):
    level = case(name)
    commands = solved(level)
    for cut in [index for index, command in enumerate(commands, 1) if command != Tick()][::2]:
        position = after(level, commands[:cut])
        assert after(level, solved(level, position), position).won


def test_an_ended_game_needs_nothing_or_has_no_win():
    level = case("lazy-susan")
    assert solved(level, after(level, solved(level))) == []
    world = World(level)
    while not world.snapshot().ended:
        world.apply(Tick())
    with pytest.raises(NoWin):
        solved(level, world.snapshot())


@pytest.mark.parametrize("name", ["jack-in-the-box", "long-exposure"])
def test_the_same_work_gives_the_same_win(name):
    first, second = Effort(50_000), Effort(50_000)
    assert search(case(name), None, first) == search(case(name), None, second)
    assert first.spent == second.spent


@pytest.mark.parametrize("name", ["jack-in-the-box", "long-exposure"])
def test_spent_effort_is_not_a_claim_that_there_is_no_win(name):
    for work in (0, 1, 30, 100):
        effort = Effort(work)
        assert search(case(name), None, effort) is None
        assert effort.spent < work + 200


@pytest.mark.parametrize(("name", "word"), [("give-ground", "shove"), ("long-exposure", "lay")])
def test_it_shows_that_a_verb_is_needed(name, word):
    level = case(name)
    with pytest.raises(NoWin):
        any(attempts(level, Simulator(level.machine), World(level).snapshot(), Effort(50_000), frozenset([word])))
    assert solve(level, effort=Effort(), without=[word]) is None


def test_it_leaves_a_forbidden_frisket_in_the_tray():
    level = with_plate(quiet(case("masks-can-wait")), friskets={PieceKind.PIP: 2, PieceKind.BAR: 2})
    for banned, used in [("pip", "bar"), ("bar", "pip")]:
        laid = {command.piece for command in solve(level, None, Effort(50_000), [banned]) if isinstance(command, Lay)}
        assert laid == {"crystal", used}


def test_it_agrees_with_brute_force_on_what_can_be_won_and_how_cheaply():
    leasts = set()
    for seed, (automata, hour) in enumerate([(1, 4)] * 14 + [(2, 2)] * 4):
        level = drawn_fight(seed, automata, 2, hour, pressure=120 // hour)
        every = every_win(level)
        for measure in ("winding", "seizures"):
            found = [
                measures(level, after(level, win))[measure] for win in improved_fights(level, measure, inf, Effort())
            ]
            assert found == sorted(set(found), reverse=True)
            assert min(found, default=inf) == min((win[measure] for win in every), default=inf)
            leasts.add(min(found, default=inf))
        if not every:
            with pytest.raises(NoWin):
                solved(level)
    assert {0, 1, 2, inf} <= leasts


@pytest.mark.parametrize(("measure", "least"), [("seconds", 48), ("dose", 96), ("lays", 4)])
def test_it_improves_each_measure_of_a_vigil(measure, least):
    level = with_plate(case("masks-can-wait"), night=66.0, dose=120.0, lays=5)
    found = [measures(level, after(level, win))[measure] for win in improved_fights(level, measure, inf, Effort(5_000))]
    assert found == sorted(set(found), reverse=True)
    assert found[-1] <= least


def test_it_lays_a_frisket_late_when_the_winding_must_be_rested_for():
    lone = StartingAutomaton(AutomatonKind.HAMMER, (1, 6), winding=3)
    level = with_machine(quiet(case("masks-can-wait")), automata=(lone,))
    commands = solved(level)
    assert after(level, commands).won
    assert [command.piece for command in commands[: commands.index(Tick())]] == ["crystal", "crystal"]


def test_it_lets_a_tick_pass_with_an_empty_plate():
    far_out = StartingAutomaton(AutomatonKind.LANCER, (2, 4), winding=1)
    level = with_plate(with_machine(quiet(case("long-exposure")), automata=(far_out,)), night=75.0)
    commands = solved(level)
    assert commands[0] == Tick()
    assert after(level, commands).won


def test_a_spoiled_cell_leaves_no_win():
    level = case("long-exposure")
    spoiled = after(level, [Lay(PieceKind.CRYSTAL, ("g10",), 1), Tick(), Lift("g10")])
    with pytest.raises(NoWin):
        solved(level, spoiled)


def test_a_gate_that_must_fall_leaves_no_win_in_vigil():
    level = with_machine(
        case("long-exposure"),
        automata=(StartingAutomaton(AutomatonKind.HAMMER, (1, 6)),),
        blight=(StartingBlight(BlightKind.SPORE, (1, 12)),),
    )
    with pytest.raises(NoWin):
        solved(level)
