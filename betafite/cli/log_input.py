"""Reading the log that a command names."""

from collections.abc import Callable
from typing import TypeVar

from betafite.cli.inputs import load_log
from betafite.cli.printing import warn
from betafite.cli.progress_bar import Report, progress
from betafite.text import _, words
from plates.logs import Log

T = TypeVar("T")


def play_log(name: str, play: Callable[[Log, Report], T]) -> T:
    return played(load_log(name), play)


def played(log: Log, play: Callable[[Log, Report], T]) -> T:
    """Hands a log to `play`, showing the progress and any warning."""
    with progress(_("Replaying")) as show:
        result = play(log, show)
    if log.warning:
        warn(words(log.warning))
    return result
