"""The long checks of the levels with a machine: the solver's time, what they feature, and their pars."""

from collections.abc import Iterator
from functools import partial

from betafite.solver.effort import Effort
from betafite.solver.pars import better_wins
from betafite.solver.solve import USUAL_SECONDS
from tests.bench.figure import Figure, best_of
from tests.support import ladder
from tests.support.campaign import machine_levels, needless_features, work_to_win

PAR_WORK = 20_000


def measure() -> Iterator[Figure]:
    levels = machine_levels()
    seconds = {name: best_of(1, partial(work_to_win, name))[0] for name in levels}
    slowest = max(seconds, key=seconds.get)
    yield Figure(
        "solving the slowest level with a machine",
        f"{seconds[slowest]:.1f} s",
        result=slowest,
        target=f"at most {USUAL_SECONDS:.0f} s",
        met=seconds[slowest] <= USUAL_SECONDS,
    )
    yield _none_of("levels that the solver doesn't win", [name for name in levels if not work_to_win(name)])
    yield _none_of("levels won without what they feature", [name for name in levels if needless_features(name)])
    beaten = [name for name, level in levels.items() if next(better_wins(level, Effort(PAR_WORK)), None)]
    yield _none_of("levels with a par that a short search beats", beaten)
    lost = sum(not ladder.wins("greedy", level) for level in levels.values())
    yield Figure(
        "levels that the greedy bot loses", f"{lost} of {len(levels)}", target="half", met=2 * lost >= len(levels)
    )


def _none_of(work: str, names: list[str]) -> Figure:
    return Figure(work, f"{len(names)} of {len(machine_levels())}", "", ", ".join(names), "none", not names)
