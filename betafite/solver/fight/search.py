"""Runs of the beam search, ever wider, until one wins or the effort is spent."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, cycle, repeat

from msgspec import structs

from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight import vigil
from betafite.solver.fight.beam import GREEDY, Beam, BeamSettings, commands_along
from betafite.solver.fight.evaluation import random_weights
from betafite.solver.fight.plate_states import no_plate
from betafite.text import _
from components.commands import Command
from components.level import Level
from components.position import Position
from ecs.world import World
from plates.proofs import play_to_win
from plates.report import measures

MOST_NODES = 40_000
"""Past this many positions in one tick the beam grows no wider, which bounds its memory."""
COSTS = {"": ("", (0,)), "winding": ("paid", (80, 240, 30)), "seizures": ("seizures", (300, 1000, 100))}
"""For each measure to keep down, or for none: its field of `MedalCounts`, and the prices that runs take in turn."""


def attempts(
    level: Level,
    position: Position,
    effort: Effort,
    without: frozenset[str] = frozenset(),
    measure: str = "",
    best: float = 1,
) -> Iterator[list[Command]]:
    """What each run finds: a win, or no commands. The first is greedy. With a measure, each win beats the `best` yet.

    No verb or frisket named in `without` is used. Raises `NoWin` when it has shown that no win is left.
    """
    assert level.machine
    counter, prices = COSTS[measure]
    beam = Beam(level.machine, position, effort, lambda order, _tick: order.verb not in without, counter)
    starts = vigil.starts(level, position, effort, without, beam) if level.plate else repeat([no_plate()])
    for settings, plates, price in zip(_widening(beam), starts, cycle(prices), strict=False):
        win = beam.run(plates, structs.replace(settings, cost_limit=best, cost_price=price))
        if not win and beam.tried_all and not level.plate:
            raise NoWin(_("Every line of play loses."))
        yield commands_along(win.path) if win else []
        best = win.cost if win and measure else best
        if effort.exhausted or best <= 0:
            return


def improved_fights(level: Level, measure: str, best: float, effort: Effort) -> Iterator[list[Command]]:
    """Wins from the start, each better in one measure than `best` and than the one before."""
    start = World(level).snapshot()
    with suppress(NoWin):
        if level.plate is None and best > 0:
            yield from filter(None, attempts(level, start, effort, measure=measure, best=best))
        while level.plate and (plate := vigil.tightened(level.plate, measure, best)):
            if not (commands := next(filter(None, attempts(structs.replace(level, plate=plate), start, effort)), None)):
                return
            best = measures(level, play_to_win(level, commands).position)[measure]
            yield commands


def _widening(beam: Beam) -> Iterator[BeamSettings]:
    """The usual weights at ever greater widths. Between them come random weights, for the levels that they misjudge."""
    yield GREEDY
    width = 1
    for seed in count():
        if not beam.tried_all and beam.most_nodes < MOST_NODES:
            width *= 2
            yield BeamSettings(width, width // 2)
        if width > 2 or beam.tried_all:
            yield BeamSettings(-(-width // 2), -(-width // 4), random_weights(seed))
