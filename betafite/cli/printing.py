"""Printing, with any control character in a player's text made harmless, and the exit statuses."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TextIO

from betafite.text import _, noun, with_commas, words
from components.message import printable
from plates.files.reading import BadInput, CheckFailed

DONE, FAILED, BAD_INPUT = 0, 1, 2
# What a shell reports for a process that SIGINT or SIGPIPE ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


def say(*lines: str) -> None:
    """Prints results on standard output."""
    with _printing():
        print(_for_terminal(lines), flush=True)


def say_bytes(data: bytes) -> None:
    """Prints a file's bytes, whatever the terminal's encoding."""
    with _printing():
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


def warn(*lines: str) -> None:
    """Prints each as one line on standard error. If nothing reads that, the work goes on."""
    try:
        print(_for_terminal(lines), file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)


def failure(error: BadInput | CheckFailed, level: str = "") -> tuple[int, list[str]]:
    """The exit status for an error, and its lines. `level` names the level whose check failed."""
    if isinstance(error, BadInput):
        return BAD_INPUT, [words(each) for each in error.messages()]
    return FAILED, [f"{level}: {words(error.message)}" if level else words(error.message)]


def measures_text(measures: Mapping[str, float]) -> str:
    return with_commas(f"{noun(name)} {value:.10g}" for name, value in measures.items())


def as_printed(text: str) -> str:
    """A translation's soft hyphens are for the window. Many terminals would show them."""
    return printable(text).replace("\N{SOFT HYPHEN}", "")


def _for_terminal(lines: Iterable[str]) -> str:
    return "\n".join(map(as_printed, lines))


@contextmanager
def _printing() -> Iterator[None]:
    if sys.stdout is None:
        raise BadInput(_("standard output: it is closed"))
    try:
        yield
    except OSError as error:
        _abandon(sys.stdout)
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the second for a closed pipe.
            raise BrokenPipeError from None
        raise BadInput(_("standard output: {reason}", reason=error.strerror)) from None


def _abandon(stream: TextIO) -> None:
    """Python would try to write again on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
