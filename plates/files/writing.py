"""Naming a file safely, and replacing one whole or not at all."""

import os
import re
import secrets
import stat
from contextlib import suppress
from pathlib import Path
from time import sleep

LONGEST_STEM = 48
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
RETRY_PAUSES_S = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3, 0.5, 0.5)

_held: set[Path] = set()
"""Files that have outlasted the pauses. A save is tried again and again, and must not stall the game each time."""


def file_stem(title: str, noun: str) -> str:
    """A title's letters and digits as a file name that every system allows. `noun` says what the file holds."""
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:LONGEST_STEM].rstrip("-") or noun
    return f"{stem}-{noun}" if WINDOWS_DEVICES.fullmatch(stem) else stem


def write_whole(path: Path, data: bytes) -> None:
    """Writes beside the file and then renames, so that a failure leaves what was there. Raises `OSError`."""
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".betafite-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        _replace(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.chmod(stat.S_IWRITE)  # Windows deletes no read-only file.
        draft.unlink(missing_ok=True)
        raise


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while another program has either file open, as a virus scanner or a backup briefly does."""
    pauses = [] if path in _held else list(RETRY_PAUSES_S)
    while True:
        try:
            draft.replace(path)
        except PermissionError:
            if not pauses:
                _held.add(path)
                raise
            sleep(pauses.pop(0))
        else:
            _held.discard(path)
            return
