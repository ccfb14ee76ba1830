"""Wins that need a crystal on a `.` cell."""

from random import Random

import pytest

from betafite.drafts.draft import Draft, limits_of
from betafite.drafts.proving import solved
from betafite.drafts.review import ProofStatus, review
from betafite.solver.effort import Effort
from betafite.solver.hints import find_hint
from betafite.solver.plate import schedules
from betafite.solver.solve import solve
from components.commands import Lay, Run
from components.tables import Mode, PieceKind
from ecs.game import Game
from plates.authoring import commands_of
from plates.level_files import read_level
from plates.proofs import play_to_win
from tests.support import tiny
from tests.support.cases import CASES
from tests.support.clear_cells import plate_that_needs_a_clear_cell

HELPER = read_level(CASES / "faults" / "crystal-on-a-clear-cell.toml").without_solutions()


def test_the_solver_the_hints_and_the_editor_all_find_it():
    play_to_win(HELPER, solve(HELPER, effort=Effort(1_000)))
    play_to_win(HELPER, find_hint(HELPER, [], Effort(1_000)).plan)
    draft = Draft(Mode.DARKROOM, painted=frozenset({31}), fixed=limits_of(HELPER.plate))
    assert review(solved(draft, Effort(1_000))).status is ProofStatus.PROVEN


@pytest.mark.parametrize(("marks", "extras"), [(1, 1), (1, 4), (2, 2), (2, 4), (3, 3)])
@pytest.mark.parametrize("seed", range(3))
def test_it_wins_a_planted_plate_from_the_start_and_from_part_way(seed, marks, extras):
    dice = Random(seed)
    plate = plate_that_needs_a_clear_cell(dice, marks, extras)
    level, planted = tiny.level(plate).without_solutions(), commands_of(plate.solution)
    for done in (0, dice.randrange(1, len(planted))):
        play_to_win(level, [*planted[:done], *find_hint(level, planted[:done], Effort(20_000)).plan])


def test_a_crystal_that_lies_on_a_clear_cell_is_used_with_no_lay_left():
    game = Game(HELPER)
    for command in (Lay(PieceKind.CRYSTAL, ("c5",)), Lay(PieceKind.CRYSTAL, ("d5",)), Run(0.1)):
        game.apply(command)
    play_to_win(HELPER, [*game.commands, *solve(HELPER, game.position, Effort(1_000))])


def test_a_search_that_is_not_wide_keeps_to_the_picture():
    assert next(schedules(HELPER.plate, None, Effort(300), wide=False), None) is None
