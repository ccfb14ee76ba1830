"""The moves of a line of search, and the commands that they stand for."""

from itertools import pairwise

from msgspec import structs

from betafite.solver.fight.arena import TICK, Move, Payment
from betafite.solver.fight.stages import Stage
from components.commands import Command, Lay
from plates.authoring import rearrange

Trail = tuple["Trail", Move | Stage] | None
"""The moves so far, last first. It starts with a stage, and each later one stands for the end of a tick."""


def written_out(trail: Trail) -> list[Command]:
    """Each tick's lifts come first, and a lay takes the place of each payment."""
    ticks: list[tuple[Stage, list[Move]]] = []
    while trail:
        trail, move = trail
        if isinstance(move, Stage):
            ticks.append((move, []))
        else:
            ticks[-1][1].insert(0, move)
    commands: list[Command] = []
    for (before, _), (stage, moves) in pairwise(reversed(ticks)):
        changes = rearrange(before.pieces, stage.pieces)
        lays = (change for change in changes if isinstance(change, Lay))
        commands += [change for change in changes if not isinstance(change, Lay)]
        for move in moves:
            commands.append(structs.replace(next(lays), unit=move.unit) if isinstance(move, Payment) else move)
        commands.append(TICK)
    return commands
