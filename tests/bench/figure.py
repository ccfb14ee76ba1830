"""What a benchmark reports, and the timing that they share."""

from collections.abc import Callable
from statistics import quantiles
from time import perf_counter
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    ours: str
    beside: str = ""
    result: str = ""
    target: str = ""
    met: bool | None = None


def slowest_frames(work: str, times_ms: list[float]) -> Figure:
    shares, worst = quantiles(times_ms, n=100, method="inclusive"), max(times_ms)
    ours = f"95% within {shares[94]:.0f} ms, 99% within {shares[98]:.0f} ms, the worst {worst:.0f} ms"
    met = shares[98] <= 33 and worst <= 60
    return Figure(f"the slowest frames {work}", ours, target="99% within 33 ms, and none over 60", met=met)


def best_of(repeats: int, *jobs: Callable[[], object]) -> list[float]:
    """The least seconds of each job. They take turns, so that a busy spell falls on all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for index, job in enumerate(jobs):
            started = perf_counter()
            job()
            best[index] = min(best[index], perf_counter() - started)
    return best
