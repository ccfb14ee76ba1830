"""Rounds of search: when to start afresh, with how many phases, and what to do with a win."""

from collections.abc import Generator, Iterable, Iterator
from itertools import chain, count, cycle, islice, product, repeat
from math import ceil, isfinite

from betafite.solver.effort import Effort
from betafite.solver.plate.bounds import proof_of_no_win
from betafite.solver.plate.cost_tables import CostTables
from betafite.solver.plate.moves import Span, change_length, move_piece, split_phase, swap_pieces
from betafite.solver.plate.one_schedule import Schedule, shortened, simplified, wins
from betafite.solver.plate.problem import Bools, PlateProblem
from betafite.solver.plate.random_pool import RandomPool
from betafite.solver.plate.schedule_batch import Population
from components.level import Phase, Plate
from components.position import Position
from components.tables import SHINING, STEP_MS

LIMITS = {"seconds": "night", "dose": "dose", "lays": "lays"}
"""The budget that each measure uses up."""

SHORT_ROUNDS = ((-1, 12, 4), (1, 12, 6))
"""The phases to spare, the population and the sweeps of the first rounds, which are enough for a loose plate."""
SPARE_PHASES, POPULATION = (3, 5, 2, 7), 32
MENDING_PHASES, MENDING_POPULATION = (2, 3), 64
"""The same two, for rounds that start from a schedule that nearly wins."""
CLEAR_LAYS = 4
"""A `.` bears a crystal for a second at most. A wide round has phases of their own for this many such crystals."""
ONE_PHASE = Span(False, False)
SPANS = (Span(True, False), Span(False, True), Span(True, True), Span(True, True))
WORK_BETWEEN_SWEEPS, WORK_OF_A_WIN = 6, 8

Round = tuple[Population, int]
"""A fresh population, and how many sweeps to give it."""


def schedules(
    plate: Plate, position: Position | None, effort: Effort, step_ms: int = STEP_MS, seed: int = 0, wide: bool = True
) -> Iterator[list[Phase]]:
    """Different winning lists of phases, from a position or an empty plate, until the effort is spent.

    Unless it is `wide`, the search keeps its shining pieces to the `#` cells. It counts on no shade from rust.
    """
    if position and position.ended:
        return
    problem, seen = PlateProblem(plate, position, step_ms), set()
    for schedule in _wins(problem, effort, _rounds(problem, seed, wide)):
        if schedule not in seen:
            seen.add(schedule)
            yield schedule.phases()


def schedules_near(plate: Plate, position: Position, guide: Schedule, effort: Effort) -> Iterator[list[Phase]]:
    """As `schedules` in Darkroom, but each round starts from a schedule that nearly wins."""
    problem = PlateProblem(plate, position, STEP_MS)
    return (schedule.phases() for schedule in _wins(problem, effort, _rounds_from(problem, guide)))


def improved_schedules(
    plate: Plate, measure: str, best: float, effort: Effort, step_ms: int = STEP_MS, wide: bool = True
) -> Generator[list[Phase], None, bool]:
    """Winning lists of phases, each better than `best` and than the last in "seconds", "dose" or "lays".

    Returns whether it has shown that no win is better than the last of these.
    """
    problem, limit = PlateProblem(plate, None, step_ms), LIMITS[measure]
    scale, time_unit = (1, 1) if measure == "lays" else (1000 / STEP_MS, problem.time_unit)

    def beat(used: float) -> None:
        setattr(problem, limit, min(getattr(problem, limit), (ceil(used / time_unit) - 1) * time_unit))

    if isfinite(best):
        beat(round(best * scale, 6))
    for found in _wins(problem, effort, _rounds(problem, 0, wide)):
        schedule = shortened(problem, found, limit)
        beat(schedule.measures(problem)[limit])
        yield schedule.phases()
        if proof_of_no_win(problem):
            break
    return proof_of_no_win(problem) is not None


