"""The editor's unsaved work. Each draft is a file of its own, so two editors never overwrite each other's."""

import secrets
from pathlib import Path

from betafite.saves.disk import Disk, oldest_first, put
from betafite.saves.documents import Document, encoded
from components.data import Data

WHAT = "the editor's draft"


class StoredDraft(Data):
    draft: bytes


class Drafts:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._folder = disk.folder / "drafts"
        self._work: bytes | None = None
        self._unsaved = False
        self._path: Path | None = None
        """The draft last read or written here, which the next one supersedes."""

    def latest(self) -> bytes | None:
        if self._unsaved or self._work is not None:
            return self._work
        for path in reversed(oldest_first(self._folder, "draft-*.json")):
            document = Document(self._disk, path, StoredDraft, WHAT)
            if found := document.read():
                self._path = document.path
                return found.draft
        return None

    def save(self, work: bytes | None) -> None:
        self._work, self._unsaved = work, True
        self._disk.save(self._write, WHAT)

    def _write(self) -> None:
        path = None
        if self._work is not None:
            path = self._folder / f"draft-{secrets.token_hex(4)}.json"
            put(path, encoded(StoredDraft(self._work)))
        superseded, self._path, self._unsaved = self._path, path, False
        if superseded:
            superseded.unlink(missing_ok=True)
