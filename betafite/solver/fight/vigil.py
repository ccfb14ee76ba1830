"""What a Vigil's beam search asks of the plate solver: schedules to start from, and proof that none can win."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, groupby, islice, pairwise
from math import ceil

from msgspec import structs

from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight.beam import GREEDY, Beam, BeamSettings
from betafite.solver.fight.boards import Boards
from betafite.solver.fight.mark_planner import Mark, MarkPlanner, marks_of
from betafite.solver.fight.plate_planner import PlatePlanner
from betafite.solver.fight.plate_states import PlateState, any_lays, ticks_of
from betafite.solver.fight.shaded_marks import shaded_marks
from betafite.solver.plate import impossible, schedules
from betafite.text import _
from components.commands import Lay, Lift
from components.level import Phase, Plate
from components.position import Position
from components.tables import FULL_WINDING, SHAPES, SHINING, TICK_MS, TICK_S
from plates.authoring import lay_count, phase_of

SCHEDULE_SHARE = 16
"""Before each run, new schedules are sought with one part in this many of the work that was done so far."""
NEW_SCHEDULES = CHEAPEST_SCHEDULES = 4
PROOF_WORK = 10_000
MOST_BEAMS_IN_A_PROOF = 3
WORK_BEFORE_SHADE = 600
"""On open glass, the work after which a picture with no schedule is suspected of needing shade as a mask."""


def starts(
    plate: Plate, position: Position, effort: Effort, without: frozenset[str], beam: Beam
) -> Iterator[list[PlateState]]:
    """For each run of `beam`, the cheapest schedules found so far and the newest. Raises `NoWin`."""
    plate = plate.without(without)
    if Lay.verb in without:
        position = position.with_lays_used(plate.lays)
    if reason := impossible(plate, position, TICK_MS):
        raise NoWin(reason)
    may_lift = Lift.verb not in without
    by_marks = plate.open and may_lift
    first_try = effort.share(WORK_BEFORE_SHADE) if by_marks else effort
    found = list(islice(schedules(plate, position, first_try, TICK_MS), 1))
    began, proof_tried, shaded = effort.spent, False, list[list[Mark]]()
    for seed in count(1):
        cheapest = sorted(found[:-NEW_SCHEDULES], key=_lays_and_ticks)[:CHEAPEST_SCHEDULES]
        found, boards = cheapest + found[-NEW_SCHEDULES:], Boards(plate, position)
        # Only the planner of whole phases is sure to keep within budgets that friskets or salt make tight.
        whole = [each for each in found if not by_marks or any(phase.friskets or phase.salts for phase in each)]
        states = [PlatePlanner(boards, schedule, effort, may_lift).start for schedule in whole]
        if by_marks:
            plans = list(map(marks_of, found))
            tries = range(seed * NEW_SCHEDULES, (seed + 1) * NEW_SCHEDULES) if not found else [seed] * (seed > 3)
            covers = filter(None, (shaded_marks(plate, position, effort, each) for each in tries))
            # The best cover so far is kept, since it may be won only by a wider run.
            shaded = [*sorted(shaded, key=_shade_needed)[:1], *covers]
            plans += shaded
            states += [MarkPlanner(boards, marks, position.flaws, effort).start for marks in plans]
        if states:
            yield states
        if effort.exhausted or not (found or by_marks):
            return
        if (beam.tried_all or not states) and not proof_tried:
            proof_tried = True
            prove_loss(beam, plate, position, effort)
        share = effort.share((effort.spent - began) // (SCHEDULE_SHARE if found else 1 + bool(states)) + 1)
        fresh = islice(schedules(plate, position, share, TICK_MS, seed), NEW_SCHEDULES)
        found += [schedule for schedule in fresh if schedule not in found]


def starts_near(plate: Plate, position: Position, guide: Sequence[Position], effort: Effort) -> list[PlateState]:
    """The schedule of a known win, from each of its positions. The planners trim what has been printed already."""
    by_tick = (frozenset(before.pieces) for before, after in pairwise(guide) if after.ledger.ms > before.ledger.ms)
    schedule = [phase_of(board, len(list(ticks)) * TICK_S) for board, ticks in groupby(by_tick)]
    boards = Boards(plate, position)
    whole = PlatePlanner(boards, schedule, effort, may_lift=True).start
    return [whole, MarkPlanner(boards, marks_of(schedule), position.flaws, effort).start] if plate.open else [whole]


def tightened(plate: Plate, measure: str, best: float) -> Plate | None:
    """The plate with a budget that only a win better than `best` fits, or None if nothing can be better."""
    budget = "night" if measure == "seconds" else measure
    step = 1 if budget == "lays" else TICK_S
    limit = getattr(plate, budget)
    if best <= limit + step:
        limit = min(limit, (ceil(best / step) - 1) * step)
    return structs.replace(plate, **{budget: limit}) if limit > 0 else None


def least_lays(plate: Plate, start: Position) -> int:
    """No win from the start takes fewer lays."""
    enough = (
        lays for lays in range(1, plate.lays) if not impossible(structs.replace(plate, lays=lays), start, TICK_MS)
    )
    return next(enough, plate.lays)


def _lays_and_ticks(schedule: list[Phase]) -> int:
    return lay_count(schedule) + sum(map(ticks_of, schedule))


def _shade_needed(marks: list[Mark]) -> tuple[int, int]:
    return sum(mark.ticks * mark.shade.bit_count() for mark in marks), len(marks)


def prove_loss(beam: Beam, plate: Plate, position: Position, effort: Effort, settings: BeamSettings = GREEDY) -> None:
    """Raises `NoWin` if the machine must fall before even the quickest print could end, whatever lays and beams do.

    A line that reaches the cost limit of `settings` counts as fallen.
    """
    held = Counter(plate.tray) | Counter(piece.kind for piece in position.pieces)
    most_beams = sum(held[kind] * len(SHAPES[kind]) for kind in SHINING) * plate.open
    if most_beams > MOST_BEAMS_IN_A_PROOF:
        return
    ticks = 1
    while impossible(structs.replace(plate, night=(position.ledger.ms + ticks * TICK_MS) / 1000), position, TICK_MS):
        ticks += 1
    # Within a tick an automaton has its own winding to spend, and what two cranks can add, which is less than 12.
    most_lays = min(plate.lays - position.ledger.lays, 3 * FULL_WINDING * len(position.automata))
    beam = Beam(beam.simulator, position, effort.share(PROOF_WORK), beam.allowed)
    settings = structs.replace(settings, width=PROOF_WORK, breadth=PROOF_WORK, choices=PROOF_WORK)
    if not beam.run([any_lays(ticks, most_lays, most_beams)], settings) and beam.tried_all and beam.tried_all_boards:
        raise NoWin(_("Every line of play loses."))
