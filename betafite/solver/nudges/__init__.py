"""Nudges: the idea or the threat behind a plan's next move, in words that do not give the move away."""

from collections.abc import Sequence

from betafite.solver.nudges import fight, plate
from betafite.solver.nudges.trace import trace
from components.commands import Command, Lay, Lift, Run
from components.level import Level
from components.position import Position
from ecs.world import World


def nudge(world: World, level: Level, position: Position, plan: Sequence[Command]) -> str:
    """`plan` wins from `position`."""
    moves = trace(world, position, plan)
    if level.plate and isinstance(plan[0], Lay | Lift | Run):
        return " ".join(plate.sentences(level.plate, level.step_ms, moves))
    assert level.machine
    return " ".join(fight.sentences(world, level.machine, moves))
