"""Simple players, each of which says whether it wins a Darkroom plate."""

from collections.abc import Sequence
from random import Random

from components.commands import run_of
from components.data import Data
from components.grid import placements
from components.level import Level, Plate, new_level
from components.plate import BudgetUsed, Piece
from components.position import Position
from components.tables import CELLS, CLEAR, DARK, MINERALS, SHINING, STEP_MS
from ecs.world import World
from plates.authoring import position_with, rearrange
from systems.exposure import rates
from systems.plate_countdowns import steps_of_night, steps_to_overrun, waits

RANDOM_GAMES = 4
RANDOM_PHASES = 40


class Prospect(Data):
    """The cells that a board puts right before it spoils one or a budget runs out, and the steps that this takes."""

    darkened: int = 0
    steps: int = 0
    useful_rate: int = 0


def idle(level: Level) -> bool:
    assert level.plate
    world = World(level)
    world.apply(run_of(steps_of_night(BudgetUsed(), level.plate.budget)))
    return world.snapshot().won


def random_orders(level: Level) -> bool:
    return any(_random_game_wins(level, Random(seed)) for seed in range(RANDOM_GAMES))


def greedy(level: Level) -> bool:
    """Builds, a piece at a time, the board that rights most cells and spoils none; runs it; and does so again."""
    assert level.plate
    world = World(level)
    while not (position := world.snapshot()).ended:
        board, steps = _best_board(level.plate, position)
        if not steps:
            return False
        for command in (*rearrange(position.pieces, board), run_of(steps)):
            world.apply(command)
    return position.won


BOTS = {"idle": idle, "random": random_orders, "greedy": greedy}


def _random_game_wins(level: Level, rng: Random) -> bool:
    """Any lay or lift, then a run of up to a tenth of the night, over and over."""
    assert level.plate
    world = World(level)
    longest = max(1, level.plate.budget.ms // STEP_MS // 10)
    for _ in range(RANDOM_PHASES):
        world.apply(rng.choice(world.legal_commands()))
        if not world.snapshot().ended:
            world.apply(run_of(rng.randint(1, longest)))
        if world.snapshot().ended:
            break
    return world.snapshot().won


def _best_board(plate: Plate, position: Position) -> tuple[list[Piece], int]:
    board: list[Piece] = []
    best = Prospect()
    while True:
        tried = [(_prospect(plate, position, [*board, piece]), piece) for piece in _additions(plate, position, board)]
        better = [pair for pair in tried if pair[0].darkened > best.darkened]
        if not better:
            return board, best.steps
        best, piece = max(better, key=lambda pair: (pair[0].darkened, pair[0].useful_rate))
        board.append(piece)


def _additions(plate: Plate, position: Position, board: Sequence[Piece]) -> list[Piece]:
    """The pieces that the tray and the lays allow: one that shines on a `#`, and any other on an exposed `.`."""
    taken = {cell for piece in board for cell in piece.cells} | position.flaws
    lays = position.ledger.lays + sum(piece not in position.pieces for piece in board)
    wanted = plate.wanted
    dark = {cell for cell in range(CELLS) if wanted[cell]}
    endangered = (
        rates(_minerals(board)).keys() | {cell for cell in range(CELLS) if position.exposure[cell] > CLEAR}
    ) - dark
    pieces = (
        Piece(kind, cells)
        for kind, count in plate.tray.items()
        if count > sum(piece.kind is kind for piece in board)
        for cells in sorted(placements(kind))
        if taken.isdisjoint(cells) and not (dark if kind in SHINING else endangered).isdisjoint(cells)
    )
    return [piece for piece in pieces if lays < plate.lays or piece in position.pieces]


def _prospect(plate: Plate, position: Position, board: Sequence[Piece]) -> Prospect:
    wanted, exposure = plate.wanted, position.exposure
    right = [units >= DARK if dark else units <= CLEAR for units, dark in zip(exposure, wanted, strict=True)]
    coming = waits(plate, position_with(new_level(plate=plate), board, exposure))
    overrun = steps_to_overrun(position.ledger, plate.budget, sum(piece.kind in SHINING for piece in board))
    limit = min([overrun, *(wait - 1 for cell, wait in coming.items() if right[cell])])
    done = [wait for cell, wait in coming.items() if not right[cell] and wait <= limit]
    useful = sum(rate if wanted[cell] else -rate for cell, rate in rates(_minerals(board)).items() if not right[cell])
    return Prospect(len(done), max(done, default=0), useful)


def _minerals(board: Sequence[Piece]) -> frozenset[Piece]:
    return frozenset(piece for piece in board if piece.kind in MINERALS)
