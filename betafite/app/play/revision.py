"""Changing an early phase. It is tried on a copy, and then given as a restart and ordinary commands."""

from msgspec import structs

from betafite.app.play.player import Player
from components.commands import LONGEST_RUN_S, Command, Restart, Run
from components.level import Phase
from ecs.world import World
from plates.authoring import commands_of, phase_of, phases_of, rearrange


class Revision:
    def __init__(self, play: Player, index: int) -> None:
        self._play = play
        self._world = World(play.level)
        self.phases = phases_of(play.game.commands)
        self._last_board = list(play.position.pieces)
        self.choose(index)

    def choose(self, index: int) -> None:
        """Sets `position` to the phase's board just before it is run, and `ending` to where all the phases lead."""
        self.index = index
        start = self._play.game.start
        _, self.position = self._world.play_from(start, commands_of(self.phases[: index + 1])[:-1])
        since_last_run = rearrange(self.phases[-1].pieces, self._last_board)
        self._commands, self.ending = self._world.play_from(start, commands_of(self.phases) + since_last_run)

    @property
    def phase(self) -> Phase:
        return self.phases[self.index]

    def give(self, *commands: Command) -> bool:
        """Changes the phase's board. A piece that is moved here costs no second lay."""
        board = self.position.with_lays_used(0)
        if why := self._play.refusal(*commands, position=board):
            self._play.complain(why)
            return False
        changed = phase_of(self._play.forecast(*commands, position=board).before.pieces, self.phase.seconds)
        trial = [*self.phases[: self.index], changed]
        if why := self._play.refusal(*commands_of(trial)[:-1], position=self._play.game.start):
            self._play.complain(why)
            return False
        self._replace(changed)
        self._play.sounds.play("click")
        return True

    def lengthen(self, seconds: float) -> None:
        longer = min(LONGEST_RUN_S, max(0.1, round(self.phase.seconds + seconds, 1)))
        self._replace(structs.replace(self.phase, seconds=longer))

    def play_again(self) -> bool:
        """Returns False while it waits for the answer to a question."""
        question = self._play.with_stakes("These phases lose the game. Apply again to play them anyway.")
        if self.ending.ended and not self.ending.won and not self._play.confirmed(question):
            return False
        self._play.give(Restart(), *self._commands)
        runs = sum(isinstance(command, Run) for command in self._commands)
        if runs < len(self.phases) and not self.ending.ended:
            self._play.complain(f"The lays ran out in phase {runs + 1}, so play stops there")
        return True

    def _replace(self, phase: Phase) -> None:
        if self.index == len(self.phases) - 1 and set(self._last_board) == set(self.phase.pieces):
            self._last_board = phase.pieces
        self.phases[self.index] = phase
        self._play.drop_question()
        self.choose(self.index)
