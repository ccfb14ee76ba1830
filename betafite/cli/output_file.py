"""The file that `-o` names: replaced whole or not at all, and never the one that the command is reading."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from os.path import samestat
from pathlib import Path

from betafite.cli.printing import say_bytes
from betafite.text import _
from plates.files.reading import BadInput
from plates.files.writing import write_whole

STANDARD_OUTPUT = 1


def check_output(output: Path | None, source: Path | None = None) -> None:
    """Raises `BadInput` if `output` is `source` by any name, or plainly cannot be written. Call it before long work."""
    if output is None:
        return
    with _errors_as_bad_input(output):
        if source and output.exists() and source.is_file() and output.samefile(source):
            raise BadInput(_("{path}: that is the file being read; choose another name", path=output))
        if output.is_dir():
            raise BadInput(_("{path}: that is a folder; name a file", path=output))
        if not output.parent.is_dir():
            raise BadInput(_("{path}: there is no folder {folder}", path=output, folder=output.parent))


def write_output(output: Path | None, data: bytes, source: Path | None = None) -> None:
    """Writes to `output`, or with None or `-` to standard output. Raises `BadInput`."""
    check_output(output, source)
    if output is None or str(output) == "-" or _is_standard_output(output):
        return say_bytes(data)
    with _errors_as_bad_input(output):
        if output.exists() and not output.is_file():
            output.write_bytes(data)  # A pipe or a device is written to, never replaced.
        else:
            write_whole(output, data)


def _is_standard_output(output: Path) -> bool:
    if sys.stdout is None or not output.exists():
        return False
    # Windows gives every pipe and device the number 0, so NUL would pass for the console.
    return (found := output.stat()).st_ino != 0 and samestat(found, os.fstat(STANDARD_OUTPUT))


@contextmanager
def _errors_as_bad_input(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{output}: {error.strerror}") from None
