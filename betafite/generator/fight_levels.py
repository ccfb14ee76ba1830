"""Escapement and Vigil levels: a machine is drawn, and its blight is pressed harder or eased until the level is right.

Every bound here is on work, never on time, so the same dice give the same level.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from random import Random

from msgspec import structs

from betafite.generator.bots import BOTS, LAZY, plate_work
from betafite.generator.machines import Build, draw_machine, under_pressure
from betafite.generator.vigil_pictures import Commission, draw_emblem
from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight import attempts
from components.commands import Command, Tick
from components.data import Data
from components.level import FORMAT, Level
from components.machine import SpawnState
from components.tables import PieceKind
from ecs.world import World

PRESSURES_FOR_A_MACHINE = 4
# Lays take winding, so a Vigil starts its blight this much lighter.
VIGIL_RELIEF = 2
# Past this much work the blight is eased at once, so that nobody is kept waiting.
HURRY = 7_000
HURRIED_RELIEF = 3


class Grade(Data):
    build: Build
    picture: Commission
    lazy: tuple[str, ...]
    """The bots that must lose."""
    sweeps: int
    """How many of the solver's sweeps the proof may take."""
    patience: int = 0
    """The work to spend on seeking a level that the first sweep, which is greedy, loses."""


PIP, BAR, ELBOW = PieceKind.PIP, PieceKind.BAR, PieceKind.ELBOW
GRADES = {
    1: Grade(Build((2, 2), (1, 2), (6, 8), pressure=4), Commission(1, (), 3), LAZY[:1], sweeps=1),
    2: Grade(Build((2, 2), (2, 2), (8, 10), pressure=5), Commission(1, (PIP,), 2), LAZY[:2], sweeps=1),
    3: Grade(Build((2, 3), (2, 3), (12, 14), pressure=6), Commission(2, (PIP,), 2), LAZY, sweeps=1),
    4: Grade(Build((3, 3), (3, 3), (12, 14), pressure=7), Commission(2, (PIP, BAR), 1), LAZY, sweeps=2),
    5: Grade(Build((3, 4), (4, 5), (12, 14), pressure=11), Commission(2, (PIP, ELBOW), 1), LAZY, 2, patience=HURRY),
}


def generate_fight(rng: Random, difficulty: int, with_plate: bool) -> Level:
    """A proven level, with no title."""
    grade, effort = GRADES[difficulty], Effort()
    least_ticks = grade.build.ticks[0]
    too_easy: list[Level] = []
    while True:
        machine, ticks, seed = draw_machine(rng, grade.build), rng.randint(*grade.build.ticks), rng.getrandbits(32)
        # The fight's search can often trim a tick from a schedule.
        plate = draw_emblem(rng, grade.picture, ticks + 1, least_ticks + 1) if with_plate else None
        machine = structs.replace(machine, hour=None if plate else ticks)
        pressure = grade.build.pressure - VIGIL_RELIEF * with_plate - HURRIED_RELIEF * (effort.spent > HURRY)
        tried: set[int] = set()
        while pressure not in tried and len(tried) < PRESSURES_FOR_A_MACHINE:
            tried.add(pressure)
            level = Level(format=FORMAT, title="", plate=plate, machine=under_pressure(machine, seed, ticks, pressure))
            # The last lazy bot searches, so it is left until a level has passed all else.
            if _falls(level, grade.lazy[: len(LAZY) - 1], effort):
                pressure += 2
                continue
            sweeps, proof = _proof(level, grade, effort)
            if 0 < proof.count(Tick()) < least_ticks:
                break
            if _kills(level, proof):
                level = _with_proof(level, proof)
                # The proof's own timing of the lays may be all that the greedy bot lacked.
                if sweeps == 1 or (plate and grade.patience and _falls(level, ["greedy"], effort)):
                    too_easy.append(level)
                elif not _falls(level, grade.lazy, effort):
                    return level
            while too_easy and effort.spent > grade.patience:
                if not _falls(level := too_easy.pop(), grade.lazy, effort):
                    return level
            pressure += 1 if proof else -HURRIED_RELIEF if effort.spent > HURRY else -1


def _proof(level: Level, grade: Grade, effort: Effort) -> tuple[int, list[Command]]:
    """The sweeps that the solver took, and its win, which is empty if the grade allows too few."""
    with suppress(NoWin):
        for sweeps, proof in enumerate(islice(attempts(level, World(level).snapshot(), effort), grade.sweeps), 1):
            if proof:
                return sweeps, proof
    return grade.sweeps, []


def _with_proof(level: Level, proof: list[Command]) -> Level:
    assert level.machine
    return structs.replace(level, machine=structs.replace(level.machine, proof=tuple(proof)))


def _falls(level: Level, bots: Iterable[str], effort: Effort) -> bool:
    boards = plate_work(level, effort)
    return any(BOTS[bot](level, boards, effort) for bot in bots)


def _kills(level: Level, proof: list[Command]) -> bool:
    world = World(level)
    _, end = world.play_from(world.snapshot(), proof)
    return len(end.units) < end.the(SpawnState).next_id - 1
