"""A disk that may fail: a write waits until it can be done, and each trouble is told once."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock

from components.message import printable
from plates.files.writing import write_whole

PATIENCE_S = 1.0
"""How long to wait for another copy of the game, which holds the lock for one small write."""

Files = dict[Path, bytes | None]
"""What some files should hold. None is for one that should go."""


class PendingWrite(NamedTuple):
    what: str
    files: Callable[[], Files]


class Disk:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._waiting: dict[Callable[[], None], PendingWrite] = {}
        self._told: set[str] = set()
        self._notices: list[str] = []

    @property
    def pending(self) -> list[PendingWrite]:
        return list(self._waiting.values())

    def save(self, write: Callable[[], None], what: str, files: Callable[[], Files]) -> None:
        """Calls `write`, and again at each later save until it raises no `OSError`. `files` says what it would do."""
        self._waiting[write] = PendingWrite(what, files)
        self.catch_up()

    def catch_up(self) -> None:
        for write, (what, _) in list(self._waiting.items()):
            try:
                write()
            except OSError as error:
                self.tell(what, f"Can't save {what}: {cause(error)}. Play on: it is saved as soon as it can be.")
            else:
                del self._waiting[write]

    def lock(self) -> BaseFileLock:
        """Held from reading a small file to replacing it, so that two copies of the game both have their way."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / "writing.lock", timeout=PATIENCE_S)

    def set_aside(self, path: Path, what: str) -> None:
        """Gives a damaged file a name that nothing reads or writes. Raises `OSError`."""
        aside = path.rename(path.with_name(f"{path.name}.damaged-{secrets.token_hex(4)}"))
        self.tell(f"damaged {what}", f"A file with {what} was damaged, and is set aside as {aside}.")

    def tell_newer(self, what: str) -> None:
        self.tell(f"newer {what}", f"A file with {what} is from a newer Betafite, and is left as it is.")

    def tell_unreadable(self, what: str, error: OSError) -> None:
        self.tell(f"unreadable {what}", f"Can't read {what}: {cause(error)}.")

    def tell(self, topic: str, notice: str) -> None:
        if topic not in self._told:
            self._told.add(topic)
            self._notices.append(printable(notice))

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices


def cause(error: OSError) -> str:
    if isinstance(error, TimeoutError):
        return "another copy of the game is busy with it"
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file stands where its folder should be"
    return (error.strerror or "the system refused").lower()


def put(path: Path, data: bytes) -> None:
    """Writes a file whole, making its folder if need be. Raises `OSError`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, data)


def put_all(files: Files) -> None:
    for path, data in files.items():
        if data is None:
            path.unlink(missing_ok=True)
        else:
            put(path, data)


def oldest_first(folder: Path, pattern: str) -> list[Path]:
    try:
        found = list(folder.glob(pattern))
    except OSError:
        return []
    return sorted(found, key=lambda path: (written_at(path), path))


def written_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
