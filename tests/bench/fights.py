"""The fight solver on the unsolved samples, and on random fights like them. Its weights were set on seeds below 50."""

from collections.abc import Iterator
from statistics import median
from time import process_time

from betafite.solver.effort import Effort, NoWin
from betafite.solver.solve import search
from plates.level_files import read_level
from tests.bench.figure import Figure
from tests.support import lookalikes
from tests.support.cases import CASES

SEEDS = range(1000, 1030)
SECONDS = 5
WORK = 25_000


def measure() -> Iterator[Figure]:
    samples = [path for kind in ("battle", "open-vigil") for path in sorted(CASES.glob(f"unsolved/{kind}-*.toml"))]
    wins, _ = solved(map(read_level, samples))
    met = len(wins) == len(samples) and max(wins) <= SECONDS
    yield Figure("the samples", f"{len(wins)} of {len(samples)} won", "", times(wins), f"all, in {SECONDS} s", met)
    for make in (lookalikes.battle, lookalikes.open_vigil, lookalikes.mineral_vigil):
        wins, hopeless = solved(map(make, SEEDS))
        work = f"{make.__name__.replace('_', ' ')}s, not all of which can be won"
        yield Figure(work, f"{len(wins)} of {len(SEEDS)} won", f"{hopeless} shown to be lost", times(wins))


def solved(levels):
    """The CPU seconds of each win, and how many levels were shown to have none."""
    wins, hopeless = [], 0
    for level in levels:
        started = process_time()
        try:
            if search(level, None, Effort(WORK)):
                wins.append(process_time() - started)
        except NoWin:
            hopeless += 1
    return wins, hopeless


def times(seconds):
    return f"median {median(seconds):.2f} s, slowest {max(seconds):.2f} s"
