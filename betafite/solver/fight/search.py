"""Runs of the beam search, ever wider, until one wins or the effort is spent."""

from collections.abc import Generator, Iterator, Sequence
from itertools import count, cycle, repeat
from operator import attrgetter

from msgspec import structs

from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight import vigil
from betafite.solver.fight.beam import GREEDY, Beam, BeamSettings, commands_along
from betafite.solver.fight.evaluation import ON_OPEN_GLASS, random_weights
from betafite.solver.fight.plate_states import no_plate
from betafite.solver.fight.simulator import Simulator
from betafite.text import _
from components.commands import Command
from components.level import Level, Plate
from components.position import Position
from components.tables import LAY_COST
from ecs.world import World
from plates.position_report import measures
from plates.proofs import play_to_win

MOST_NODES = 40_000
"""Past this many positions in one tick the beam grows no wider, which bounds its memory."""
WIDTH_BEFORE_CHANCE = 16
"""On open glass random weights seldom win, so they wait until the beam is wider than this."""
COSTS = {"winding": (attrgetter("paid"), (80, 240, 30)), "seizures": (attrgetter("seizures"), (300, 1000, 100))}
"""For each measure: how to read it, and what one of it takes off a score. Runs take those prices in turn."""


def attempts(
    level: Level, simulator: Simulator, position: Position, effort: Effort, without: frozenset[str] = frozenset()
) -> Iterator[list[Command]]:
    """What each run finds: a win, or no commands. The first is greedy. Raises `NoWin` when it has shown there is none.

    No verb or piece named in `without` is used.
    """
    beam = Beam(simulator, position, effort, lambda order, _tick: order.verb not in without)
    starts = vigil.starts(level.plate, position, effort, without, beam) if level.plate else repeat([no_plate()])
    for settings, plates in zip(_widening(beam, level.plate), starts, strict=False):
        win = beam.run(plates, settings)
        if not win and beam.tried_all and not level.plate:
            raise NoWin(_("Every line of play loses."))
        yield commands_along(win.path) if win else []
        if effort.exhausted:
            return


def attempts_near(
    level: Level, simulator: Simulator, position: Position, guide: Sequence[Position], effort: Effort
) -> Iterator[list[Command]]:
    """As `attempts`, but drawn back to a known win, and with its boards. `guide` has each position of that win."""
    beam = Beam(simulator, position, effort, lambda *_any: True)
    plates = vigil.starts_near(level.plate, position, guide, effort) if level.plate else [no_plate()]
    by_tick = {each.tick: each for each in reversed(guide)}
    for settings in _widening(beam, level.plate):
        win = beam.run(plates, structs.replace(settings, guide=by_tick))
        yield commands_along(win.path) if win else []
        if effort.exhausted or beam.tried_all:
            return


def improved_fights(level: Level, measure: str, best: float, effort: Effort) -> Generator[list[Command], None, bool]:
    """Wins from the start, each better in one measure than `best` and than the one before.

    Returns whether it has shown that no win is better than the last of these.
    """
    assert level.machine
    simulator, start = Simulator(level.machine), World(level).snapshot()
    try:
        if measure in COSTS:
            return (yield from _cheaper_fights(level.plate, simulator, start, measure, best, effort))
        while level.plate and (plate := vigil.tightened(level.plate, measure, best)):
            wins = filter(None, attempts(structs.replace(level, plate=plate), simulator, start, effort))
            if (commands := next(wins, None)) is None:
                return False
            best = measures(level, play_to_win(level, commands).position)[measure]
            yield commands
    except NoWin:
        pass
    return True


def _cheaper_fights(
    plate: Plate | None, simulator: Simulator, start: Position, measure: str, best: float, effort: Effort
) -> Generator[list[Command], None, bool]:
    beam, (cost, prices) = Beam(simulator, start, effort, lambda *_any: True), COSTS[measure]
    starts = vigil.starts(plate, start, effort, frozenset(), beam) if plate else repeat([no_plate()])
    least, proof_tried_at = vigil.least_lays(plate, start) * LAY_COST if plate else 0, None
    for settings, price, plates in zip(_widening(beam, plate), cycle(prices), starts):
        if best <= least or effort.exhausted:
            break
        settings = structs.replace(settings, cost=cost, cost_limit=best, cost_price=price)
        if win := beam.run(plates, settings):
            best = win.cost
            yield commands_along(win.path)
        elif beam.tried_all and not plate:
            return True
        elif beam.tried_all and plate and proof_tried_at != best:
            proof_tried_at = best
            vigil.prove_loss(beam, plate, start, effort, settings)
    return best <= least


def _widening(beam: Beam, plate: Plate | None) -> Iterator[BeamSettings]:
    """The usual weights at ever greater widths. Between them come random weights, for the levels that they misjudge."""
    yield GREEDY
    width, is_open = 1, plate and plate.open
    for seed in count():
        if not (beam.tried_all and (beam.tried_all_boards or not is_open)) and max(beam.most_nodes, width) < MOST_NODES:
            width *= 2
            if is_open:
                yield BeamSettings(width, 3 * width // 4, ON_OPEN_GLASS, choices=max(3, width // 4))
                if width <= WIDTH_BEFORE_CHANCE:
                    continue
            else:
                yield BeamSettings(width, width // 2)
        if width > 2 or beam.tried_all:
            yield BeamSettings(-(-width // 2), -(-width // 4), random_weights(seed))
