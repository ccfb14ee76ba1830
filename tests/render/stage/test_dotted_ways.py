"""The dotted line to where rust will stand is the way that it goes."""

from itertools import pairwise

import pytest

from components.commands import Tick
from ecs.forecast import Forecaster
from ecs.game import Game
from ecs.intents import intents
from plates.campaign import load_level
from tests.support.campaign import solution


def planned(game):
    return intents(Forecaster(game.level)(game.position)).values()


def test_it_goes_round_by_the_bridge():
    (spore,) = planned(Game(load_level("catch-your-breath")))
    assert spore.way == ((2, 7), (2, 8), (2, 9), (1, 9))


@pytest.mark.parametrize("name", ["free-ride", "play-dead", "rising-damp", "all-hands"])
def test_it_joins_start_to_end_and_never_cuts_across_a_ring(name):
    game, ways = Game(load_level(name)), 0
    for command in solution(name):
        for intent in planned(game) if isinstance(command, Tick) else ():
            assert (intent.way[0], intent.way[-1]) == (intent.start, intent.end)
            assert all((one.ring == two.ring) != (one.sector == two.sector) for one, two in pairwise(intent.way))
            ways += len(intent.way) > 1
        game.apply(command)
    assert ways
