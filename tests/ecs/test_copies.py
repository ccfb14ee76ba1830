"""Copies of a game share a few worlds, and must never notice."""

import copy
import gc
from concurrent.futures import ThreadPoolExecutor
from random import Random

import esper
import pytest

from components.commands import Step, Tick, Undo
from components.refusals import Refused
from components.tables import Mode
from ecs.game import Game
from ecs.world_pool import MOST_WORLDS
from tests.support.random_play import legal_command, random_level
from tests.support.tiny import level, machine, plate

VIGIL = level(plate("a1"), machine())


@pytest.mark.parametrize("mode", Mode)
def test_copies_that_are_kept_dropped_and_copied_again_play_as_fresh_games_do(mode):
    dice = Random(mode.value)
    games = [Game(random_level(dice, mode, 2))]
    for _ in range(120):
        game = dice.choice(games)
        if dice.random() < 0.6:
            games.append(game := game.copy())
        fresh = Game(game.level, game.position)
        assert game.legal_commands() == fresh.legal_commands()
        if not game.position.ended:
            command = legal_command(dice, game)
            assert (game.apply(command), game.position) == (fresh.apply(command), fresh.position)
        if len(games) > 2 * MOST_WORLDS:
            del games[dice.randrange(len(games)) :: 2]
            games = games or [game]


def test_copies_that_are_dropped_need_no_more_worlds():
    game = Game(VIGIL)
    game.copy().apply(Tick())
    worlds = set(esper.list_worlds())
    for _ in range(10):
        game.copy().apply(Tick())
        assert set(esper.list_worlds()) <= worlds


def test_a_copy_whose_first_command_is_refused_is_where_it_was():
    game = Game(VIGIL)
    game.copy().apply(Tick())
    twin = game.copy()
    with pytest.raises(Refused):
        twin.apply(Step(1, (1, 12)))
    assert twin.world.snapshot() == game.start


def test_a_world_that_was_asked_for_is_never_lent_again():
    game = Game(VIGIL)
    world = game.copy().world
    game.copy().apply(Tick())
    assert world.snapshot() == game.start


def test_the_world_of_a_copy_that_was_collected_in_a_cycle_still_works():
    game = Game(VIGIL)
    cycle = [game.copy()]
    cycle.append(cycle)
    cycle[0].apply(Step(1, (1, 5)))
    del cycle
    gc.collect()
    Game(VIGIL)  # A new world deletes those that are dead.
    assert game.copy().apply(Tick()) == game.apply(Tick())


def test_threads_may_copy_one_game():
    game = Game(random_level(Random(3), Mode.VIGIL, 2))

    def after(command):
        trial = game.copy()
        trial.apply(command)
        after = trial.hash
        trial.apply(Undo())
        return after, trial.hash

    commands = game.legal_commands()[::3]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(after, commands)) == list(map(after, commands))


@pytest.mark.parametrize("copier", [Game.copy, copy.copy, copy.deepcopy])
def test_every_way_of_copying_gives_a_whole_game_of_its_own(copier):
    game = Game(VIGIL)
    twin = copier(game)
    twin.apply(Tick())
    assert vars(twin).keys() == vars(game).keys()
    assert (twin.position.tick, game.world.snapshot()) == (1, game.start)
