"""Wins that are already known, and how to join one from a position that is on it or near it."""

from collections.abc import Iterable, Iterator, Sequence

from betafite.solver.solve import winning_part
from components.commands import Command, Run, Tick
from components.level import Level
from components.position import Position
from components.refusals import Refused
from ecs.world import World
from plates.authoring import rearrange
from plates.proofs import NotProven, play_to_win

Win = tuple[list[Position], list[Command]]
"""The commands of a win, and the position that each is given in."""


class KnownWins:
    """Wins from a level's start: its stored solutions, and any that earlier hints found."""

    def __init__(self, level: Level, wins: Iterable[Sequence[Command]]) -> None:
        self._level, self._world = level, World(level)
        self._start = self._world.snapshot()
        self._wins: list[Win] = []
        for commands in reversed(list(wins)):
            self.add(commands)

    def add(self, commands: Sequence[Command]) -> None:
        """Keeps commands that win from the start, ahead of the wins that it has, and ignores any others."""
        try:
            played = play_to_win(self._level, commands).commands
        except NotProven:
            return
        positions = [self._start]
        self._world.restore(self._start)
        for command in played:
            self._world.apply(command)
            positions.append(self._world.snapshot())
        if isinstance(played[-1], Run):
            played[-1] = _run_between(positions[-2], positions[-1])
        self._wins.insert(0, (positions, played))

    @property
    def first_positions(self) -> list[Position]:
        """Each position of the first win, if there is one."""
        return self._wins[0][0] if self._wins else []

    def plan_from(self, position: Position) -> list[Command] | None:
        """The rest of a win that passes through this position, or else of one that still wins from it."""
        for positions, commands in self._wins:
            if position in positions:
                return commands[positions.index(position) :]
        joins = self._joins_by_tick if self._level.machine else self._joins_by_time
        plans = (winning_part(self._world, position, plan) for win in self._wins for plan in joins(position, win))
        return next(filter(None, plans), None)

    def _joins_by_time(self, position: Position, win: Win) -> Iterator[list[Command]]:
        """Sets the board of the run that the win is in at this time, and plays what is left of it, or all of it."""
        positions, commands = win
        for index, command in enumerate(commands):
            after = positions[index + 1]
            if isinstance(command, Run) and after.ledger.ms > position.ledger.ms:
                for run in (_run_between(position, after), command):
                    yield [*rearrange(position.pieces, after.pieces), run, *commands[index + 1 :]]
                return

    def _joins_by_tick(self, position: Position, win: Win) -> Iterator[list[Command]]:
        """Gives those orders of this tick that are still allowed, as when some were given in another order."""
        plan, in_this_tick = [], True
        self._world.restore(position)
        for before, command in zip(*win, strict=False):
            if before.tick < position.tick:
                continue
            if isinstance(command, Tick):
                in_this_tick = False
            try:
                if in_this_tick:
                    self._world.apply(command)
            except Refused:
                continue
            plan.append(command)
        yield plan


def _run_between(before: Position, after: Position) -> Run:
    return Run((after.ledger.ms - before.ledger.ms) / 1000)
