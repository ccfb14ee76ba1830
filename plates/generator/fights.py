"""Escapement and Vigil levels: a machine is drawn, and its blight is pressed harder or eased until the level is right.

Every bound here is on work, never on time, so the same dice give the same level.
"""

from enum import Enum
from random import Random

from msgspec import structs

from components.commands import Command, Tick
from components.data import Data
from components.level import FORMAT, Level
from components.tables import PieceKind
from ecs.world import World
from plates.bots import LADDER
from plates.bots.machine import BOTS, Boards, boards_of, plate_work
from plates.generator.emblems import Commission, draw_emblem
from plates.generator.machines import Build, draw_machine, under_pressure
from plates.search.effort import Effort, NoWin
from plates.search.fight import solve_fight

PRESSURES_FOR_A_MACHINE = 4
# Past this much work the first level that the greedy bot wins will do, so that nobody is kept waiting.
PATIENCE = 8_000


class Grade(Data):
    build: Build
    picture: Commission
    beats: int
    """How many bots of the ladder must lose."""
    proof_work: int


GRADES = {
    1: Grade(Build((2, 2), (1, 2), (6, 8), pressure=3), Commission(1, (), spare_ticks=3), 1, 300),
    2: Grade(Build((2, 2), (2, 2), (8, 10), pressure=5), Commission(1, (PieceKind.PIP,), spare_ticks=2), 2, 600),
    3: Grade(Build((2, 3), (2, 3), (12, 13), pressure=7), Commission(2, (PieceKind.PIP,), spare_ticks=2), 4, 1_500),
    4: Grade(Build((3, 3), (3, 4), (12, 16), pressure=10), Commission(2, (PieceKind.PIP, PieceKind.BAR), 1), 5, 3_000),
    5: Grade(
        Build((3, 4), (5, 5), (13, 16), pressure=12), Commission(2, (PieceKind.PIP, PieceKind.ELBOW), 1), 5, 5_000
    ),
}
# Lays take winding, so a Vigil starts its blight this much lighter.
VIGIL_RELIEF = 1


class Miss(Enum):
    """Why a level will not do, as the change of pressure that it asks for."""

    EASY = 1
    HARD = -1


def generate_fight(rng: Random, difficulty: int, with_plate: bool) -> Level:
    """A proven level, with no title."""
    grade, effort = GRADES[difficulty], Effort()
    second_best = None
    while True:
        machine, ticks, seed = draw_machine(rng, grade.build), rng.randint(*grade.build.ticks), rng.getrandbits(32)
        plate, schedule = draw_emblem(rng, grade.picture, ticks) if with_plate else (None, [])
        machine = structs.replace(machine, hour=None if plate else ticks)
        pressure, tried = grade.build.pressure - VIGIL_RELIEF * with_plate, set()
        while pressure not in tried and len(tried) < PRESSURES_FOR_A_MACHINE:
            tried.add(pressure)
            level = Level(format=FORMAT, title="", plate=plate, machine=under_pressure(machine, seed, ticks, pressure))
            result = _trial(level, boards_of(schedule), grade, effort)
            if isinstance(result, Level):
                if effort.spent > PATIENCE or not _falls(
                    result, plate_work(result, effort), ("greedy",), grade, effort
                ):
                    return result
                second_best, result = result, Miss.EASY
            if second_best and effort.spent > PATIENCE:
                return second_best
            pressure += result.value


def _trial(level: Level, boards: Boards, grade: Grade, effort: Effort) -> Level | Miss:
    """The level with its proof, if the solver wins it and the lazy bots that should lose do. Cheap checks come first."""
    assert level.machine
    if _falls(level, boards, LADDER[:3], grade, effort):
        return Miss.EASY
    try:
        proof = solve_fight(level, None, effort.share(grade.proof_work))
    except NoWin:
        proof = None
    if proof is None:
        return Miss.HARD
    proven = structs.replace(level, machine=structs.replace(level.machine, proof=tuple(proof)))
    dull = not _kills(level, proof) or proof.count(Tick()) < grade.build.ticks[0]
    return Miss.EASY if dull or _falls(proven, plate_work(proven, effort), LADDER[:4], grade, effort) else proven


def _falls(level: Level, boards: Boards, bots: tuple[str, ...], grade: Grade, effort: Effort) -> bool:
    return any(BOTS[bot](level, boards, effort) for bot in bots if bot in LADDER[: grade.beats])


def _kills(level: Level, proof: list[Command]) -> bool:
    world = World(level)
    for command in proof:
        world.apply(command)
    end = world.snapshot()
    return len(end.units) < end.roll.next_id - 1
