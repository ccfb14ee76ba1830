"""Rounds of search: when to start afresh, with how many phases, and what to do with a win."""

from collections.abc import Iterator
from itertools import chain, cycle, islice, product
from math import ceil, isfinite

from betafite.solver.effort import Effort
from betafite.solver.plate.boards import Boards
from betafite.solver.plate.bounds import obstacle
from betafite.solver.plate.dice import Dice
from betafite.solver.plate.placing import Span, exchange, replace
from betafite.solver.plate.schedule import Schedule, polished, tidied, wins
from betafite.solver.plate.tables import Tables
from betafite.solver.plate.task import Task
from betafite.solver.plate.timing import recut, retime
from components.level import Phase, Plate
from components.position import Position
from components.tables import STEP_MS, PieceKind

LIMITS = {"seconds": "night", "dose": "dose", "lays": "lays"}
"""The budget that each measure uses up."""

SHORT_ROUNDS = ((-1, 12, 4), (1, 12, 6))
"""The phases to spare, the schedules and the sweeps of each."""
CROWD, ROUND = 32, 200
SPARE_PHASES = (3, 5, 2, 7)
WIDE_ROUND = 25
"""The sweeps of the first round that may lay crystals on `.` cells. Each later one has this many more."""
CLEAR_LAYS = 4
"""How many such crystals a wide round leaves phases for."""
SPANS = (Span.EARLIER, Span.LATER, Span.WHOLE, Span.WHOLE)
WORK_BETWEEN_SWEEPS, WORK_OF_A_WIN = 6, 8

Round = tuple[Boards, int]
"""Fresh schedules, and how many sweeps to give them."""


def schedules(
    plate: Plate, position: Position | None, effort: Effort, step_ms: int = STEP_MS, seed: int = 0, wide: bool = True
) -> Iterator[list[Phase]]:
    """Different winning lists of phases, from a position or an empty plate, until the effort is spent.

    Unless it is `wide`, the search keeps its crystals to the `#` cells.
    """
    if position and position.ended:
        return
    task, seen = Task(plate, position, step_ms), set()
    for schedule in _wins(task, effort, seed, wide):
        if schedule not in seen:
            seen.add(schedule)
            yield schedule.phases()


def improved_schedules(
    plate: Plate, measure: str, best: float, effort: Effort, step_ms: int = STEP_MS, wide: bool = True
) -> Iterator[list[Phase]]:
    """Winning lists of phases, each better than `best` and than the last in "seconds", "dose" or "lays"."""
    task, limit = Task(plate, None, step_ms), LIMITS[measure]
    scale, grain = (1, 1) if measure == "lays" else (1000 / STEP_MS, task.grain)

    def beat(used: float) -> None:
        setattr(task, limit, min(getattr(task, limit), (ceil(used / grain) - 1) * grain))

    if isfinite(best):
        beat(round(best * scale, 6))
    for found in _wins(task, effort, 0, wide):
        schedule = polished(task, found, limit)
        beat(schedule.measures(task)[limit])
        yield schedule.phases()
        if obstacle(task):
            return


def _wins(task: Task, effort: Effort, seed: int, wide: bool) -> Iterator[Schedule]:
    """The task's limits may be lowered between one win and the next, and the search goes on from where it is."""
    if obstacle(task) or task.start.max() <= 0:
        return
    for boards, sweeps in _rounds(task, seed, wide):
        tables = boards.tables
        for number in range(sweeps):
            if not all(effort.spend(work) for work in _sweep(boards, first=number == 0)):
                return
            for winner in boards.winners():
                if wins(task, schedule := boards.schedule(winner)):
                    yield tidied(task, schedule)
                    if not effort.spend(WORK_OF_A_WIN):
                        return
            boards.reweigh()
            recut(boards)
            for stock in (tables.crystals, *tables.friskets):
                if len(stock.slots) > 1:
                    exchange(boards, stock)


def _rounds(task: Task, seed: int, wide: bool) -> Iterator[Round]:
    """Few plates need a crystal on a `.`, so the wide rounds come late, and are short at first."""
    narrow = _narrow_rounds(task, Dice(seed))
    yield from islice(narrow, len(SHORT_ROUNDS))
    clear = task.clear_sites()
    if wide and clear.any():
        begun = any(piece.kind is PieceKind.CRYSTAL and clear[piece.cells[0]] for piece in task.lying)
        for wide_round in _wide_rounds(task, Tables(task, task.wanted | clear), Dice(seed)):
            if begun:
                yield wide_round
            if not obstacle(task, task.wanted):
                yield next(narrow)
            if not begun:
                yield wide_round
    yield from narrow


def _narrow_rounds(task: Task, dice: Dice) -> Iterator[Round]:
    """With crystals on `#` cells only. A small, short round wins a loose plate; a tight one needs phases to spare."""
    tables = Tables(task, task.wanted)
    enough = -(-min(task.lays, int((task.start > 0).sum())) // len(tables.crystals.slots))
    longer = ((spare, CROWD, ROUND + number * ROUND // 4) for number, spare in enumerate(cycle(SPARE_PHASES)))
    for spare, crowd, sweeps in chain(SHORT_ROUNDS, longer):
        yield _boards(task, tables, enough + spare, crowd, dice), sweeps


def _wide_rounds(task: Task, tables: Tables, dice: Dice) -> Iterator[Round]:
    """A `.` bears a crystal for a second at most, so those crystals need short phases of their own."""
    enough = -(-min(task.lays, int((task.start > 0).sum()) + CLEAR_LAYS) // len(tables.crystals.slots))
    for number, spare in enumerate(cycle(SPARE_PHASES), 1):
        yield _boards(task, tables, enough + spare, CROWD, dice), number * WIDE_ROUND


def _boards(task: Task, tables: Tables, phases: int, crowd: int, dice: Dice) -> Boards:
    return Boards(task, tables, max(1, min(phases, task.night // task.grain)), crowd, dice)


def _sweep(boards: Boards, first: bool) -> Iterator[int]:
    """Moves every crystal, then every frisket, then the clock. Yields the work of each move."""
    tables = boards.tables
    totals = boards.running_totals(boards.open * tables.signs)
    filling = product(range(1, boards.phases + 1), tables.crystals.slots)
    turns = ((slot, row, Span.PHASE) for row, slot in filling) if first else _turns(boards, tables.crystals.slots)
    for slot, row, span in turns:
        replace(boards, slot, row, span, totals)
        yield 1
    glow = boards.glow()
    totals = boards.running_totals(glow)
    for slot, row, span in _turns(boards, range(len(tables.crystals.slots), len(tables.slots))):
        replace(boards, slot, row, span, totals)
        yield 1
    rates = boards.settle(glow)
    for _ in range(boards.phases):
        retime(boards, rates)
        yield 1
    yield WORK_BETWEEN_SWEEPS


def _turns(boards: Boards, slots: range) -> Iterator[tuple[int, int, Span]]:
    """Each slot at every other phase."""
    dice, phases = boards.dice, boards.phases
    start = dice.one(phases)
    for phase, slot in product(range(start, start + phases, 2), slots):
        yield slot, (phase + slot) % phases + 1, SPANS[dice.one(len(SPANS))]
