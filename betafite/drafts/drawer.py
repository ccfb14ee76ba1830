"""Unsaved work that is not on the desk. It is stored with the desk's own, a line of JSON to each."""

import os
from pathlib import Path

import msgspec
from msgspec.structs import replace

from betafite.drafts.work import Unsaved
from betafite.saves.paths import path_from, stored_path


class Drawer:
    def __init__(self, stored: bytes | None, home: Path) -> None:
        self._home = home
        self.works: list[Unsaved] = []
        """The latest first."""
        self._unread: list[bytes] = []
        """Lines from a later version, perhaps, which are kept as they are."""
        for line in (stored or b"").splitlines():
            try:
                self.works.append(self._with_whole_path(msgspec.json.decode(line, type=Unsaved)))
            except (msgspec.DecodeError, UnicodeDecodeError):
                self._unread.append(line)

    def stored(self, on_desk: Unsaved | None) -> bytes | None:
        lines = [msgspec.json.encode(self._with_stored_path(each)) for each in (on_desk, *self.works) if each]
        return b"\n".join(lines + self._unread) or None

    def _with_whole_path(self, work: Unsaved) -> Unsaved:
        return replace(work, path=work.path and os.fsencode(path_from(os.fsdecode(work.path), self._home)))

    def _with_stored_path(self, work: Unsaved) -> Unsaved:
        return replace(work, path=work.path and os.fsencode(stored_path(Path(os.fsdecode(work.path)), self._home)))
