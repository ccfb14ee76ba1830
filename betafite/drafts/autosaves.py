"""The levels that were left with unsaved changes, stored as a line of JSON each."""

import os
from collections.abc import Callable
from pathlib import Path

import msgspec

from betafite.drafts.document import Autosave
from betafite.saves.path_encoding import path_from, stored_path


class AutosaveStore:
    """Every unsaved level but the one that is open."""

    def __init__(self, stored: bytes | None, home: Path) -> None:
        self._home = home
        self.entries: list[Autosave] = []
        """The latest first."""
        self._unread: list[bytes] = []
        """Lines from a later version, perhaps, which are kept as they are."""
        for line in (stored or b"").splitlines():
            try:
                unsaved = msgspec.json.decode(line, type=Autosave)
                self.entries.append(_with_path(unsaved, lambda path: path_from(path, home)))
            except (msgspec.DecodeError, UnicodeDecodeError):
                self._unread.append(line)

    def stored(self, current: Autosave | None) -> bytes | None:
        """The bytes to store, with the open level's changes first."""
        entries = filter(None, (current, *self.entries))
        portable = [_with_path(each, lambda path: stored_path(Path(path), self._home)) for each in entries]
        return b"\n".join([*map(msgspec.json.encode, portable), *self._unread]) or None


def _with_path(unsaved: Autosave, convert: Callable[[str], Path | str]) -> Autosave:
    return msgspec.structs.replace(unsaved, path=unsaved.path and os.fsencode(convert(os.fsdecode(unsaved.path))))
