"""Naming a file safely, and replacing one whole or not at all."""

import os
import re
import secrets
from pathlib import Path

LONGEST_STEM = 48
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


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
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