def _wins(problem: PlateProblem, effort: Effort, rounds: Iterable[Round]) -> Iterator[Schedule]:
    """The problem's limits may be lowered between one win and the next, and the search goes on from where it is."""
    if proof_of_no_win(problem) or problem.start.max() <= 0:
        return
    for population, sweeps in rounds:
        for number in range(sweeps):
            if not all(effort.spend(work) for work in _sweep(population, first=number == 0)):
                return
            for winner in population.winners():
                if wins(problem, schedule := population.schedule(winner)):
                    yield simplified(problem, schedule)
                    if not effort.spend(WORK_OF_A_WIN):
                        return
            population.update_weights()
            split_phase(population)
            for placements in population.tables.kinds:
                if len(placements.slots) > 1:
                    swap_pieces(population, placements)


def _rounds(problem: PlateProblem, seed: int, wide: bool) -> Iterator[Round]:
    """Narrow rounds keep shining pieces to `#` cells. Few plates need more, so wide ones start late, and short."""
    narrow = _restarts(problem, problem.wanted, 0, seed, chain(SHORT_ROUNDS, _ever_longer(200, 50)))
    yield from islice(narrow, len(SHORT_ROUNDS))
    clear = problem.clear_sites()
    if wide and clear.any():
        begun = any(piece.kind in SHINING and clear[list(piece.cells)].any() for piece in problem.lying)
        for wide_round in _restarts(problem, problem.wanted | clear, CLEAR_LAYS, seed, _ever_longer(25, 25)):
            if begun:
                yield wide_round
            if not proof_of_no_win(problem, problem.wanted):
                yield from islice(narrow, 1)
            if not begun:
                yield wide_round
    yield from narrow


def _rounds_from(problem: PlateProblem, guide: Schedule) -> Iterator[Round]:
    """The spare phases come first, and take no time as yet."""
    sites = problem.wanted.copy()
    sites[[cell for board in guide.boards for piece in board if piece.kind in SHINING for cell in piece.cells]] = True
    tables, rng = CostTables(problem, sites), RandomPool(0)
    for spare, sweeps in zip(cycle(MENDING_PHASES), count(40, 10)) if tables.mineral_slots else ():
        population = Population(problem, tables, len(guide.boards) + spare, MENDING_POPULATION, rng)
        population.start_from(Schedule(guide.boards[:1] * spare + guide.boards, (0,) * spare + guide.lengths))
        yield population, sweeps


def _ever_longer(first_sweeps: int, growth: int) -> Iterator[tuple[int, int, int]]:
    return zip(cycle(SPARE_PHASES), repeat(POPULATION), count(first_sweeps, growth))


def _restarts(
    problem: PlateProblem, sites: Bools, extra_lays: int, seed: int, sizes: Iterable[tuple[int, int, int]]
) -> Iterator[Round]:
    tables, rng = CostTables(problem, sites), RandomPool(seed)
    if not tables.mineral_slots:
        return
    enough = ceil(min(problem.lays, (problem.start > 0).sum() + extra_lays) / len(tables.mineral_slots))
    for spare, size, sweeps in sizes:
        phases = max(1, min(enough + spare, problem.night // problem.time_unit))
        yield Population(problem, tables, phases, size, rng), sweeps


def _sweep(population: Population, first: bool) -> Iterator[int]:
    """Moves every mineral, then every frisket, then the phases' lengths. Yields the work of each move."""
    tables, minerals = population.tables, population.tables.mineral_slots
    totals = population.running_totals(population.open)
    filling = product(range(1, population.phases + 1), minerals)
    moves = ((slot, row, ONE_PHASE) for row, slot in filling) if first else _move_order(population, minerals)
    for slot, row, span in moves:
        move_piece(population, slot, row, span, totals)
        yield 1
    light = population.light()
    totals = population.running_totals(-light)
    for slot, row, span in _move_order(population, tables.frisket_slots):
        move_piece(population, slot, row, span, totals)
        yield 1
    rates = population.recompute(light)
    for _ in range(population.phases):
        change_length(population, rates)
        yield 1
    yield WORK_BETWEEN_SWEEPS


def _move_order(population: Population, slots: range) -> Iterator[tuple[int, int, Span]]:
    """Each slot at every other phase."""
    rng, phases = population.rng, population.phases
    start = rng.one(phases)
    for phase, slot in product(range(start, start + phases, 2), slots):
        yield slot, (phase + slot) % phases + 1, SPANS[rng.one(len(SPANS))]
