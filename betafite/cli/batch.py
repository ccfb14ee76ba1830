"""Runs one job for each of many levels, on every core, and prints what each says."""

import os
import signal
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from typing import Any

from betafite.cli.printing import DONE, failure, say, warn
from betafite.cli.progress_bar import progress
from betafite.text import language
from plates.files.reading import BadInput, CheckFailed

POLL_S = 0.2
MOST_WORKERS = 60
"""Windows can wait on only 63 things at once."""

Job = Callable[[str], Iterable[str]]
"""Does the work for a level's name, and gives the lines to print."""


def run_batch(label: str, job: Job, names: Sequence[str], levels_per_core: int = 1) -> int:
    """Prints what `job` says of each level, in order, and returns the highest status.

    A process is started only if it would get `levels_per_core` levels, since starting one takes a while.
    """
    workers = min(os.cpu_count() or 1, len(names) // levels_per_core, MOST_WORKERS)
    highest = DONE
    with progress(label) as report, _pool(workers) if workers > 1 else nullcontext() as pool:
        pending = [pool.apply_async(run_job, (job, name)) for name in names] if pool else []
        for done, name in enumerate(names):
            report(done / len(names))
            while pending and not pending[done].ready():
                pending[done].wait(POLL_S)
                report(done / len(names))
            status, lines = pending[done].get() if pending else run_job(job, name)
            (warn if status else say)(*lines)
            highest = max(highest, status)
    return highest


def run_job(job: Job, name: str) -> tuple[int, list[str]]:
    """The exit status for one level, and the lines to print."""
    try:
        return DONE, list(job(name))
    except (BadInput, CheckFailed) as error:
        return failure(error, name)


def _pool(workers: int) -> Any:
    from multiprocessing import get_context

    from betafite.workers.processes import become_worker

    # Ctrl+C is for this process alone, which then ends the workers. They ignore it even while they start.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return get_context("spawn").Pool(workers, become_worker, (language.catalogue,))
    finally:
        signal.signal(signal.SIGINT, handler)
