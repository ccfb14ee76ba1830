"""One schedule, in exact integers: whether it wins, and how to make it simpler and shorter."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, groupby, pairwise, product
from typing import NamedTuple

import numpy as np

from betafite.solver.plate.problem import KERNELS, Ints, PlateProblem
from components.level import Phase
from components.plate import Piece
from components.tables import STEP_MS, PieceKind
from plates.authoring import phase_of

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
            "dose": sum(len(_crystals(board)) * steps for board, steps in zip(self.boards, self.lengths, strict=True)),
            "lays": sum(len(board - before) for before, board in pairwise((problem.lying, *self.boards))),
        }


def wins(problem: PlateProblem, schedule: Schedule) -> bool:
    excess = problem.start + problem.signs * (np.array(schedule.lengths) @ _rates(schedule))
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
    rates = _rates(schedule) * problem.signs
    crystals = np.array([len(_crystals(board)) for board in schedule.boards])
    first, second = (crystals, np.ones_like(crystals)) if measure == "dose" else (np.ones_like(crystals), crystals)
    lengths = np.array(schedule.lengths)
    # A row for each phase: what a step of it adds to each cell's excess, to the budgets and to its own shortfall.
    loads = np.column_stack([rates, crystals, np.ones_like(crystals), -np.eye(len(lengths), dtype=np.int64)])
    room = -np.concatenate([problem.start, [-problem.dose, -problem.night], np.zeros_like(lengths)]) - lengths @ loads
    for start in range(0, len(lengths), PHASES_AT_ONCE):
        window = slice(start, start + PHASES_AT_ONCE)
        trades = _trades(len(lengths[window])) * problem.time_unit
        savings = trades @ (first * 1024 + second)[window]
        trades = trades[np.argsort(savings, kind="stable")[: (savings < 0).sum()]]
        effects = trades @ loads[window]
        while (fits := (effects <= room).all(axis=1)).any():
            best = fits.argmax()
            lengths[window] += trades[best]
            room -= effects[best]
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


def _until_won(problem: PlateProblem, schedule: Schedule) -> Schedule:
    needs, lengths = problem.start[problem.wanted], []
    for rate, steps in zip(_rates(schedule)[:, problem.wanted], schedule.lengths, strict=True):
        if (needs <= rate * steps).all():
            lengths.append(int((-(-needs // (np.maximum(rate, 1) * problem.time_unit))).max()) * problem.time_unit)
            break
        lengths.append(steps)
        needs = needs - rate * steps
    return Schedule(schedule.boards[: len(lengths)], tuple(lengths))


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
