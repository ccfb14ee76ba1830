"""A Darkroom game's phases, played and planned, and where they lead. They are tried on a copy of the game."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from betafite.app.play.command_sender import CommandSender
from components.commands import Command, Restart
from components.level import Phase
from components.position import Position
from ecs.world import World
from plates.authoring import commands_of, phases_of, position_with, rearrange


class PhaseResult(NamedTuple):
    start: Position
    """With the phase's pieces laid, just before its run."""
    end: Position
    commands: list[Command]
    """Empty for a phase that is never reached: the game is over by then, or the lays have run out."""


class PhasePlan:
    """It holds for one position of the game, and never changes."""

    def __init__(self, sender: CommandSender, world: World, phases: Sequence[Phase], played: int) -> None:
        """The first `played` of the phases stand for those that the game has had, and may differ from them."""
        self._sender, self._world = sender, world
        self.phases, self.played = tuple(phases), played
        self.planned = self.phases[played:]
        self._history = tuple(phases_of(sender.game.commands))
        self.rewrites = self.phases[:played] != self._history
        """Whether the played phases were changed, so that the game must be played again from its start."""

    @cached_property
    def results(self) -> list[PhaseResult]:
        game = self._sender.game
        if self.rewrites:
            return self._tried(game.start, self.phases)
        return self._tried(game.start, self._history) + self._tried(game.position, self.planned)

    @cached_property
    def ending(self) -> Position:
        return self.route(len(self.phases))[1]

    @property
    def reached(self) -> int:
        """How many of the phases can be played."""
        return next((index for index, result in enumerate(self.results) if not result.commands), len(self.phases))

    def route(self, count: int) -> tuple[list[Command], Position]:
        """The commands that bring the game to the end of the first `count` phases, and the position there."""
        game, count = self._sender.game, min(count, self.reached)
        if not self.rewrites and count > self.played:
            results = self.results[self.played : count]
            return [command for result in results for command in result.commands], results[-1].end
        if not self.rewrites and self.planned:
            return [], game.position
        commands = [command for result in self.results[:count] for command in result.commands]
        end, board = self.results[count - 1].end if count else game.start, game.position.pieces
        if not self.planned and set(board) != set(self._history[-1].pieces if self._history else ()):
            # What was laid or lifted since the last run is part of no phase, and is kept.
            since_last_run, end = self._world.play_from(end, rearrange(end.pieces, board))
            commands += since_last_run
        return [Restart(), *commands], end

    def _tried(self, at: Position, phases: Sequence[Phase]) -> list[PhaseResult]:
        results: list[PhaseResult] = []
        stuck = False
        for phase in phases:
            *changes, run = commands = commands_of([phase], at.pieces)
            laid, start = self._world.play_from(at, changes)
            if stuck := stuck or at.ended or laid != changes:
                results.append(PhaseResult(position_with(self._sender.level, phase.pieces, at.exposure), at, []))
            else:
                at = self._world.play_from(start, [run])[1]
                results.append(PhaseResult(start, at, commands))
        return results
