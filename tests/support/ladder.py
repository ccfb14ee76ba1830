"""A ladder of bots, from one that does nothing to the solver. The weakest that wins a level says how hard it is."""

from collections.abc import Iterator, Sequence

from betafite.generator import plate_bots
from betafite.generator.bots import LAZY, any_bot_wins
from betafite.solver.effort import Effort
from betafite.solver.fight.simulator import Simulator
from betafite.solver.solve import solve
from components.level import Level

LADDER = (*LAZY, "greedy", "solver")
SOLVER_WORK = 500_000


def wins(bot: str, level: Level) -> bool:
    """Whether one of `LADDER` wins a level. The answer is the same every time.

    Darkroom has no walking or striking, so "stand and strike" and "walk and wait" never win it.
    """
    if bot not in LADDER:
        raise ValueError(f"No bot is called {bot!r}. There are: {', '.join(LADDER)}")
    return next(_results(level, [bot]))


def weakest_winner(level: Level) -> str | None:
    return next((bot for bot, won in zip(LADDER, _results(level, LADDER), strict=True) if won), None)


def falls_to_lazy_defence(level: Level) -> bool:
    """In a fight the bots are asked together, so that the plate is solved once for all of them."""
    if level.machine is None:
        return any(_results(level, LAZY))
    return any_bot_wins(LAZY, level, Simulator(level.machine), Effort(len(LAZY) * SOLVER_WORK))


def _results(level: Level, bots: Sequence[str]) -> Iterator[bool]:
    for bot in bots:
        if bot == "solver":
            yield solve(level, effort=Effort(SOLVER_WORK)) is not None
        elif level.machine is None:
            yield bot in plate_bots.BOTS and plate_bots.BOTS[bot](level)
        else:
            yield any_bot_wins([bot], level, Simulator(level.machine), Effort(SOLVER_WORK))
