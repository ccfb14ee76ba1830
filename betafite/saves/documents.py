"""A small JSON file with a format number, which is replaced whole."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from betafite.saves.disk import Disk, put

FORMAT = 2
"""Format 1 differs only in lacking some keys, which all have defaults."""

T = TypeVar("T")


class Document(Generic[T]):
    """Changes are functions of what is stored, so they wait out a full disk and merge with another copy's."""

    def __init__(self, disk: Disk, path: Path, kind: type[T], what: str) -> None:
        self.path = path
        self.beside_newer = False
        self._disk = disk
        self._kind = kind
        self._what = what
        self._changes: list[Callable[[T | None], T]] = []

    @property
    def unsaved(self) -> bool:
        return bool(self._changes)

    def read(self) -> T | None:
        """What is stored, with the changes that are still waiting. None if there is nothing that can be read."""
        try:
            return self._changed(self._load())
        except OSError as error:
            self._disk.tell_unreadable(self._what, error)
            return self._changed(None)

    def change(self, change: Callable[[T | None], T]) -> None:
        self._changes.append(change)
        self._disk.save(self._write, self._what, lambda: {self.path: encoded(self.read())})

    def replace(self, value: T) -> None:
        self._changes.clear()
        self.change(lambda _: value)

    def _changed(self, value: T | None) -> T | None:
        for change in self._changes:
            value = change(value)
        return value

    def _write(self) -> None:
        with self._disk.lock():
            stored = self._load()
            if (value := self._changed(stored)) != stored:
                put(self.path, encoded(value))
        self._changes.clear()

    def _load(self) -> T | None:
        try:
            fields = msgspec.json.decode(self.path.read_bytes(), type=dict[str, Any])
            version = msgspec.convert(fields.pop("format", None), int)
            if version <= FORMAT:
                return msgspec.convert(fields, self._kind)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (msgspec.DecodeError, ValueError, RecursionError):
            self._disk.set_aside(self.path, self._what)
            return None
        # The newer game keeps its file, and this one goes on beside it.
        self._disk.tell_newer(self._what)
        self.beside_newer = True
        self.path = self.path.with_stem(f"{self.path.stem}.format-{FORMAT}")
        return self._load()


def encoded(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode({"format": FORMAT} | msgspec.to_builtins(value))) + b"\n"
