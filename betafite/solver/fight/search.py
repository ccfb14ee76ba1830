"""Runs of the beam search, ever wider, until one wins or the effort is spent."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, cycle, repeat
from operator import attrgetter

from msgspec import structs

from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight import vigil
from betafite.solver.fight.beam import GREEDY, Beam, BeamSettings, commands_along
from betafite.solver.fight.evaluation import random_weights
from betafite.solver.fight.plate_states import no_plate
from betafite.solver.fight.simulator import Simulator
from betafite.text import _
from components.commands import Command
from components.level import Level
from components.position import Position
from ecs.world import World
from plates.position_report import measures
from plates.proofs import play_to_win

MOST_NODES = 40_000
"""Past this many positions in one tick the beam grows no wider, which bounds its memory."""
COSTS = {"winding": (attrgetter("paid"), (80, 240, 30)), "seizures": (attrgetter("seizures"), (300, 1000, 100))}
"""For each measure: how to read it, and what one of it takes off a score. Runs take those prices in turn."""


def attempts(
    level: Level, simulator: Simulator, position: Position, effort: Effort, without: frozenset[str] = frozenset()
) -> Iterator[list[Command]]:
    """What each run finds: a win, or no commands. The first is greedy. Raises `NoWin` when it has shown there is none.

    No verb or frisket named in `without` is used.
    """
    beam = Beam(simulator, position, effort, lambda order, _tick: order.verb not in without)
    starts = vigil.starts(level.plate, position, effort, without, beam) if level.plate else repeat([no_plate()])
    for settings, plates in zip(_widening(beam), starts, strict=False):
        win = beam.run(plates, settings)
        if not win and beam.tried_all and not level.plate:
            raise NoWin(_("Every line of play loses."))
        yield commands_along(win.path) if win else []
        if effort.exhausted:
            return


def improved_fights(level: Level, measure: str, best: float, effort: Effort) -> Iterator[list[Command]]:
    """Wins from the start, each better in one measure than `best` and than the one before."""
    assert level.machine
    simulator, start = Simulator(level.machine), World(level).snapshot()
    if level.plate is None:
        beam, (cost, prices) = Beam(simulator, start, effort, lambda *_any: True), COSTS[measure]
        for settings, price in zip(_widening(beam), cycle(prices)):
            if best <= 0 or effort.exhausted:
                return
            if win := beam.run([no_plate()], structs.replace(settings, cost=cost, cost_limit=best, cost_price=price)):
                best = win.cost
                yield commands_along(win.path)
            elif beam.tried_all:
                return
    with suppress(NoWin):
        while level.plate and (plate := vigil.tightened(level.plate, measure, best)):
            wins = filter(None, attempts(structs.replace(level, plate=plate), simulator, start, effort))
            if (commands := next(wins, None)) is None:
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
