"""Progress on standard error. Quick work shows none, and does not pay for importing rich."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from betafite.cli.terminal import warn
from components.message import printable

BAR_AFTER_S = 0.4
LINE_EVERY_S = 2.0

Report = Callable[[float], None]


@contextmanager
def progress(label: str) -> Iterator[Report]:
    """Gives a function to call with the share done, 0 to 1. A terminal gets a bar, and a file a line now and then."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield _lines(label)
        return
    due = monotonic() + BAR_AFTER_S
    bar: Report | None = None
    with ExitStack() as shown:

        def report(share: float) -> None:
            nonlocal bar
            if monotonic() >= due:
                bar = bar or shown.enter_context(_bar(label))
                bar(share)

        yield report


def _lines(label: str) -> Report:
    started, wait = monotonic(), LINE_EVERY_S

    def report(share: float) -> None:
        nonlocal wait
        elapsed = monotonic() - started
        if elapsed >= wait:
            warn(f"{label}: {min(share, 1):.0%} after {elapsed:.0f} s")
            wait = elapsed + max(LINE_EVERY_S, elapsed / 2)

    return report


@contextmanager
def _bar(label: str) -> Iterator[Report]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    console = Console(stderr=True, emoji=False)
    with Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(printable(label), total=1)
        yield lambda share: bar.update(task, completed=share)
