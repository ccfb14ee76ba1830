"""One schedule, in exact integers: whether it wins, and how to make it plainer and shorter."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, groupby, pairwise, product
from typing import NamedTuple

import numpy as np

from betafite.solver.plate.task import KERNELS, Ints, Task
from components.level import Phase
from components.plate import Piece
from components.tables import STEP_MS, PieceKind
from plates.authoring import phase_of

Board = frozenset[Piece]
MOST_POLISHED = 12
"""Polishing tries every three phases together, so it takes longer schedules this many phases at a time."""


class Schedule(NamedTuple):
    boards: tuple[Board, ...]
    lengths: tuple[int, ...]

    def phases(self) -> list[Phase]:
        return [phase_of(board, steps * STEP_MS / 1000) for board, steps in zip(self.boards, self.lengths, strict=True)]

    def measures(self, task: Task) -> dict[str, int]:
        """What it uses of each budget, under the name of the task's limit."""
        return {
            "night": sum(self.lengths),
            "dose": sum(len(_crystals(board)) * steps for board, steps in zip(self.boards, self.lengths, strict=True)),
            "lays": sum(len(board - before) for before, board in pairwise((task.lying, *self.boards))),
        }


def wins(task: Task, schedule: Schedule) -> bool:
    excess = task.start + task.signs * (np.array(schedule.lengths) @ _rates(schedule))
    return excess.max() <= 0 and all(used <= getattr(task, name) for name, used in schedule.measures(task).items())


def tidied(task: Task, schedule: Schedule) -> Schedule:
    """A winning schedule with no needless lay, which ends at the moment of winning."""
    while True:
        schedule = _merged(_until_won(task, _merged(schedule)))
        plainer = next((each for each in _with_a_lay_fewer(task, schedule) if wins(task, each)), None)
        if plainer is None:
            return schedule
        schedule = plainer


def polished(task: Task, schedule: Schedule, measure: str) -> Schedule:
    """The same boards, held for lengths that use less of one budget, and then less of the other."""
    rates = _rates(schedule) * task.signs
    crystals = np.array([len(_crystals(board)) for board in schedule.boards])
    first, second = (crystals, np.ones_like(crystals)) if measure == "dose" else (np.ones_like(crystals), crystals)
    lengths = np.array(schedule.lengths)
    # A row for each phase: what a step of it adds to each cell's excess, to the budgets and to its own shortfall.
    loads = np.column_stack([rates, crystals, np.ones_like(crystals), -np.eye(len(lengths), dtype=np.int64)])
    room = -np.concatenate([task.start, [-task.dose, -task.night], np.zeros_like(lengths)]) - lengths @ loads
    for start in range(0, len(lengths), MOST_POLISHED):
        window = slice(start, start + MOST_POLISHED)
        trades = _trades(len(lengths[window])) * task.grain
        savings = trades @ (first * 1024 + second)[window]
        trades = trades[np.argsort(savings, kind="stable")[: (savings < 0).sum()]]
        effects = trades @ loads[window]
        while (fits := (effects <= room).all(axis=1)).any():
            best = fits.argmax()
            lengths[window] += trades[best]
            room -= effects[best]
    return tidied(task, Schedule(schedule.boards, tuple(lengths.tolist())))


@cache
def _trades(phases: int) -> Ints:
    """Small changes to the lengths of up to three phases."""
    found = []
    for size, amounts in ((1, (-16, -1)), (2, (-5, -4, -3, -2, -1, 1, 2, 3, 4, 5)), (3, (-2, -1, 1, 2))):
        changes = np.array(list(product(amounts, repeat=size)))
        for chosen in combinations(range(phases), size):
            found.append(np.zeros((len(changes), phases), np.int64))
            found[-1][:, chosen] = changes
    return np.vstack(found)


def _crystals(board: Board) -> list[int]:
    return [piece.cells[0] for piece in board if piece.kind is PieceKind.CRYSTAL]


@lru_cache(maxsize=1024)
def _rate(board: Board) -> Ints:
    rate: Ints = KERNELS[_crystals(board)].sum(axis=0)
    rate[[cell for piece in board if piece.kind is not PieceKind.CRYSTAL for cell in piece.cells]] = 0
    return rate


def _rates(schedule: Schedule) -> Ints:
    return np.array([_rate(board) for board in schedule.boards])


def _merged(schedule: Schedule) -> Schedule:
    """Drops the phases in which nothing is exposed, and joins neighbours that have the same board."""
    held = [(board, steps) for board, steps in zip(*schedule, strict=True) if steps and _crystals(board)]
    joined = [(board, sum(steps for _, steps in run)) for board, run in groupby(held, key=lambda phase: phase[0])]
    return Schedule(*zip(*joined, strict=True))


def _until_won(task: Task, schedule: Schedule) -> Schedule:
    needs, lengths = task.start[task.wanted], []
    for rate, steps in zip(_rates(schedule)[:, task.wanted], schedule.lengths, strict=True):
        if (needs <= rate * steps).all():
            lengths.append(int((-(-needs // (np.maximum(rate, 1) * task.grain))).max()) * task.grain)
            break
        lengths.append(steps)
        needs = needs - rate * steps
    return Schedule(schedule.boards[: len(lengths)], tuple(lengths))


def _with_a_lay_fewer(task: Task, schedule: Schedule) -> Iterator[Schedule]:
    """For each lay: the schedule without that piece, and with the piece left lying since it was last there."""
    boards = (task.lying, *schedule.boards, Board())
    for start in range(1, len(boards) - 1):
        for piece in sorted(boards[start] - boards[start - 1], key=lambda piece: piece.cells):
            end = next(index for index in range(start, len(boards)) if piece not in boards[index])
            without = (*boards[:start], *(board - {piece} for board in boards[start:end]), *boards[end:])
            yield Schedule(without[1:-1], schedule.lengths)
            last = next((index for index in reversed(range(start)) if piece in boards[index]), None)
            if last is not None and all(_has_room(task, board, piece) for board in boards[last + 1 : start]):
                left = (*boards[: last + 1], *(board | {piece} for board in boards[last + 1 : start]), *boards[start:])
                yield Schedule(left[1:-1], schedule.lengths)


def _has_room(task: Task, board: Board, piece: Piece) -> bool:
    in_tray = task.tray[piece.kind] > sum(other.kind is piece.kind for other in board)
    return in_tray and all(set(piece.cells).isdisjoint(other.cells) for other in board)
