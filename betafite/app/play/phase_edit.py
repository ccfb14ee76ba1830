"""Changing an early Darkroom phase. It is tried on a copy, and then given as a restart and ordinary commands."""

from msgspec import structs

from betafite.app.play.player import Player
from betafite.text import _
from components.commands import LONGEST_RUN_S, Command, Restart, Run
from components.level import Phase
from ecs.world import World
from plates.authoring import commands_of, phase_of, phases_of, rearrange


class PhaseEdit:
    def __init__(self, player: Player, index: int) -> None:
        self._player, self._world, self._start = player, World(player.level), player.game.start
        self.phases = phases_of(player.game.commands)
        self._last_board = list(player.position.pieces)
        self.choose(index)

    @property
    def phase(self) -> Phase:
        return self.phases[self.index]

    def choose(self, index: int) -> None:
        """Sets `position` to the phase's board just before it is run, and `ending` to where all the phases lead."""
        self.index = index
        self.position = self._world.play_from(self._start, commands_of(self.phases[: index + 1])[:-1])[1]
        since_last_run = rearrange(self.phases[-1].pieces, self._last_board)
        self._commands, self.ending = self._world.play_from(self._start, commands_of(self.phases) + since_last_run)

    def give(self, *commands: Command) -> bool:
        """Changes the phase's board. A piece that is moved here costs no second lay."""
        player, board = self._player, self.position.with_lays_used(0)
        if not player.check(*commands, position=board):
            return False
        changed = phase_of(player.forecast(*commands, position=board).before.pieces, self.phase.seconds)
        if not player.check(*commands_of([*self.phases[: self.index], changed])[:-1], position=self._start):
            return False
        self._replace(changed)
        player.sounds.play("click")
        return True

    def lengthen(self, seconds: float) -> None:
        longer = min(LONGEST_RUN_S, max(0.1, round(self.phase.seconds + seconds, 1)))
        self._replace(structs.replace(self.phase, seconds=longer))

    def apply(self) -> bool:
        """Plays the changed phases. Returns False while it waits for the answer to a question."""
        question = _("These phases lose the game. Apply again to play them anyway.")
        if self.ending.ended and not self.ending.won and not self._player.confirm(question, loses=True):
            return False
        self._player.give(Restart(), *self._commands)
        runs = sum(isinstance(command, Run) for command in self._commands)
        if runs < len(self.phases) and not self.ending.ended:
            self._player.complain(_("The lays ran out in phase {number}, so play stops there", number=runs + 1))
        return True

    def _replace(self, phase: Phase) -> None:
        if self.index == len(self.phases) - 1 and set(self._last_board) == set(self.phase.pieces):
            self._last_board = phase.pieces
        self.phases[self.index] = phase
        self._player.close_popup()
        self.choose(self.index)
