"""The hint that takes no search."""

import pytest

from betafite.solver.hints import find_hint, known_hint
from ecs.game import Game
from plates.campaign import load_level


@pytest.mark.parametrize("played", [0, 1, 5, -1])
def test_on_the_stored_line_it_is_the_hint_that_a_search_gives(played):
    game = Game(level := load_level("last-night"))
    for command in level.machine.proof[:played]:
        game.apply(command)
    assert known_hint(game) == find_hint(level, game.commands)


def test_a_known_plan_that_does_not_win_is_passed_over():
    game = Game(level := load_level("last-night"))
    assert known_hint(game, level.machine.proof[:3]).plan == known_hint(game).plan
