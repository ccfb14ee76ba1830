"""Escapement and Vigil levels: draw a machine, and give it more or less blight until the level is hard enough."""

from contextlib import suppress
from itertools import islice
from random import Random

from msgspec import structs

from betafite.generator.bots import LAZY, any_bot_wins
from betafite.generator.machines import draw_machine, with_blight
from betafite.generator.vigil_pictures import draw_picture
from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight.search import attempts
from betafite.solver.fight.simulator import Simulator
from components.commands import Command, Tick
from components.data import Data
from components.level import Level, new_level
from components.machine import SpawnState
from components.tables import PieceKind
from ecs.world import World

PRESSURES_FOR_A_MACHINE = 4
VIGIL_RELIEF = 2
"""Lays take winding, so a Vigil starts with this much less pressure."""
MUCH_WORK, RELIEF_AFTER_MUCH_WORK = 7_000, 3
"""Past this much work the pressure falls faster, so that nobody is kept waiting."""


class FightRecipe(Data):
    """What one difficulty is drawn from. Each pair is a least and a most."""

    rings: tuple[int, int]
    automata: tuple[int, int]
    ticks: tuple[int, int]
    pressure: int
    """Where the search for the right amount of blight starts."""
    tray: tuple[PieceKind, ...]
    spare_ticks: int
    losers: tuple[str, ...]
    """The bots that must lose."""
    runs: int = 1
    """How many runs of the beam search the proof may take."""
    patience: int = 0
    """The work to spend on seeking a level that the first run, which is greedy, loses."""


CRYSTAL, PIP, BAR, ELBOW = PieceKind.CRYSTAL, PieceKind.PIP, PieceKind.BAR, PieceKind.ELBOW
RECIPES = {
    1: FightRecipe((2, 2), (1, 2), (6, 8), 4, (CRYSTAL,), 3, LAZY[:1]),
    2: FightRecipe((2, 2), (2, 2), (8, 10), 5, (CRYSTAL, PIP), 2, LAZY[:2]),
    3: FightRecipe((2, 3), (2, 3), (12, 14), 6, (CRYSTAL, CRYSTAL, PIP), 2, LAZY),
    4: FightRecipe((3, 3), (3, 3), (12, 14), 7, (CRYSTAL, CRYSTAL, PIP, BAR), 1, LAZY, runs=2),
    5: FightRecipe((3, 4), (4, 5), (12, 14), 11, (CRYSTAL, CRYSTAL, PIP, ELBOW), 1, LAZY, runs=2, patience=MUCH_WORK),
}


def generate_fight(rng: Random, difficulty: int, with_plate: bool) -> Level:
    """A proven level, with no title."""
    recipe, effort = RECIPES[difficulty], Effort()
    least_ticks = recipe.ticks[0]
    too_easy: list[tuple[Level, Simulator]] = []
    while True:
        bare = draw_machine(rng, rng.randint(*recipe.rings), rng.randint(*recipe.automata))
        ticks, seed = rng.randint(*recipe.ticks), rng.getrandbits(32)
        # The fight's search can often trim a tick from a schedule.
        plate = draw_picture(rng, recipe.tray, ticks + 1, least_ticks + 1, recipe.spare_ticks) if with_plate else None
        pressure = recipe.pressure - VIGIL_RELIEF * with_plate - RELIEF_AFTER_MUCH_WORK * (effort.spent > MUCH_WORK)
        tried: set[int] = set()
        while pressure not in tried and len(tried) < PRESSURES_FOR_A_MACHINE:
            tried.add(pressure)
            machine = structs.replace(with_blight(bare, seed, ticks, pressure), hour=None if plate else ticks)
            level, simulator = new_level(plate=plate, machine=machine), Simulator(machine)
            # The last lazy bot searches, so it is left until a level has passed all else.
            if any_bot_wins(recipe.losers[: len(LAZY) - 1], level, simulator, effort):
                pressure += 2
                continue
            runs, proof = _proof(level, simulator, recipe.runs, effort)
            if 0 < proof.count(Tick()) < least_ticks:
                break
            if proof and _kills(level, proof):
                level = structs.replace(level, machine=structs.replace(machine, proof=tuple(proof)))
                # The proof's own timing of the lays may be all that the greedy bot lacked.
                if runs == 1 or (plate and recipe.patience and any_bot_wins(["greedy"], level, simulator, effort)):
                    too_easy.append((level, simulator))
                elif not any_bot_wins(recipe.losers, level, simulator, effort):
                    return level
            while too_easy and effort.spent > recipe.patience:
                level, simulator = too_easy.pop()
                if not any_bot_wins(recipe.losers, level, simulator, effort):
                    return level
            pressure += 1 if proof else -RELIEF_AFTER_MUCH_WORK if effort.spent > MUCH_WORK else -1


def _proof(level: Level, simulator: Simulator, most_runs: int, effort: Effort) -> tuple[int, list[Command]]:
    """The runs that the solver took, and its win, which is empty if it needs more."""
    found = attempts(level, simulator, World(level).snapshot(), effort)
    with suppress(NoWin):
        for runs, proof in enumerate(islice(found, most_runs), 1):
            if proof:
                return runs, proof
    return most_runs, []


def _kills(level: Level, proof: list[Command]) -> bool:
    world = World(level)
    _, end = world.play_from(world.snapshot(), proof)
    assert end.won, "the search and the systems disagree"
    return len(end.units) < end.the(SpawnState).next_id - 1
