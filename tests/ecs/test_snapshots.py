"""Snapshots, undo and the hash cover components that they have never heard of."""

from random import Random

import esper
import pytest

from components.commands import Restart, Tick, Undo
from components.data import Data
from components.plate import CellComponent, Glass, Piece
from components.tables import Mode
from components.traits import Stride
from ecs.game import Game
from ecs.hashing import position_hash
from ecs.world import World
from systems.lookup import GAME, entity_of, the
from systems.plate_orders import place_piece
from tests.support.random_play import legal_command, random_level
from tests.support.tiny import level, machine, plate

VIGIL = level(plate("a1"), machine())


class Stain(Data):
    depth: int


class Crack(CellComponent):
    depth: int


CHANGES = {
    "on a unit": lambda depth: esper.add_component(entity_of(1), Stain(depth)),
    "on the game": lambda depth: esper.add_component(GAME, Stain(depth)),
    "on a cell": lambda depth: esper.add_component(the(Glass).cells[5], Crack(depth)),
    "on a piece": lambda depth: esper.add_component(place_piece(Piece("crystal", (3,))), Stain(depth)),
    "new entities": lambda depth: [esper.create_entity(Stain(0)) for _ in range(depth)],
    "a changed trait": lambda depth: esper.add_component(entity_of(1), Stride(2 + depth)),
}


def everything():
    """All that esper holds, whatever the entities' numbers and the order of their components."""
    return sorted(sorted(map(repr, esper.components_for_entity(entity))) for entity in esper.get_entities())


def changed(change, depth):
    world = World(VIGIL)
    with world:
        change(depth)
        return world.snapshot(), everything()


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_new_component_is_restored_and_changes_the_hash(change):
    states = [changed(lambda _: None, 0), changed(change, 1), changed(change, 2)]
    assert len({position_hash(position) for position, _ in states}) == len(states)
    world = World(VIGIL)
    with world:
        for position, held in [*states, *reversed(states), states[2], states[0]]:
            world.restore(position)
            assert (everything(), world.snapshot()) == (held, position)


def test_a_lost_trait_changes_the_hash():
    position, _ = changed(lambda _: esper.remove_component(entity_of(1), Stride), 0)
    assert position_hash(position) != Game(VIGIL).hash


def test_the_order_in_which_components_came_makes_no_difference():
    def adding(*components):
        return changed(lambda _: [esper.add_component(entity_of(1), each) for each in components], 0)[0]

    assert adding(Stain(1), Crack(1)) == adding(Crack(1), Stain(1))


@pytest.mark.parametrize("mode", Mode)
def test_a_restored_world_holds_just_what_the_played_one_did(mode):
    """This fails if a system gives a cell a component that is not a `CellComponent`."""
    dice = Random(mode.value)
    game = Game(random_level(dice, mode))
    twin = World(game.level)
    for _ in range(60):
        game.apply(legal_command(dice, game))
        with game.world:
            held = everything()
        with twin:
            twin.restore(game.position)
            assert everything() == held


def test_a_game_from_a_position_begins_and_restarts_there():
    played = Game(VIGIL)
    played.apply(Tick())
    game = Game(VIGIL, played.position)
    assert (game.hash, game.commands) == (played.hash, [])
    for command in (Tick(), Restart(), Undo(), Undo()):
        game.apply(command)
    assert game.copy().position == game.start == played.position
    with pytest.raises(ValueError, match="not one of this level"):
        Game(level(plate("a1")), played.position)
