"""Progress on standard error. Quick work shows none, and does not pay for importing rich."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TextIO

from betafite.cli.printing import warn
from betafite.text import _
from components.message import printable

BAR_AFTER_S = 0.4
LINE_EVERY_S = 2.0

Report = Callable[[float], None]


@contextmanager
def progress(label: str) -> Iterator[Report]:
    """Gives a function to call with the share done, 0 to 1. A terminal gets a bar, and a file a line now and then."""
    on_terminal = _is_terminal(sys.stderr)
    started, due = monotonic(), BAR_AFTER_S if on_terminal else LINE_EVERY_S
    bar: Report | None = None

    def report(share: float) -> None:
        nonlocal bar, due
        elapsed = monotonic() - started
        if elapsed >= due and on_terminal:
            bar = bar or shown.enter_context(_bar(label))
            bar(share)
        elif elapsed >= due:
            warn(_("{work}: {done}% after {time} s", work=label, done=round(min(share, 1) * 100), time=round(elapsed)))
            due = elapsed + max(LINE_EVERY_S, elapsed / 2)

    with ExitStack() as shown:
        yield report


@contextmanager
def _bar(label: str) -> Iterator[Report]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    console = Console(stderr=True, emoji=False)
    with Progress(*columns, console=console, transient=True, redirect_stdout=_is_terminal(sys.stdout)) as bar:
        task = bar.add_task(printable(label), total=1)
        yield lambda share: bar.update(task, completed=share)


def _is_terminal(stream: TextIO | None) -> bool:
    """Python gives None for a stream that is closed."""
    return stream is not None and stream.isatty()
