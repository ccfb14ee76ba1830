"""A small JSON file with a format number, which is replaced whole."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from betafite.saves.storage import NEWER, UNREADABLE, FileKind, Storage, reason_for, write_files

FORMAT = 4
"""Each earlier format differs only in lacking some keys, which all have defaults."""

T = TypeVar("T")


class JsonFile(Generic[T]):
    """A change is a function of what is stored, so it can wait out a full disk and merge with another copy's."""

    def __init__(self, storage: Storage, kind: FileKind, path: Path, schema: type[T]) -> None:
        self.path = path
        self._storage, self._kind, self._schema = storage, kind, schema
        self._changes: list[Callable[[T | None], T]] = []

    def read(self) -> T | None:
        """What is stored, with the changes that are still unwritten. None if there is nothing that can be read."""
        try:
            return self._changed(self._load())
        except OSError as error:
            self._storage.notify(self._kind, UNREADABLE, path=self.path, reason=reason_for(error))
            return self._changed(None)

    def change(self, change: Callable[[T | None], T]) -> None:
        self._changes.append(change)
        self._storage.save(self._kind, self._write, lambda: {self.path: encoded(self.read())})

    def replace(self, value: T) -> None:
        self._changes.clear()
        self.change(lambda _: value)

    def _changed(self, stored: T | None) -> T | None:
        return reduce(lambda value, change: change(value), self._changes, stored)

    def _write(self) -> None:
        with self._storage.lock():
            stored = self._load()
            if (value := self._changed(stored)) != stored:
                write_files({self.path: encoded(value)})
        self._changes.clear()

    def _load(self) -> T | None:
        try:
            fields = msgspec.json.decode(self.path.read_bytes(), type=dict[str, Any])
            if msgspec.convert(fields.pop("format", None), int) <= FORMAT:
                return msgspec.convert(fields, self._schema)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (msgspec.DecodeError, ValueError, RecursionError):
            self._storage.set_aside(self._kind, self.path)
            return None
        # The newer game keeps its file, and this one goes on beside it.
        self._storage.notify(self._kind, NEWER, path=self.path)
        self.path = self.path.with_stem(f"{self.path.stem}.format-{FORMAT}")
        return self._load()


def encoded(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode({"format": FORMAT} | msgspec.to_builtins(value))) + b"\n"
