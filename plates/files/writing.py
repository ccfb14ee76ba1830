"""Naming a file safely, and replacing one whole or not at all."""

import os
import re
import secrets
import stat
from collections.abc import Container
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from time import sleep

LONGEST_STEM = 48
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]")
RETRY_PAUSES_S = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3, 0.5, 0.5)

_locked: set[Path] = set()
"""Files that stayed locked through every retry. They get no more pauses, or each later save would stall the game."""


def file_stem(title: str, noun: str) -> str:
    """A title's letters and digits as a file name that every system allows. `noun` says what the file holds."""
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:LONGEST_STEM].rstrip("-") or noun
    return f"{stem}-{noun}" if WINDOWS_DEVICES.fullmatch(stem) else stem


def free_stem(stem: str, taken: Container[str]) -> str:
    """The stem, with a number after it if it is among `taken`, which are case-folded."""
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if name.casefold() not in taken)


def write_whole(path: Path, data: bytes) -> None:
    """Writes beside the file and then renames, so that a failure leaves what was there. Raises `OSError`."""
    path = Path(os.path.realpath(path))
    temporary = path.with_name(f".betafite-{secrets.token_hex(6)}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            temporary.chmod(path.stat().st_mode)
        _replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            temporary.chmod(stat.S_IWRITE)  # Windows deletes no read-only file.
        temporary.unlink(missing_ok=True)
        raise


def _replace(temporary: Path, path: Path) -> None:
    """Windows refuses while another program has either file open, as a virus scanner or a backup briefly does."""
    for pause in () if path in _locked else RETRY_PAUSES_S:
        with suppress(PermissionError):
            temporary.replace(path)
            return
        sleep(pause)
    _locked.add(path)
    temporary.replace(path)
    _locked.discard(path)
