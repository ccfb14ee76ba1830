"""Nudges: the idea or the threat behind a plan's next move, in words that do not give the move away."""

from collections.abc import Sequence

from betafite.solver.nudges import fight, open_glass, plate
from betafite.solver.nudges.trace import trace
from components.commands import Command, Lay, Lift, Run
from components.level import Level
from components.position import Position
from ecs.world import World


def nudge(world: World, level: Level, position: Position, plan: Sequence[Command]) -> str:
    """`plan` wins from `position`."""
    moves = trace(world, position, plan)
    if level.plate and isinstance(plan[0], Lay | Lift | Run):
        on_glass = level.plate.open and isinstance(plan[0], Lay)
        said, is_all = open_glass.about_lay(level.plate, moves) if on_glass else ([], False)
        return " ".join(said if is_all else [*said, *plate.sentences(level.plate, level.step_ms, moves)])
    return " ".join(fight.sentences(world, level, moves))
