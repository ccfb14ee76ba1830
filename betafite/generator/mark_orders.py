"""The orders in which a plate's marks can be made, and the beams that each throws."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random

from betafite.solver.fight.boards import Boards
from betafite.solver.fight.mark_planner import Mark, marks_of
from betafite.solver.fight.plate_states import ticks_of
from components.level import Phase, Plate
from components.plate import Piece
from components.position import Position

SHUFFLES, CHANCE_ORDERS = 40, 5


class MarkOrders:
    """For the marks of one schedule on open glass. An order fits if it prints the picture as soon as the schedule."""

    def __init__(self, plate: Plate, start: Position, schedule: Sequence[Phase]) -> None:
        self.marks, self.ticks = tuple(marks_of(schedule)), sum(map(ticks_of, schedule))
        self._boards = Boards(plate, start)
        self._parts = {mark: self._boards.board(mark.pieces) for mark in self.marks}
        self.beams = cache(self._beams)
        rows = tuple(sorted(self.marks, key=lambda mark: mark.pieces[0].cells))
        self.obvious = self.marks, rows, rows[::-1]
        """Those of a player who does not look at the rust."""

    def usual_beams(self, rng: Random) -> Counter[tuple[int, int]]:
        """For each tick and sector, how many beams the obvious orders and a few chance ones throw."""
        orders = (*self.obvious, *(self.shuffled(rng) for _ in range(CHANCE_ORDERS)))
        by_tick = (each for order in orders for each in enumerate(self._side_by_side(order)))
        return Counter((tick, sector) for tick, board in by_tick for sector in self._boards.beams(board) or ())

    def shuffled(self, rng: Random) -> tuple[Mark, ...]:
        """An order that fits, if one is soon found, or else the schedule's own."""
        orders = (tuple(rng.sample(self.marks, len(self.marks))) for _ in range(SHUFFLES))
        return next(filter(self.beams, orders), self.marks)

    def boards(self, order: Sequence[Mark]) -> list[Sequence[Piece]]:
        return [self._boards.pieces_on(board) for board in self._side_by_side(order)]

    def _beams(self, order: tuple[Mark, ...]) -> list[Sequence[int]]:
        """The sectors that are burnt in each tick, or no ticks if the order does not fit."""
        boards, by_tick = self._boards, self._side_by_side(order)
        progress = boards.start
        for board in by_tick[: self.ticks]:
            if (after := boards.tick(progress, board, 0)) is None:
                return []
            progress = after
        return [] if boards.wrong(progress.exposure) else [boards.beams(board) or () for board in by_tick]

    def _side_by_side(self, order: Sequence[Mark]) -> list[int]:
        """Each mark in turn, at the first ticks in which the tray and the plate have room for it."""
        by_tick = [0] * sum(mark.ticks for mark in order)
        for mark in order:
            part, first, tick = self._parts[mark], 0, 0
            while tick < first + mark.ticks:
                if by_tick[tick] & part or not self._boards.light(by_tick[tick] | part):
                    first = tick + 1
                tick += 1
            by_tick[first:tick] = [board | part for board in by_tick[first:tick]]
        return [board for board in by_tick if board]
