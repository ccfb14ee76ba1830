"""Players of whole nights. Each makes its choices at random, and fights by some first runs of the solver's search."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from random import Random
from typing import get_args

from betafite.generator.proving import SOLVER_WORK
from betafite.night.cards import FightRequest, make
from betafite.night.night import Night
from betafite.night.records import Stage
from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight.search import attempts
from betafite.solver.fight.simulator import Simulator
from betafite.solver.solve import solve
from components.commands import AnyAct, Command, Restart, Slew, Tick
from ecs.game import Game

ACTS = frozenset(kind.verb for kind in (*get_args(AnyAct), Slew))
made = lru_cache(maxsize=256)(make)
Fighter = Callable[[Night], list[Command] | None]


def runs(game: Game, count: int, without: frozenset[str] = frozenset()):
    with suppress(NoWin):
        search = attempts(game.level, Simulator(game.level.machine), game.start, Effort(SOLVER_WORK), without)
        yield from islice(search, count)


def greedy(night):
    return next(runs(night.game, 1), None)


def modest(night):
    """The greedy run, and then a beam two wide."""
    return next(filter(None, runs(night.game, 2)), None)


def bodies(night):
    """As `modest`, with steps, lays and lifts alone."""
    return next(filter(None, runs(night.game, 2, ACTS)), None)


def rewinder(night):
    """As `greedy`, but each rewind buys the search's next run."""
    for tried, plan in enumerate(runs(night.game, 1 + night.rewinds)):
        if tried:
            night.apply(Tick())
            night.apply(Restart())
        if plan:
            return plan
    return None


def solver(night):
    return solve(night.game.level, effort=Effort(10 * SOLVER_WORK))


def take_card(night: Night, index: int) -> None:
    """Makes only the card that is taken. Its fight stands in for the others, which are never played."""
    if not night.ready:
        night.last_picture  # noqa: B018 - it is made when it is read
        wanted = [each for each in night.wanted if isinstance(each, FightRequest)]
        for request in wanted:
            night.supply(request, made(wanted[index % len(wanted)]))
    night.choose(night.choices[index % len(night.choices)])


def play(night: Night, fighter: Fighter, rewards: bool = True, until: Callable[[Night], bool] = lambda _: False):
    """Every bot takes the same cards in the same night."""
    while night.outcome == "playing" and not until(night):
        dice = Random(f"{night.seed} {night.hour} {night.stage}")
        if night.stage is Stage.CARDS:
            take_card(night, dice.randrange(6))
        elif night.stage is Stage.DRAFT and rewards:
            night.choose(dice.choice(night.choices))
        elif night.stage is Stage.DRAFT:
            night.decline()
        elif plan := fighter(night):
            for command in plan:
                night.apply(command)
        else:
            night.concede()
    return night
