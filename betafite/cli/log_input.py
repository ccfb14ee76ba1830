"""Reading the log that a command names."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from betafite.cli.printing import warn
from betafite.cli.progress_bar import Report, progress
from betafite.text import _, words
from plates import logs

T = TypeVar("T")


def play_log(path: Path, play: Callable[[logs.Log, Report], T]) -> T:
    """Reads a log and hands it to `play`, showing the progress and any warning."""
    log = logs.read_log(path)
    with progress(_("Replaying")) as show:
        result = play(log, show)
    if log.warning:
        warn(words(log.warning))
    return result
