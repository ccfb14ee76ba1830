"""Orders in which to make a plate's marks, each chosen with no look at the rust, and a wide search of the fight."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from betafite.generator.bots import by_tick
from betafite.solver.effort import Effort
from betafite.solver.fight.beam import Beam, commands_along
from betafite.solver.fight.fixed_lays import fixed_lays
from betafite.solver.fight.mark_planner import Mark, marks_of
from betafite.solver.fight.search import _widening
from betafite.solver.fight.simulator import Simulator
from betafite.solver.plate import schedules
from components.level import Level, Plate
from components.plate import Piece
from components.tables import TICK_MS
from ecs.world import World
from plates.proofs import play_to_win

PLANS = ("the plate solver's", "row order", "reverse", "shuffled", "shuffled again")
FIGHT_WORK, SHUFFLES = 4_000, 20


def fixed_plans(plate: Plate) -> dict[str, list[Sequence[Piece]]]:
    """Each plan's board for each tick."""
    schedule = next(schedules(plate, None, Effort(), TICK_MS))
    rows = sorted(marks_of(schedule), key=lambda mark: mark.pieces[0].cells)
    dice = Random(0)
    shuffles = [_side_by_side(plate, dice.sample(rows, len(rows))) for _ in range(SHUFFLES)]
    # A plan that is too long for the night would lose with no rust at all, and so show nothing.
    shuffles.sort(key=lambda boards: len(boards) > len(by_tick(schedule)))
    plans = by_tick(schedule), _side_by_side(plate, rows), _side_by_side(plate, rows[::-1]), *shuffles[:2]
    return dict(zip(PLANS, plans, strict=True))


def wins_with(level: Level, boards: Sequence[Sequence[Piece]], work: int = FIGHT_WORK) -> bool:
    """The search may leave a board lying for longer, to outlast a shade or to save up for the next lay."""
    assert level.plate and level.machine
    start, effort = World(level).snapshot(), Effort(work)
    beam, plate = Beam(Simulator(level.machine), start, effort, lambda *_: True), fixed_lays(level.plate, start, boards)
    for settings in _widening(beam, level.plate):
        if win := beam.run([plate], settings):
            assert play_to_win(level, commands_along(win.path)).position.won
        if win or effort.exhausted or beam.tried_all:
            break
    return bool(win)


def _side_by_side(plate: Plate, marks: Sequence[Mark]) -> list[Sequence[Piece]]:
    """Each mark in turn, at the first ticks in which the tray and the plate have room for it."""
    boards: list[list[Piece]] = [[] for _ in range(sum(mark.ticks for mark in marks))]
    for mark in marks:
        spans = (boards[first : first + mark.ticks] for first in range(len(boards)))
        for board in next(span for span in spans if all(_fits(plate, [*each, *mark.pieces]) for each in span)):
            board += mark.pieces
    return [board for board in boards if board]


def _fits(plate: Plate, board: Sequence[Piece]) -> bool:
    cells = [cell for piece in board for cell in piece.cells]
    return len(set(cells)) == len(cells) and Counter(piece.kind for piece in board) <= Counter(plate.tray)
