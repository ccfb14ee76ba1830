"""The list of legal commands is just what the systems accept."""

from itertools import product
from random import Random

import pytest

from components.commands import ACT_COMMANDS, Lay, Lift, Run, Slew, Step, Tick
from components.grid import CELL_NAMES, names_of, placements
from components.refusals import Refused
from components.tables import Mode
from ecs.game import Game
from ecs.world import World
from tests.support.random_play import legal_command, random_level


def candidates(level, position):
    yield from (Tick(), Run(0.1), *(Lift(CELL_NAMES[piece.cells[0]]) for piece in position.pieces))
    crew = [automaton.id for automaton in position.automata]
    for unit in crew:
        yield from (Step(unit, to) for to in product(range(6), range(1, 13)))
        yield from (Slew(unit, by) for by in (-1, 0, 1))
        yield from (act(unit, target.id) for act in ACT_COMMANDS.values() for target in position.units)
    for kind in level.plate.tray if level.plate else ():
        yield from (Lay(kind, names_of(cells), unit) for cells in placements(kind) for unit in crew or [None])


def accepted(level, position):
    world = World(level, position)
    for command in candidates(level, position):
        try:
            world.apply(command)
        except Refused:
            continue
        yield command
        world.restore(position)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("seed", range(2))
def test_each_command_that_would_be_accepted_is_listed_once(mode, seed):
    dice = Random(seed)
    game = Game(random_level(dice, mode, 2))
    for _ in range(3):
        for _ in range(4):
            game.apply(legal_command(dice, game))
        listed = game.legal_commands()
        assert sorted(map(repr, listed)) == sorted(map(repr, accepted(game.level, game.position)))
        if payers := {command.unit for command in listed if isinstance(command, Lay) and command.unit}:
            assert payers == {each.id for each in game.position.automata if each.can_pay_for_lay}


def test_the_list_is_the_callers_own():
    game = Game(random_level(Random(0), Mode.VIGIL))
    listed = tuple(game.legal_commands())
    game.legal_commands().clear()
    assert tuple(game.legal_commands()) == listed != ()
