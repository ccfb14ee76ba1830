"""A ladder of bots, from one that does nothing to the solver. The weakest that wins a level says how hard it is."""

from collections.abc import Iterator, Sequence

from components.level import Level
from plates.bots import darkroom, machine
from plates.search.darkroom import schedules
from plates.search.effort import Effort, NoWin
from plates.search.fight import solve_fight

LADDER = (*machine.BOTS, "solver")
LAZY = LADDER[:4]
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
    return any(_results(level, LAZY))


def _results(level: Level, bots: Sequence[str]) -> Iterator[bool]:
    boards = None
    for bot in bots:
        if bot == "solver":
            yield _solver_wins(level)
        elif level.machine is None:
            yield bot in darkroom.BOTS and darkroom.BOTS[bot](level)
        else:
            boards = machine.plate_work(level, Effort(SOLVER_WORK)) if boards is None else boards
            yield machine.BOTS[bot](level, boards, Effort())


def _solver_wins(level: Level) -> bool:
    effort = Effort(SOLVER_WORK)
    if level.plate and not level.machine:
        return next(schedules(level.plate, None, effort), None) is not None
    try:
        return solve_fight(level, None, effort) is not None
    except NoWin:
        return False
