"""Whether a position of a game can still be won, and if not, which is the last one before it that can."""

from bisect import bisect_left
from typing import NamedTuple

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

LOOSE_PLATE_WORK = 150
"""A loose plate is won with this much, which is sooner than a proof would give up."""
SHARE_FOR_PROOF, SHARE_FOR_REPAIR = 1 / 3, 1 / 5
MOST_REPAIR_WORK = 1_500


class Prospect(NamedTuple):
    """A win, or why there is none. It has neither if the effort ran out."""

    plan: list[Command] | None = None
    proof: str | None = None


class WayBack(NamedTuple):
    undo: int
    plan: list[Command] | None
    """The win that is left after so many undos. None if no position of the game is known to have one."""
    ruled_out: int = 0
    """The most undos after which it is shown that there is still no win, or 0."""


class Prospects:
    """Its searches share one simulator, since positions a few commands apart lead to many of the same."""

    def __init__(self, game: Game, known: KnownWins) -> None:
        self._game, self._level, self._known = game, game.level, known
        self._nodes = list(game.node.attempt())
        self._simulator = Simulator(game.level.machine) if game.level.machine else None

    def after(self, undo: int, effort: Effort) -> Prospect:
        """Of the position that so many undos lead to."""
        position = self._position(undo)
        try:
            return Prospect(self._known.plan_from(position) or self._search(position, effort))
        except NoWin as proof:
            return Prospect(proof=str(proof))

    def known_way_back(self) -> WayBack:
        """As `way_back`, with no search."""
        plans: dict[int, list[Command] | None] = {}

        def is_known(undo: int) -> bool:
            plans[undo] = self._known.plan_from(self._position(undo))
            return bool(plans[undo])

        undo = bisect_left(range(len(self._nodes) + 1), True, lo=1, key=is_known)
        return WayBack(undo, plans.get(undo))

    def way_back(self, best: WayBack, effort: Effort) -> WayBack:
        """The fewest undos found to leave a win. If some are enough then so are more, so it bisects."""
        too_few = 0
        while between := best.undo - too_few - 1:
            undo = (too_few + best.undo) // 2
            found = self.after(undo, effort.portion(1 / between.bit_length()))
            if found.plan:
                best = best._replace(undo=undo, plan=found.plan)
                self._known.add([*self._game.commands[:-undo], *found.plan])
            else:
                too_few, best = undo, best._replace(ruled_out=undo) if found.proof else best
        return best

    def _position(self, undo: int) -> Position:
        return self._game.position_at(self._nodes[undo]) if undo < len(self._nodes) else self._game.start

    def _search(self, position: Position, effort: Effort) -> list[Command] | None:
        """The brief tries come first, since a search that can't win uses all of its effort. Raises `NoWin`."""
        level = self._level
        if level.machine and (reason := why_no_win(level, position, BRIEF_PROOF)):
            raise NoWin(reason)
        if not level.machine and (plan := search(level, position, effort.share(LOOSE_PLATE_WORK))):
            return plan
        if position.ended:
            raise NoWin(_("The game is lost."))
        if level.plate and no_schedule_fits(level.plate, position, effort.portion(SHARE_FOR_PROOF), level.step_ms):
            raise NoWin(_("Every line of play loses."))
        repaired = self._repair(position, effort.portion(SHARE_FOR_REPAIR).share(MOST_REPAIR_WORK))
        return repaired or search(level, position, effort, simulator=self._simulator)

    def _repair(self, position: Position, effort: Effort) -> list[Command] | None:
        guide = self._known.first_positions
        plans = repairs(self._level, self._simulator, position, guide, effort) if guide else ()
        return next(filter(None, (winning_part(World(self._level), position, plan) for plan in plans)), None)
