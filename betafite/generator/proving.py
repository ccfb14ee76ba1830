"""Finding a drawn fight's proof, and checking that the bots lose it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, repeat

from msgspec import structs

from betafite.generator.bots import any_bot_wins
from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight import vigil
from betafite.solver.fight.beam import GREEDY, Beam, BeamSettings, commands_along
from betafite.solver.fight.plate_states import no_plate
from betafite.solver.fight.search import attempts
from betafite.solver.fight.simulator import Simulator
from components.commands import Command
from components.level import Level, new_level
from components.machine import SpawnState
from components.position import Position
from ecs.world import World

WORK_FOR_EACH_WIDTH = 550
SOLVER_RUNS, SOLVER_WORK = 6, 10_000


def beam_win(level: Level, widths: Sequence[int], effort: Effort) -> list[Command]:
    """A win by a run of the beam search at one of these widths, or no commands."""
    assert level.machine
    start, share = World(level).snapshot(), effort.share(WORK_FOR_EACH_WIDTH * (sum(widths) + 2))
    beam = Beam(Simulator(level.machine), start, share, lambda *_: True)
    starts = vigil.starts(level.plate, start, share, frozenset(), beam) if level.plate else repeat([no_plate()])
    with suppress(NoWin):
        for width, plates in zip(widths, starts, strict=False):
            if win := beam.run(plates, GREEDY if width == 1 else BeamSettings(width, width // 2)):
                return commands_along(win.path)
    return []


def solver_win(level: Level) -> tuple[list[Command], bool]:
    """A win by one of the first runs of `solve`'s search, or no commands, and whether the greedy run found it."""
    assert level.machine
    search = attempts(level, Simulator(level.machine), World(level).snapshot(), Effort(SOLVER_WORK))
    with suppress(NoWin):
        return next(((win, run == 0) for run, win in enumerate(islice(search, SOLVER_RUNS)) if win), ([], False))
    return [], False


def with_proof(level: Level, title: str, proof: list[Command]) -> Level:
    assert level.machine
    level = new_level(title, level.plate, structs.replace(level.machine, proof=tuple(proof)))
    assert _end_of_proof(level).won, "the search and the systems disagree"
    return level


def _end_of_proof(level: Level) -> Position:
    assert level.machine
    world = World(level)
    return world.play_from(world.snapshot(), level.machine.proof)[1]


def beats(level: Level, bots: Sequence[str], effort: Effort) -> bool:
    """Whether these bots all lose. A proof that destroys nothing is no better than they are."""
    assert level.machine
    end = _end_of_proof(level)
    kills = len(end.units) < end.the(SpawnState).next_id - 1
    return not bots or (kills and not any_bot_wins(bots, level, Simulator(level.machine), effort))
