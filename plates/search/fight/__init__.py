"""The solver for Escapement and Vigil: ever wider beams, until one wins or the effort is spent."""

from collections.abc import Iterator
from itertools import count
from math import ceil
from operator import attrgetter

from msgspec import structs

from components.commands import Command, Lay, Lift
from components.level import Level, Phase, Plate
from components.position import Position
from components.tables import TICK_MS
from ecs.report import measures
from ecs.world import World
from plates.search.darkroom import impossible, schedules
from plates.search.effort import Effort, NoWin
from plates.search.fight.beam import Beam, Thrift
from plates.search.fight.printing import Printer
from plates.search.fight.score import TASTES
from plates.search.fight.stages import Stage, no_plate

# Past this many positions in one tick the beam grows no wider, which bounds its memory.
MOST_SPOTS = 60_000
FIRST_SCHEDULE_WORK = 2_000
SCHEDULES_AT_ONCE = 3
COSTS = {"winding": attrgetter("paid"), "seizures": attrgetter("seizures")}
PRICES = {"winding": (8, 24, 3, 60), "seizures": (30, 100)}


def solve_fight(
    level: Level, position: Position | None, effort: Effort, without: frozenset[str] = frozenset()
) -> list[Command] | None:
    """Commands that win from a position, or from the start, using no verb or frisket named in `without`.

    Returns None when the effort is spent. Raises `NoWin` when it has shown that there are no such commands.
    """
    position = position or World(level).snapshot()
    if position.won:
        return []
    if position.ended:
        raise NoWin
    return next(_wins(level, position, effort, without), None)


def improved_fights(level: Level, measure: str, best: float, effort: Effort) -> Iterator[list[Command]]:
    """Wins from the start, each better in one measure than `best` and than the one before."""
    start = World(level).snapshot()
    try:
        if level.plate is None:
            yield from _wins(level, start, effort, frozenset(), measure, best)
            return
        while plate := _tightened(level.plate, measure, best):
            commands = solve_fight(structs.replace(level, plate=plate), start, effort)
            if commands is None:
                return
            best = measures(level, _played(level, start, commands))[measure]
            yield commands
    except NoWin:
        return


def _wins(
    level: Level, position: Position, effort: Effort, without: frozenset[str], measure: str = "", best: float = 1
) -> Iterator[list[Command]]:
    """With a measure, each win beats the last in it."""
    assert level.machine
    beam = Beam(level.machine, position, effort, lambda order, _: order.verb not in without)
    plates = _starts(level.plate, position, effort, without) if level.plate else None
    width = 1
    for attempt in count():
        if best <= 0:
            return
        stages = next(plates) if plates else [no_plate()]
        if measure:
            beam.thrift = Thrift(COSTS[measure], best, PRICES[measure][attempt % len(PRICES[measure])])
        commands = beam.sweep(stages, width, width, TASTES[attempt % len(TASTES)])
        if commands:
            end = _played(level, position, commands)
            yield commands
            best = measures(level, end).get(measure, best)
        elif beam.tried_all and not plates:
            raise NoWin
        elif effort.exhausted:
            return
        elif stages and not beam.tried_all and beam.most_spots < MOST_SPOTS:
            width = width * 3 // 2 + 1


def _starts(plate: Plate, position: Position, effort: Effort, without: frozenset[str]) -> Iterator[list[Stage]]:
    """The schedules for each sweep to start from. A share of the effort goes on finding new ones."""
    plate = structs.replace(plate, friskets={kind: n for kind, n in plate.friskets.items() if kind not in without})
    if Lay.verb in without:
        position = structs.replace(position, ledger=structs.replace(position.ledger, lays=plate.lays))
    if impossible(plate, position, TICK_MS):
        raise NoWin
    found: list[list[Phase]] = []
    began = effort.spent
    for seed in count():
        share = effort.share(FIRST_SCHEDULE_WORK + (effort.spent - began) // (8 if found else 1))
        schedule = next(schedules(plate, position, share, TICK_MS, seed), None)
        effort.spend()
        if schedule and schedule not in found:
            found.append(schedule)
        chosen = found[-SCHEDULES_AT_ONCE:]
        yield [Printer(plate, position, each, effort, Lift.verb not in without).start for each in chosen]


def _tightened(plate: Plate, measure: str, best: float) -> Plate | None:
    """The plate with a budget that only a better win fits, or None if nothing can be better."""
    budget = {"seconds": "night"}.get(measure, measure)
    step = 1 if budget == "lays" else TICK_MS / 1000
    limit = getattr(plate, budget)
    if best <= limit + step:
        limit = min(limit, (ceil(best / step) - 1) * step)
    return structs.replace(plate, **{budget: limit}) if limit > 0 else None


def _played(level: Level, position: Position, commands: list[Command]) -> Position:
    """The end of a win, played through the whole game, plate and all."""
    world = World(level, position)
    for command in commands:
        world.apply(command)
    end = world.snapshot()
    assert end.won, "the search and the systems disagree"
    return end
