"""What the nudges about the plate read from a traced plan."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from betafite.solver.nudges.trace import TracedMove
from betafite.text import listed
from components.commands import Lay
from components.events import Shaded
from components.grid import names_of
from components.level import Plate
from components.plate import Piece
from components.position import Position
from components.tables import CELLS, CLEAR, DARK
from systems.exposure import light_of
from systems.open_glass import WEDGE_CELLS

Moves = Sequence[TracedMove]


def while_it_lies(piece: Piece, moves: Moves) -> list[TracedMove]:
    """The moves that follow its lay, which is the first, until it is lifted."""
    return list(takewhile(lambda move: piece in move.before.pieces, moves[1:]))


def moved(piece: Piece, moves: Moves) -> bool:
    """Whether a piece of its kind is laid straight after its lift."""
    return any(isinstance(move.command, Lay) and move.command.piece == piece.kind for move in moves[1:2])


def shaded(move: TracedMove) -> frozenset[int]:
    return frozenset().union(*(WEDGE_CELLS[each.sector] for each in move.all(Shaded)))


def light_given(mineral: Piece, moves: Moves) -> Counter[int]:
    """The exposure that it gives each cell in these moves. Salt's is below 0."""
    given: Counter[int] = Counter()
    for move in moves:
        if move.ms and mineral in move.before.pieces:
            covered = move.before.masked | shaded(move)
            given.update({cell: rate * move.ms for cell, rate in light_of(mineral).items() if cell not in covered})
    return given


def if_left(mineral: Piece, moves: Moves) -> dict[int, int]:
    """The exposure of the open cells that it reaches, after the next run or tick, if it were not lifted."""
    run = next(move for move in moves if move.ms or move is moves[-1])
    covered, after = run.before.masked | shaded(run), run.after.exposure
    return {cell: after[cell] + rate * run.ms for cell, rate in light_of(mineral).items() if cell not in covered}


def unfinished(plate: Plate, position: Position, among: Iterable[int] = range(CELLS)) -> list[int]:
    wanted = plate.wanted
    return [cell for cell in among if wanted[cell] and position.exposure[cell] < DARK]


def spoiled(plate: Plate, position: Position, among: Iterable[int] = range(CELLS)) -> list[int]:
    wanted = plate.wanted
    return [cell for cell in among if not wanted[cell] and position.exposure[cell] > CLEAR]


def named(cells: Iterable[int]) -> str:
    return listed(names_of(sorted(cells)))
