"""A night's journal as a file: a line for each entry, with a checksum of all that came before."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec

from betafite.night.journal import Began, Entry
from betafite.night.night import Night
from betafite.saves.storage import DAMAGED, FileKind, Files, Storage, append_whole, damaged_name, write_files
from betafite.text import N_
from components.refusals import Refused

FORMAT = 1
HEADER = b'{"format":%d}\n' % FORMAT
FORKED = N_("Another copy of the game has played this night too. Both are listed among the past nights.")


class Header(msgspec.Struct):
    format: int


def is_newer(text: bytes) -> bool:
    with suppress(msgspec.DecodeError, ValueError, RecursionError):
        return msgspec.json.decode(text.partition(b"\n")[0], type=Header).format > FORMAT
    return False


def read_night(text: bytes) -> Night | None:
    """The night as far as its lines are sound."""
    night, entries = None, _entries(text)
    with suppress(msgspec.DecodeError, ValueError, RecursionError, Refused):
        if isinstance(began := next(entries, None), Began):
            night = Night.reopened(began)
            for entry in entries:
                night.follow(entry)
    return night


def _entries(text: bytes) -> Iterator[Entry]:
    checksum = 0
    for line in text.split(b"\n")[1:-1]:
        stated, entry = msgspec.json.decode(line, type=tuple[int, msgspec.Raw])
        if stated != (checksum := crc32(entry, checksum)):
            return
        yield msgspec.json.decode(entry, type=Entry)


class JournalWriter:
    """Holds the file's text in memory, and appends to the file whatever that lacks."""

    def __init__(self, storage: Storage, night: Night, new_path: Callable[[], Path], path: Path, found: bytes) -> None:
        """`found` is what the file held when `night` was read from it."""
        self.path, self._storage, self._night, self._new_path = path, storage, night, new_path
        sound = found.split(b"\n")[1:-1][: len(night.entries)]
        self.text = bytearray(HEADER + b"".join(line + b"\n" for line in sound))
        self._entries, self._checksum = len(sound), msgspec.json.decode(sound[-1])[0] if sound else 0
        self._damaged = found if found and found != self.text else None
        self._written = 0 if self._damaged else len(found)

    @property
    def behind(self) -> bool:
        return self._written != len(self.text)

    def save(self) -> None:
        for entry in map(msgspec.json.encode, self._night.entries[self._entries :]):
            self._entries, self._checksum = self._entries + 1, crc32(entry, self._checksum)
            self.text += b"[%d,%b]\n" % (self._checksum, entry)
        if self.behind:
            self._storage.save(FileKind.GAME, self._write, self._files)

    def _files(self) -> Files:
        return {self.path: bytes(self.text)}

    def _write(self) -> None:
        with self._storage.lock():
            found = self.path.read_bytes() if self.path.exists() else b""
            if found == self._damaged:
                write_files({(copy := damaged_name(self.path)): found} | self._files())
                self._storage.notify(FileKind.GAME, DAMAGED, path=copy)
            elif not found:
                write_files(self._files())
            elif self.text.startswith(found):
                append_whole(self.path, self.text[len(found) :], len(found))
            elif not found.startswith(self.text):
                # A journal has one writer. The copy of the game that first went its own way keeps it.
                self._storage.notify(FileKind.GAME, FORKED)
                self.path = self._new_path()
                write_files(self._files())
        self._written, self._damaged = len(self.text), None
