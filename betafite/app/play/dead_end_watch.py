"""Tells whether the picture can still be finished: at once where that is quick, and otherwise from another process."""

from functools import cached_property
from typing import NamedTuple

from betafite.solver.plate.bounds import impossible
from betafite.solver.plate.dead_ends import Boards, Outlook, outlook, still_finishes, stored_ways, why_no_win
from betafite.text import _
from betafite.workers.jobs import Job
from components.level import Level
from components.plate import BudgetUsed, Piece
from components.position import Position
from ecs.history import HistoryNode

PAUSE_S = 0.25
"""The plate must stand this long before a process is started, so that a run of quick orders starts only one."""
WAYS_KEPT = 4

PlateKey = tuple[tuple[int, ...], frozenset[Piece], BudgetUsed]


class DeadEnd(NamedTuple):
    why: str
    proven: bool = True


class DeadEndWatch:
    """It follows one position at a time, and looks again only when the plate has changed."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._answers: dict[PlateKey | None, DeadEnd | None] = {None: None}
        self._key: PlateKey | None = None
        self._node: HistoryNode | None = None
        self._unsettled: Position | None = None
        self._waited_s = 0.0
        self._job: Job[Outlook] | None = None

    @cached_property
    def _ways(self) -> list[Boards]:
        """Ways to finish the picture, the newest first. While one still works there is nothing to search for."""
        return stored_ways(self._level)

    @property
    def dead_end(self) -> DeadEnd | None:
        return self._answers.get(self._key)

    def follow(self, position: Position | None, node: HistoryNode | None = None) -> None:
        """With None it stops, and drops any search. With the position's `node`, a warning lasts as play goes on."""
        earlier, earlier_node, self._node = self.dead_end, self._node, node
        plate, key = self._level.plate, None
        if plate and position and not position.ended:
            key = position.exposure, frozenset(position.pieces), position.ledger
        if key == self._key:
            return
        if self._job:
            self._job.cancel()
        self._key, self._job, self._unsettled, self._waited_s = key, None, None, 0
        if not (plate and position) or key in self._answers:
            return
        if self._level.machine and still_finishes(plate, position, self._ways):
            return
        # On open glass the proof by dawn takes two frames and is needed after most lays, so it is left to the worker.
        if why := impossible(plate, position, self._level.step_ms) if plate.open else why_no_win(self._level, position):
            self._answers[key] = DeadEnd(why)
        elif self._level.machine:
            if earlier and node and any(each is earlier_node for each in node.attempt()):
                self._answers[key] = earlier
            self._unsettled = None if self.dead_end and self.dead_end.proven else position

    def forget(self) -> None:
        self.follow(None)
        self._answers = {None: None}

    def advance(self, dt: float) -> bool:
        """Returns whether `dead_end` has changed."""
        self._waited_s += dt
        if self._unsettled and not self._job and self._waited_s >= PAUSE_S:
            self._job = Job(outlook, self._level, self._unsettled)
        if not (self._job and self._job.finished()):
            return False
        found, before, self._job, self._unsettled = self._job.result, self.dead_end, None, None
        if found:
            self._answers[self._key] = self._dead_end_of(found)
            self._ways[:] = list(filter(None, (found.way, *self._ways)))[:WAYS_KEPT]
        return self.dead_end != before

    def _dead_end_of(self, found: Outlook) -> DeadEnd | None:
        assert self._level.plate
        if found.proof or found.way:
            return DeadEnd(found.proof) if found.proof else None
        if not self._level.plate.open:
            return DeadEnd(_("No way to finish the picture by dawn was found, though there may be one."), proven=False)
        # A picture that needed shade from the start would be warned of in every tick.
        if still_finishes(self._level.plate, None, self._ways):
            return DeadEnd(_("No way to finish the picture by dawn was found, unless rust's shade helps."), False)
        return None
