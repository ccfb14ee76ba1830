"""The editor's unsaved work. Each draft is a file of its own, so two editors never overwrite each other's."""

import secrets
from pathlib import Path

from betafite.saves.disk import Disk, Files, oldest_first, put_all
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
        self._paths: list[Path] = []
        """The drafts last read or written here, which the next one supersedes."""

    def latest(self) -> bytes | None:
        """The lines that every editor left, the latest first."""
        if self._unsaved or self._work is not None:
            return self._work
        paths = reversed(oldest_first(self._folder, "draft-*.json"))
        documents = (Document(self._disk, path, StoredDraft, WHAT) for path in paths)
        read = [(found.draft, document.path) for document in documents if (found := document.read())]
        self._paths = [path for _, path in read]
        return b"\n".join(dict.fromkeys(line for work, _ in read for line in work.split(b"\n"))) or None

    def save(self, work: bytes | None) -> None:
        self._work, self._unsaved = work, True
        self._disk.save(self._write, WHAT, self._files)

    def _files(self) -> Files:
        """The new draft, and then those that it supersedes."""
        path = self._folder / f"draft-{secrets.token_hex(4)}.json"
        return ({} if self._work is None else {path: encoded(StoredDraft(self._work))}) | dict.fromkeys(self._paths)

    def _write(self) -> None:
        files = self._files()
        put_all(files)
        self._paths, self._unsaved = [path for path, data in files.items() if data], False
