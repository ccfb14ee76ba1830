"""The solver for Escapement and Vigil: ever wider beams, until one wins or the effort is spent."""

from collections.abc import Iterator
from itertools import count, repeat
from operator import attrgetter

from msgspec import structs

from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight import vigil
from betafite.solver.fight.beam import GREEDY, Beam, Sweep, Thrift
from betafite.solver.fight.score import random_weights
from betafite.solver.fight.stages import no_plate
from betafite.solver.fight.trails import written_out
from components.commands import Command
from components.level import Level
from components.position import Position
from ecs.world import World
from plates.report import measures

# Past this many positions in one tick the beam grows no wider, which bounds its memory.
MOST_SPOTS = 40_000
COSTS = {"winding": attrgetter("paid"), "seizures": attrgetter("seizures")}
# What one of each costs a line in score. Sweeps take these in turn.
PRICES = {"winding": (80, 240, 30), "seizures": (300, 1000, 100)}


def first_win(
    level: Level, position: Position, effort: Effort, without: frozenset[str] = frozenset()
) -> list[Command] | None:
    """The first of the `attempts` that wins, or None once the effort is spent."""
    return next(filter(None, attempts(level, position, effort, without)), None)


def improved_fights(level: Level, measure: str, best: float, effort: Effort) -> Iterator[list[Command]]:
    """Wins from the start, each better in one measure than `best` and than the one before."""
    start = World(level).snapshot()
    try:
        if level.plate is None:
            yield from filter(None, attempts(level, start, effort, measure=measure, best=best))
            return
        while plate := vigil.tightened(level.plate, measure, best):
            commands = first_win(structs.replace(level, plate=plate), start, effort)
            if commands is None:
                return
            best = measures(level, _played(level, start, commands))[measure]
            yield commands
    except NoWin:
        return


def attempts(
    level: Level,
    position: Position,
    effort: Effort,
    without: frozenset[str] = frozenset(),
    measure: str = "",
    best: float = 1,
) -> Iterator[list[Command]]:
    """What each sweep finds: a win, or no commands. The first is greedy. With a measure, each win beats the last.

    No verb or frisket named in `without` is used. Raises `NoWin` when it has shown that no win is left.
    """
    assert level.machine
    beam = Beam(level.machine, position, effort, lambda order, _: order.verb not in without)
    starts = vigil.starts(level, position, effort, without, beam) if level.plate else repeat([no_plate()])
    for number, (sweep, stages) in enumerate(zip(_sweeps(beam), starts, strict=False)):
        if best <= 0:
            return
        if measure:
            beam.thrift = Thrift(COSTS[measure], best, PRICES[measure][number % len(PRICES[measure])])
        commands = written_out(beam.sweep(stages, sweep))
        if commands:
            best = measures(level, _played(level, position, commands)).get(measure, best)
        elif beam.tried_all and not level.plate:
            raise NoWin
        yield commands
        if effort.exhausted:
            return


def _sweeps(beam: Beam) -> Iterator[Sweep]:
    """The usual taste at ever greater widths. Between them come odd ones, for the levels that it misjudges."""
    yield GREEDY
    width = 1
    for seed in count():
        if not beam.tried_all and beam.most_spots < MOST_SPOTS:
            width *= 2
            yield Sweep(width, width // 2)
        if width > 2 or beam.tried_all:
            yield Sweep(-(-width // 2), -(-width // 4), random_weights(seed))


def _played(level: Level, position: Position, commands: list[Command]) -> Position:
    """The end of a win, played through the whole game, plate and all."""
    _, end = World(level).play_from(position, commands)
    assert end.won, "the search and the systems disagree"
    return end
