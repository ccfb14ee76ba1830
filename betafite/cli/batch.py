"""One job for each of many levels, on every core, with a line for each."""

import os
import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial

from betafite.cli.progress import Report, progress
from betafite.cli.terminal import BAD_INPUT, DONE, FAILED, mistakes, say, warn
from plates.files.reading import BadInput, CheckFailed

Job = Callable[[str], str]
Result = tuple[int, list[str]]

PATIENCE_S = 0.2
MOST_WORKERS = 60
"""Windows can wait on only 63 things at once."""


def run_batch(label: str, job: Job, names: Sequence[str], levels_per_core: int = 1) -> int:
    """Prints what `job` says of each level, in order, and returns the highest status.

    A process is started only if it would get `levels_per_core` levels, since starting one takes a while.
    """
    workers = min(os.cpu_count() or 1, len(names) // levels_per_core, MOST_WORKERS)
    attempt = partial(_attempt, job)
    highest = DONE
    with progress(label) as report, closing(_results(attempt, names, workers, report)) as results:
        for status, lines in results:
            (warn if status else say)(*lines)
            highest = max(highest, status)
    return highest


def _attempt(job: Job, name: str) -> Result:
    try:
        return DONE, [job(name)]
    except BadInput as error:
        return BAD_INPUT, mistakes(error)
    except CheckFailed as error:
        return FAILED, [f"{name}: {error}"]


def _results(
    attempt: Callable[[str], Result], names: Sequence[str], workers: int, report: Report
) -> Generator[Result, None, None]:
    if workers < 2:
        for done, name in enumerate(names):
            report(done / len(names))
            yield attempt(name)
    else:
        yield from _pooled(attempt, names, workers, report)


def _pooled(attempt: Callable[[str], Result], names: Sequence[str], workers: int, report: Report) -> Iterator[Result]:
    from multiprocessing import get_context

    from betafite.workers.processes import become_worker

    # Ctrl+C is for this process alone, which then ends the workers. They ignore it even while they start.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        pool = get_context("spawn").Pool(workers, become_worker)
    finally:
        signal.signal(signal.SIGINT, handler)
    with pool:
        for done, pending in enumerate([pool.apply_async(attempt, (name,)) for name in names]):
            while not pending.ready():
                report(done / len(names))
                pending.wait(PATIENCE_S)
            yield pending.get()
