"""Whether a game can still be won, and if not, how few of its commands must be undone.

If a win is left after so many undos, then one is left after more. So each win found and each proof narrows one range.
"""

from bisect import bisect_left
from collections.abc import Callable

from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight.simulator import Simulator
from betafite.solver.known_wins import KnownWins
from betafite.solver.plate.dead_ends import BRIEF_PROOF, why_no_win
from betafite.solver.plate.exact import no_schedule_fits
from betafite.solver.repair import repairs
from betafite.solver.solve import search, winning_part
from betafite.text import _
from components.commands import Command
from components.position import Position
from ecs.game import Game
from ecs.world import World

BRIEF_SEARCH, BRIEF_REPAIR = 150, 400
"""The work of a brief try. Together they take up to a tenth of a second."""
LONG_REPAIR = 1_500
"""With more work than this, a repair does no better than a fresh search."""
SHARE_FOR_PROOF, SHARE_FOR_REPAIR = 1 / 4, 1 / 3
SHARE_FOR_EACH_UNDO, MOST_FOR_UNDOS = 0.04, 0.5
"""A move is the better hint, so little of the effort is kept for shortening a way back that is short already."""

Try = Callable[[Position, Effort], list[Command] | None]
"""Gives a win, or None if it found none. Raises `NoWin` if it has shown that there is none."""


class Prospects:
    """Its searches share one simulator, since positions a few commands apart lead to many of the same."""

    def __init__(self, game: Game, known: KnownWins) -> None:
        self._game, self._level, self._known = game, game.level, known
        self._nodes = list(game.node.attempt())
        self._simulator = Simulator(game.level.machine) if game.level.machine else None
        self.undo = len(self._nodes) + 1
        """The fewest undos that are known to leave a win. It is more than there are until one is known."""
        self.plan: list[Command] | None = None
        """The win that they leave."""
        self.ruled_out = -1
        """The most undos that are shown to leave none."""
        self.proof: str | None = None
        """Why there is none with no undo, if that was shown of this very position."""

    @property
    def in_doubt(self) -> int:
        """How many positions are neither known to be winnable nor ruled out."""
        return self.undo - self.ruled_out - 1

    def narrow(self, effort: Effort) -> None:
        """Searches until nothing is in doubt or the effort is spent."""
        if self._joins(0):
            return
        bisect_left(range(self.undo), True, lo=1, key=self._joins)
        here = effort.portion(1 - min(MOST_FOR_UNDOS, SHARE_FOR_EACH_UNDO * (self.undo - 1)))
        if not self._try(0, self._briefly, here) and self.ruled_out < 0:
            self._try(0, self._at_length, here)
        if self.ruled_out == 0:
            bisect_left(range(self.undo), True, lo=1, key=self._passes_bounds)
        self._step_forward(effort)
        # The last position in doubt is the nearest to a known win, and a proof there rules out all the others.
        while self.in_doubt and self._try(self.undo - 1, self._at_length, effort):
            self._step_forward(effort)

    def _step_forward(self, effort: Effort) -> None:
        """Bisects with brief tries. One that fails costs the most, so it cuts nearer to the known win than halfway."""
        too_few = max(0, self.ruled_out)
        while (between := self.undo - too_few - 1) > 0:
            undo = self.undo - 1 - between // 3
            if not (self._joins(undo) or self._try(undo, self._briefly, effort)):
                too_few = undo

    def _joins(self, undo: int) -> bool:
        """Whether a known win leads on after so many undos."""
        if plan := self._known.plan_from(self._position(undo)):
            self.undo, self.plan = undo, plan
        return bool(plan)

    def _passes_bounds(self, undo: int) -> bool:
        """Whether the quickest proofs leave it in doubt."""
        if why_no_win(self._level, self._position(undo)):
            self.ruled_out = undo
        return self.ruled_out < undo

    def _try(self, undo: int, way: Try, effort: Effort) -> bool:
        """Whether a win is found after so many undos."""
        try:
            plan = way(self._position(undo), effort)
        except NoWin as proof:
            self.ruled_out, self.proof = undo, self.proof if undo else str(proof)
            return False
        if plan:
            self.undo, self.plan = undo, plan
            if undo:
                self._known.add([*self._game.commands[:-undo], *plan])
        return bool(plan)

    def _position(self, undo: int) -> Position:
        return self._game.position_at(self._nodes[undo]) if undo < len(self._nodes) else self._game.start

    def _briefly(self, position: Position, effort: Effort) -> list[Command] | None:
        if position.ended:
            raise NoWin(_("The game is lost."))
        if reason := why_no_win(self._level, position):
            raise NoWin(reason)
        if effort.exhausted:
            return None
        found = search(self._level, position, effort.share(BRIEF_SEARCH), simulator=self._simulator)
        return found or self._repair(position, effort.share(BRIEF_REPAIR))

    def _at_length(self, position: Position, effort: Effort) -> list[Command] | None:
        """The proofs come first, since a search that can't win uses all of its effort."""
        level = self._level
        if effort.exhausted:
            return None
        if level.machine and (reason := why_no_win(level, position, BRIEF_PROOF)):
            raise NoWin(reason)
        if level.plate and no_schedule_fits(level.plate, position, effort.portion(SHARE_FOR_PROOF), level.step_ms):
            raise NoWin(_("Every line of play loses."))
        repaired = self._repair(position, effort.portion(SHARE_FOR_REPAIR).share(LONG_REPAIR))
        return repaired or search(level, position, effort, simulator=self._simulator)

    def _repair(self, position: Position, effort: Effort) -> list[Command] | None:
        guide = self._known.first_positions
        plans = repairs(self._level, self._simulator, position, guide, effort) if guide else ()
        return next(filter(None, (winning_part(World(self._level), position, plan) for plan in plans)), None)
