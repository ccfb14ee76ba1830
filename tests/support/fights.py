"""Small machine levels for the tests of searches and bots."""

from random import Random

from msgspec import structs

from betafite.generator.fight_levels import draw_crew
from betafite.generator.machines import PLAIN_BLIGHT, draw_site, with_blight
from components.level import Level
from components.tables import Goal
from ecs.world import World
from plates.level_files import read_level
from tests.support.cases import CASES


def case(name):
    """One of `cases/levels`, with its proof taken out."""
    return read_level(CASES / "levels" / f"{name}.toml").without_solutions()


def with_machine(level, **changes):
    return structs.replace(level, machine=structs.replace(level.machine, **changes))


def with_plate(level, **changes):
    return structs.replace(level, plate=structs.replace(level.plate, **changes))


def drawn_fight(seed, automata, rings, hour, pressure):
    """An Escapement level that nobody has checked: it may be trivial, or hopeless."""
    rng = Random(seed)
    site = draw_site(rng, draw_crew(rng, automata), rings, 7 * automata, grinders=0, nest=False)
    machine = structs.replace(with_blight(site, rng, PLAIN_BLIGHT, hour, pressure * automata, Goal.HOUR), hour=hour)
    return Level(format=1, title="Drawn", machine=machine)


def after(level, commands, position=None):
    world = World(level)
    world.restore(position or world.snapshot())
    for command in commands:
        world.apply(command)
    return world.snapshot()
