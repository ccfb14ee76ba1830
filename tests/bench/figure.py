"""What a benchmark reports, and the timing that they share."""

from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    ours: str
    beside: str = ""
    result: str = ""
    target: str = ""
    met: bool | None = None


def best_of(repeats: int, *jobs: Callable[[], object]) -> list[float]:
    """The least seconds of each job. They take turns, so that a busy spell falls on all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for index, job in enumerate(jobs):
            started = perf_counter()
            job()
            best[index] = min(best[index], perf_counter() - started)
    return best
