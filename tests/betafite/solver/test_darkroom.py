"""The plate solver. Whatever it finds is played through the real systems."""

from itertools import islice, pairwise
from math import inf
from random import Random

import pytest
from msgspec import structs

from betafite.solver.effort import Effort
from betafite.solver.plate import impossible, improved_schedules, schedules
from components.commands import Lay, Run
from components.grid import CELL_NAMES
from components.tables import FRISKETS, TICK_MS, PieceKind
from ecs.game import Game
from plates.authoring import commands_of, phase_of, simulate
from plates.level_files import read_level
from plates.position_report import measures
from plates.proofs import play_to_win
from tests.support import tiny
from tests.support.cases import CASES, cases
from tests.support.planted import planted_plate

PLUS = ("d4", "c5", "d5", "e5", "d6")
BLOCK = (*PLUS, "c4", "e4", "c6", "e6")
LOOSE = read_level(CASES / "unsolved" / "plate-06.toml").plate
UNSOLVED = [path for kind in ("plate", "tight", "minerals") for path in cases(f"unsolved/{kind}-*.toml")]


def first(plate, position=None, work=5_000, **options):
    return next(schedules(plate, position, Effort(work), **options), None)


def reached(plate, phases):
    level = tiny.level(plate)
    return measures(level, play_to_win(level, commands_of(phases)).position)


def after(plate, *commands):
    game = Game(tiny.level(plate))
    for command in commands:
        game.apply(command)
    return game


def crystal(cell):
    return Lay(PieceKind.CRYSTAL, (cell,))


@pytest.mark.parametrize("path", UNSOLVED, ids=lambda path: path.stem)
def test_it_wins_every_unsolved_case_and_stops_at_the_win(path):
    plate = read_level(path).plate
    phases = first(plate, work=60_000)
    assert reached(plate, phases)["seconds"] == simulate(phases).seconds


@pytest.mark.parametrize("seed", range(6))
def test_it_wins_from_part_way_through_another_solution(seed):
    plate = planted_plate(Random(seed), phases=2, crystals=2, friskets=2)
    commands = commands_of(plate.solution)
    game = after(plate, *commands[: Random(seed).randrange(1, len(commands))])
    for command in commands_of(first(plate, game.position), game.position.pieces):
        game.apply(command)
    assert game.position.won


def test_a_piece_that_lies_there_already_costs_no_lay():
    plate = tiny.plate(*PLUS, lays=1)
    phases = first(plate, after(plate, crystal("d5"), Run(2.0)).position)
    assert [(phase.seconds, phase.crystals) for phase in phases] == [(9.8, ("d5",))]


def test_each_schedule_differs_and_has_no_needless_piece():
    found = list(islice(schedules(LOOSE, None, Effort(5_000)), 5))
    assert len(set(map(tuple, found))) == 5
    for phases in found:
        for piece in {piece for phase in phases for piece in phase.pieces}:
            without = [phase_of(set(phase.pieces) - {piece}, phase.seconds) for phase in phases]
            assert not simulate(without, LOOSE.target).match


def test_the_same_work_gives_the_same_schedule_on_every_machine():
    effort = Effort(60_000)
    phases = next(schedules(read_level(CASES / "unsolved" / "tight-pine.toml").plate, None, effort))
    assert (effort.spent, [phase.seconds for phase in phases]) == (926, [7.9, 11.9, 12.0, 12.5, 2.8])


def test_it_stops_when_the_work_is_spent():
    effort = Effort(300)
    assert list(schedules(tiny.plate("c4", "d5"), None, effort)) == []
    assert effort.spent <= 310


def test_in_ticks_the_last_may_pass_the_night_but_not_the_dose():
    late = tiny.plate(*PLUS, crystals=1, lays=1, night=9.1, dose=12.0)
    assert [phase.seconds for phase in first(late, step_ms=TICK_MS)] == [12.0]
    assert impossible(structs.replace(late, night=9.0), None, TICK_MS)
    assert impossible(structs.replace(late, dose=11.9), None, TICK_MS)


def test_in_ticks_every_phase_is_whole_ticks():
    for phases in islice(schedules(LOOSE, None, Effort(2_000), TICK_MS), 5):
        assert all(phase.seconds % 3 == 0 for phase in phases)
        assert simulate(phases, LOOSE.target).match


@pytest.mark.parametrize("dark", [("a1",), CELL_NAMES, CELL_NAMES[::2]], ids=["dot", "all", "chequer"])
def test_the_largest_tray_and_budgets_do_no_harm(dark):
    most = 1_000_000_000
    plate = tiny.plate(*dark, crystals=most, friskets=dict.fromkeys(FRISKETS, most), night=3600.0, dose=1e9, lays=most)
    assert reached(plate, first(plate, work=20_000))


def test_one_crystal_can_print_many_dots():
    knights_apart = [name for cell, name in enumerate(CELL_NAMES) if cell % 5 == 0]
    plate = tiny.plate(*knights_apart, crystals=1, night=42.0, dose=42.0, lays=14)
    assert reached(plate, first(plate)) == {"seconds": 42.0, "dose": 42.0, "lays": 14}


@pytest.mark.parametrize(
    ("plate", "commands", "word"),
    [
        (tiny.plate("d5"), [crystal("a1"), Run(1.1)], "a1 is spoiled"),
        (tiny.plate("d5", crystals=1, night=2.9), [], "night"),
        (tiny.plate("d5", dose=2.9), [], "dose"),
        (tiny.plate("a1", "g10", lays=1), [], "lays"),
        (tiny.plate("a1", "g10", lays=2), [crystal("a1"), crystal("d5")], "lays"),
        (tiny.plate("d5", crystals=0), [], "shines"),
        (tiny.plate("d5", night=5.0), [Run(5.0)], "lost"),
    ],
)
def test_it_says_why_no_win_is_left_and_searches_no_more(plate, commands, word):
    position = after(plate, *commands).position
    assert word in impossible(plate, position)
    assert first(plate, position, work=inf) is None


@pytest.mark.parametrize("seed", range(12))
def test_no_position_on_the_way_to_a_win_with_nothing_to_spare_is_called_impossible(seed):
    planted = planted_plate(Random(seed), phases=1 + seed % 2, crystals=1 + seed % 3, friskets=seed % 2)
    used = reached(planted, planted.solution)
    plate = structs.replace(planted, night=used["seconds"], dose=used["dose"], lays=used["lays"])
    game = after(plate)
    for command in commands_of(plate.solution):
        assert impossible(plate, game.position) is None
        if not game.position.ended:
            game.apply(command)
    assert game.position.won


@pytest.mark.parametrize("measure", ["seconds", "dose", "lays"])
def test_each_improvement_beats_the_last(measure):
    start = reached(LOOSE, first(LOOSE))[measure]
    values = [reached(LOOSE, each)[measure] for each in improved_schedules(LOOSE, measure, start, Effort(1_500))]
    assert values
    assert all(later < earlier for earlier, later in pairwise([start, *values]))


@pytest.mark.parametrize(
    ("dark", "measure", "best"),
    [(("c5", "d5"), "seconds", 2.3), (("c5", "d5", "c6", "d6"), "dose", 7.6), (BLOCK, "lays", 1)],
)
def test_improving_reaches_the_known_best(dark, measure, best):
    plate = tiny.plate(*dark, crystals=4, lays=4)
    *_, last = improved_schedules(plate, measure, inf, Effort(500))
    assert reached(plate, last)[measure] == best
