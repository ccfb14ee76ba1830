"""Writing to a disk that may fail: a write is retried until it works, and the player is told of each trouble once."""

import fnmatch
import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from pathlib import Path

from filelock import BaseFileLock, FileLock

from betafite.text import N_, words
from components.message import Message, message, printable
from plates.files.reading import BadInput
from plates.files.writing import write_whole

LOCK_TIMEOUT_S = 1.0

Files = dict[Path, bytes | None]
"""What some files should hold, in the order of writing. None deletes a file."""


class FileKind(Enum):
    """Each value is what the player is told while such a file can't be written."""

    GAME = N_("Your game is not saved.")
    MEDALS = N_("Your medals are not saved.")
    SETTINGS = N_("Your settings are not saved.")
    STORY = N_("Your place in the story is not saved.")
    DRAFT = N_("The editor’s draft is not saved.")
    RECORDING = N_("The recording is not saved.")


DAMAGED = N_("A damaged file is set aside as {path}.")
NEWER = N_("{path} is from a newer Betafite, and is left as it is.")
UNREADABLE = N_("Can’t read {path}. {reason}")
UNWRITTEN = N_("{what} {reason} Play on: the game keeps trying.")


class Storage:
    """The `saves` folder, the writes that have yet to succeed, and the notices that have yet to be shown."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / "saves"
        self.pending: dict[Callable[[], None], tuple[FileKind, Callable[[], Files]]] = {}
        self._told: set[tuple[FileKind, str]] = set()
        self._notices: list[Message] = []

    def save(self, kind: FileKind, write: Callable[[], None], files: Callable[[], Files]) -> None:
        """Calls `write`, and again at each retry until it raises no `OSError`. `files` gives what it would write."""
        self.pending[write] = kind, files
        self.retry()

    def retry(self) -> None:
        for write, (kind, _) in list(self.pending.items()):
            try:
                write()
                del self.pending[write]
            except OSError as error:
                self.notify(kind, UNWRITTEN, what=message(kind.value), reason=reason_for(error))

    def lock(self) -> BaseFileLock:
        """Held from reading a small file to replacing it, so that no change by another copy of the game is lost."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / "writing.lock", timeout=LOCK_TIMEOUT_S)

    def set_aside(self, kind: FileKind, path: Path) -> None:
        self.notify(kind, DAMAGED, path=path.rename(damaged_name(path)))

    def notify(self, kind: FileKind, text: str, **facts: object) -> None:
        if (kind, text) not in self._told:
            self._told.add((kind, text))
            self._notices.append(message(text, **facts))

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return [printable(words(notice)) for notice in notices]

    def copy_to(self, folder: Path) -> None:
        """Copies the player's files to a new folder, with all that is still unwritten. Raises `BadInput`."""
        readable: Files = {}
        found = (Path(parent, name) for parent, _, names in os.walk(self.home) for name in names)
        for path in sorted(found, key=written_at):  # The order of writing says which game was played last.
            with suppress(OSError):
                if path.is_file() and path.suffix != ".lock":
                    readable[path] = path.read_bytes()
        try:
            if folder.exists() and any(folder.iterdir()):
                raise BadInput(message("{folder} has files in it. Name a new folder.", folder=str(folder)))
            if folder.resolve().is_relative_to(self.home.resolve()):
                raise BadInput(message("That is inside the folder that can’t be written. Name another place."))
            for files in (readable, *(unwritten() for _, unwritten in list(self.pending.values()))):
                write_files({folder / self._relative(path): data for path, data in files.items()})
        except OSError as error:
            raise BadInput(message("Can’t save there. {reason}", reason=reason_for(error))) from None

    def _relative(self, path: Path) -> Path:
        """A recording may lie anywhere, and goes at the top of a copy."""
        return path.relative_to(self.home if path.is_relative_to(self.home) else path.parent)


def reason_for(error: OSError) -> Message:
    if isinstance(error, TimeoutError):
        return message("Another copy of the game is busy with the folder.")
    if isinstance(error, FileExistsError | NotADirectoryError):
        return message("A file stands where a folder should be.")
    return message("The system says: {reason}.", reason=error.strerror or str(error))


def damaged_name(path: Path) -> Path:
    """A name that the game never reads or writes again."""
    return path.with_name(f"{path.name}.damaged-{secrets.token_hex(4)}")


def write_files(files: Files) -> None:
    """Replaces each file whole, making its folder if need be. Raises `OSError`."""
    for path, data in files.items():
        if data is None:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, data)


def append_whole(path: Path, data: bytes | bytearray, size_before: int) -> int:
    """Returns where the data ends in the file. Raises `OSError`, with the file cut back to its size before."""
    with path.open("ab", buffering=0) as file:
        try:
            while data:
                data = data[file.write(data) :]
        except OSError:
            file.truncate(size_before)
            raise
        return file.tell()


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return 0


def oldest_first(folder: Path, pattern: str) -> list[Path]:
    with suppress(OSError):
        found = [folder / name for name in fnmatch.filter(os.listdir(folder), pattern)]  # noqa: PTH208 (it is quicker)
        return sorted(found, key=lambda path: (written_at(path), path)) if found[1:] else found
    return []


def written_at(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0
