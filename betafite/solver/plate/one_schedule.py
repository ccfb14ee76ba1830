"""One schedule, in exact integers: whether it wins, and how to make it simpler and shorter."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, groupby, pairwise, product
from typing import NamedTuple

import numpy as np

from betafite.solver.plate.problem import Ints, PlateProblem
from components.level import Phase
from components.plate import Piece
from components.tables import CELLS, MINERALS, SHINING, STEP_MS
from plates.authoring import phase_of
from systems.exposure import rates

Board = frozenset[Piece]
PHASES_AT_ONCE = 12
"""`shortened` tries every three phases together, so it takes longer schedules this many phases at a time."""


class Schedule(NamedTuple):
    """The pieces on the plate in each phase, and for how many steps."""

    boards: tuple[Board, ...]
    lengths: tuple[int, ...]

    def phases(self) -> list[Phase]:
        return [phase_of(board, steps * STEP_MS / 1000) for board, steps in zip(self.boards, self.lengths, strict=True)]

    def measures(self, problem: PlateProblem) -> dict[str, int]:
        """What it uses of each budget, under the name of the problem's limit."""
        return {
            "night": sum(self.lengths),
            "dose": sum(_shining(board) * steps for board, steps in zip(self.boards, self.lengths, strict=True)),
            "lays": sum(len(board - before) for before, board in pairwise((problem.lying, *self.boards))),
        }


def wins(problem: PlateProblem, schedule: Schedule) -> bool:
    if problem.bleaches:
        excess = _excesses(problem, schedule)[-1]
    else:
        excess = problem.start + problem.signs * np.dot(schedule.lengths, _rates(schedule))
    return excess.max() <= 0 and all(use <= getattr(problem, key) for key, use in schedule.measures(problem).items())


def simplified(problem: PlateProblem, schedule: Schedule) -> Schedule:
    """A winning schedule with no needless lay, which ends at the moment of winning."""
    while True:
        schedule = _merged(_until_won(problem, _merged(schedule)))
        simpler = next((each for each in _with_a_lay_fewer(problem, schedule) if wins(problem, each)), None)
        if simpler is None:
            return schedule
        schedule = simpler


def shortened(problem: PlateProblem, schedule: Schedule, measure: str) -> Schedule:
    """The same boards, held for lengths that use less of one budget, and then less of the other."""
    excesses = _excesses(problem, schedule)
    # A phase is nothing to a cell that is blank at its end or later. That is so only for small changes.
    counts = ~np.logical_or.accumulate((excesses == problem.blank)[::-1], axis=0)[::-1]
    changes = _rates(schedule) * problem.signs * counts
    shining = np.array([_shining(board) for board in schedule.boards])
    first, second = (shining, np.ones_like(shining)) if measure == "dose" else (np.ones_like(shining), shining)
    lengths = np.array(schedule.lengths)
    # A row for each phase: what a step of it adds to each cell's excess, to the budgets and to its own shortfall.
    loads = np.column_stack([changes, shining, np.ones_like(shining), -np.eye(len(lengths), dtype=np.int64)])
    room = np.concatenate([-excesses[-1], [problem.dose - lengths @ shining, problem.night - lengths.sum()], lengths])
    for start in range(0, len(lengths), PHASES_AT_ONCE):
        window = slice(start, start + PHASES_AT_ONCE)
        trades = _trades(len(lengths[window])) * problem.time_unit
        savings = trades @ (first * 1024 + second)[window]
        trades = trades[np.argsort(savings, kind="stable")[: (savings < 0).sum()]]
        effects = trades @ loads[window]
        untried = np.ones(len(trades), np.bool_)
        while (fits := untried & (effects <= room).all(axis=1)).any():
            best, traded = fits.argmax(), lengths.copy()
            traded[window] += trades[best]
            if problem.bleaches and not wins(problem, Schedule(schedule.boards, tuple(traded.tolist()))):
                untried[best] = False
            else:
                lengths, room = traded, room - effects[best]
    return simplified(problem, Schedule(schedule.boards, tuple(lengths.tolist())))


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


def _minerals(board: Board) -> Board:
    return frozenset(piece for piece in board if piece.kind in MINERALS)


def _shining(board: Board) -> int:
    return sum(piece.kind in SHINING for piece in board)


@lru_cache(maxsize=1024)
def _rate(board: Board) -> Ints:
    rate, light = np.zeros(CELLS, np.int64), rates(_minerals(board))
    rate[list(light)] = list(light.values())
    rate[[cell for piece in board if piece.kind not in MINERALS for cell in piece.cells]] = 0
    return rate


def _rates(schedule: Schedule) -> Ints:
    return np.array([_rate(board) for board in schedule.boards])


def _excesses(problem: PlateProblem, schedule: Schedule) -> Ints:
    """Each cell's excess at the end of each phase."""
    levels = problem.start * problem.signs + (_rates(schedule) * np.array(schedule.lengths)[:, None]).cumsum(axis=0)
    if problem.bleaches:
        levels += np.maximum.accumulate(problem.blank * problem.signs - levels).clip(min=0)
    excesses: Ints = levels * problem.signs
    return excesses


def _merged(schedule: Schedule) -> Schedule:
    """Drops the phases in which no mineral lies, and joins neighbours that have the same board."""
    held = [(board, steps) for board, steps in zip(*schedule, strict=True) if steps and _minerals(board)]
    joined = [(board, sum(steps for _, steps in run)) for board, run in groupby(held, key=lambda phase: phase[0])]
    return Schedule(*zip(*joined, strict=True))


def _until_won(problem: PlateProblem, schedule: Schedule) -> Schedule:
    """A phase can end the game as soon as the last wrong cell comes right, unless another has gone wrong by then."""
    before, light = np.concatenate([problem.start[None], _excesses(problem, schedule)[:-1]]), _rates(schedule)
    gains = -light * problem.signs * problem.time_unit
    waits = (-(-before // np.maximum(gains, 1))).max(axis=1) * problem.time_unit
    won = (waits <= schedule.lengths) & (problem.after(before, light * waits[:, None]).max(axis=1) <= 0)
    last = int(won.argmax())
    return Schedule(schedule.boards[: last + 1], (*schedule.lengths[:last], int(waits[last])))


def _with_a_lay_fewer(problem: PlateProblem, schedule: Schedule) -> Iterator[Schedule]:
    """For each lay: the schedule without that piece, and with the piece left lying since it was last there."""
    boards = (problem.lying, *schedule.boards, Board())
    for start in range(1, len(boards) - 1):
        for piece in sorted(boards[start] - boards[start - 1], key=lambda piece: piece.cells):
            end = next(index for index in range(start, len(boards)) if piece not in boards[index])
            without = (*boards[:start], *(board - {piece} for board in boards[start:end]), *boards[end:])
            yield Schedule(without[1:-1], schedule.lengths)
            last = next((index for index in reversed(range(start)) if piece in boards[index]), None)
            if last is not None and all(_has_room(problem, board, piece) for board in boards[last + 1 : start]):
                left = (*boards[: last + 1], *(board | {piece} for board in boards[last + 1 : start]), *boards[start:])
                yield Schedule(left[1:-1], schedule.lengths)


def _has_room(problem: PlateProblem, board: Board, piece: Piece) -> bool:
    in_tray = problem.tray[piece.kind] > sum(other.kind is piece.kind for other in board)
    return in_tray and all(set(piece.cells).isdisjoint(other.cells) for other in board)
