"""The search for a hint in another process: a quick one, and a long one if its hint is poor or the player asks."""

from collections.abc import Sequence
from time import monotonic
from typing import TYPE_CHECKING

from betafite.workers.standby import Standby
from components.commands import Command
from ecs.game import Game
from ecs.history import HistoryNode
from plates.proofs import stored_solutions

if TYPE_CHECKING:
    from betafite.solver.hints import Hint

WARM_AFTER_S = 3.0
"""A level that is only looked at starts no process."""


class HintSearch:
    def __init__(self, standby: Standby, game: Game) -> None:
        self.running = False
        self.is_long = False
        """Whether the last search that was begun is the long one."""
        self._standby, self._game = standby, game
        self._warm_at = monotonic() + WARM_AFTER_S
        self._looked_at: HistoryNode | None = None

    def warm_up(self) -> None:
        """Starts the process once the game has left its stored wins, since a hint may then take a search."""
        game = self._game
        if self._standby.process or self._looked_at is game.node or monotonic() < self._warm_at:
            return
        self._looked_at, past = game.node, game.commands
        if not any(list(win[: len(past)]) == past for win in stored_solutions(game.level).values()):
            self._standby.start(_import_solver)

    def begin(self, known_plan: Sequence[Command], long: bool = False) -> None:
        from betafite.solver.hints import long_hint, quick_hint

        self.running, self.is_long = True, long
        self._standby.begin(long_hint if long else quick_hint, self._game.level, self._game.commands, known_plan)

    def answer(self) -> "tuple[Hint | None, str | None] | None":
        """A new hint, or else an error, if either has come. While it is still `running`, a better hint may follow."""
        if not (self.running and (answer := self._standby.answer())):
            return None
        from betafite.solver.hints import is_poor

        self.running, hint = False, answer[0]
        if hint and not self.is_long and is_poor(self._game.level, hint):
            self.begin(hint.line, long=True)
            return answer if hint.undo else None
        return answer

    def cancel(self) -> None:
        if self.running:
            self._standby.cancel()
            self.running, self._looked_at = False, None


def _import_solver() -> object:
    """The worker calls this, so this module must not import pyglet."""
    from betafite.solver import hints

    return hints
