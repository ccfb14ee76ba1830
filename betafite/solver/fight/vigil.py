"""What a Vigil's beam search asks of the plate solver: schedules to start from, and proof that none can win."""

from collections.abc import Iterator
from itertools import count, islice
from math import ceil

from msgspec import structs

from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight.beam import Beam, BeamSettings
from betafite.solver.fight.plate_planner import PlatePlanner
from betafite.solver.fight.plate_states import PlateState, any_lays, ticks_of
from betafite.solver.plate import impossible, schedules
from betafite.text import _
from components.commands import Lay, Lift
from components.level import Phase, Plate
from components.position import Position
from components.tables import FULL_WINDING, TICK_MS
from plates.authoring import lay_count

SCHEDULE_SHARE = 16
"""Before each run, new schedules are sought with one part in this many of the work that was done so far."""
NEW_SCHEDULES = CHEAPEST_SCHEDULES = 4
PROOF_WORK = 10_000


def starts(
    plate: Plate, position: Position, effort: Effort, without: frozenset[str], beam: Beam
) -> Iterator[list[PlateState]]:
    """For each run of `beam`, the cheapest schedules found so far and the newest. Raises `NoWin`."""
    plate = plate.without(without)
    if Lay.verb in without:
        position = position.with_lays_used(plate.lays)
    if reason := impossible(plate, position, TICK_MS):
        raise NoWin(reason)
    found = list(islice(schedules(plate, position, effort, TICK_MS), 1))
    began, proof_tried = effort.spent, False
    for seed in count(1) if found else ():
        cheapest = sorted(found[:-NEW_SCHEDULES], key=_lays_and_ticks)[:CHEAPEST_SCHEDULES]
        found = cheapest + found[-NEW_SCHEDULES:]
        yield [PlatePlanner(plate, position, schedule, effort, Lift.verb not in without).start for schedule in found]
        if beam.tried_all and not proof_tried:
            proof_tried = True
            _try_to_prove_loss(Beam(beam.simulator, position, effort.share(PROOF_WORK), beam.allowed), plate, position)
        share = effort.share((effort.spent - began) // SCHEDULE_SHARE + 1)
        fresh = islice(schedules(plate, position, share, TICK_MS, seed), NEW_SCHEDULES)
        found += [schedule for schedule in fresh if schedule not in found]


def tightened(plate: Plate, measure: str, best: float) -> Plate | None:
    """The plate with a budget that only a win better than `best` fits, or None if nothing can be better."""
    budget = "night" if measure == "seconds" else measure
    step = 1 if budget == "lays" else TICK_MS // 1000
    limit = getattr(plate, budget)
    if best <= limit + step:
        limit = min(limit, (ceil(best / step) - 1) * step)
    return structs.replace(plate, **{budget: limit}) if limit > 0 else None


def _lays_and_ticks(schedule: list[Phase]) -> int:
    return lay_count(schedule) + sum(map(ticks_of, schedule))


def _try_to_prove_loss(beam: Beam, plate: Plate, position: Position) -> None:
    """Raises `NoWin` if the machine must fall before even the quickest print could end, whatever is paid for lays."""
    ticks = 1
    while impossible(structs.replace(plate, night=(position.ledger.ms + ticks * TICK_MS) / 1000), position, TICK_MS):
        ticks += 1
    most_lays = min(plate.lays - position.ledger.lays, 2 * FULL_WINDING * len(position.automata))
    if beam.run([any_lays(ticks, most_lays)], BeamSettings(PROOF_WORK, PROOF_WORK)) is None and beam.tried_all:
        raise NoWin(_("Every line of play loses."))
