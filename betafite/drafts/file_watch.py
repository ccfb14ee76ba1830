"""Noticing that a file has changed, by looking at it now and then."""

import stat
from pathlib import Path

LOOK_EVERY_S = 0.4

Stamp = tuple[Path, int, int, int] | Path
"""The path, time, size and inode. Only the path, where there is no plain file."""


class FileWatch:
    def __init__(self) -> None:
        self._seen: Stamp | None = None
        self._reported: Stamp | None = None
        self._waited_s = 0.0

    def changed(self, path: Path, dt: float) -> bool:
        """True once for each state that lasts from one look to the next, so a file is not read half written."""
        self._waited_s += dt
        if self._waited_s < LOOK_EVERY_S:
            return False
        self._waited_s, last, self._seen = 0, self._seen, _stamp(path)
        if self._seen != last or self._seen == self._reported:
            return False
        self._reported = self._seen
        return True


def _stamp(path: Path) -> Stamp:
    try:
        found = path.stat()
    except OSError:
        return path
    return (path, found.st_mtime_ns, found.st_size, found.st_ino) if stat.S_ISREG(found.st_mode) else path
