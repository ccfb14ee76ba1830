"""Searches that start from a known win, and so mend a slip far sooner than one that starts afresh."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from betafite.solver.effort import Effort
from betafite.solver.fight.search import attempts_near
from betafite.solver.fight.simulator import Simulator
from betafite.solver.plate.one_schedule import Schedule
from betafite.solver.plate.search import schedules_near
from components.commands import Command
from components.level import Level
from components.position import Position
from components.tables import STEP_MS
from plates.authoring import commands_of


def repairs(
    level: Level, simulator: Simulator | None, position: Position, guide: Sequence[Position], effort: Effort
) -> Iterator[list[Command]]:
    """Wins from a position, not yet played through the systems. `guide` has each position of the known win."""
    if simulator:
        yield from filter(None, attempts_near(level, simulator, position, guide, effort))
    elif level.plate:
        for phases in schedules_near(level.plate, position, _schedule_after(guide, position.ledger.ms), effort):
            yield commands_of(phases, position.pieces)


def _schedule_after(positions: Sequence[Position], ms: int) -> Schedule:
    """What a Darkroom win does from this time on. If it is over by then, that is its last board, for no time."""
    left = [
        (frozenset(after.pieces), steps)
        for before, after in pairwise(positions)
        if (steps := (after.ledger.ms - max(ms, before.ledger.ms)) // STEP_MS) > 0
    ]
    return Schedule(*zip(*(left or [(frozenset(positions[-1].pieces), 0)]), strict=True))
