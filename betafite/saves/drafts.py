"""The editor's unsaved work. Each draft is a file of its own, so two editors never overwrite each other's."""

import secrets
from pathlib import Path

from betafite.saves.json_file import JsonFile, encoded
from betafite.saves.storage import FileKind, Files, Storage, oldest_first, write_files
from components.data import Data


class StoredDraft(Data):
    draft: bytes


class DraftFiles:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._folder = storage.folder / "drafts"
        self._work: bytes | None = None
        self._paths: list[Path] = []
        """The drafts last read or written here, which the next one replaces."""

    def read(self) -> bytes | None:
        """The lines that every editor left, the latest first."""
        if self._work is not None or self._write in self._storage.pending:
            return self._work
        paths = reversed(oldest_first(self._folder, "draft-*.json"))
        files = (JsonFile(self._storage, FileKind.DRAFT, path, StoredDraft) for path in paths)
        found = {file.path: stored.draft for file in files if (stored := file.read())}
        self._paths = list(found)
        return b"\n".join(dict.fromkeys(line for work in found.values() for line in work.split(b"\n"))) or None

    def save(self, work: bytes | None) -> None:
        self._work = work
        self._storage.save(FileKind.DRAFT, self._write, self._files)

    def _files(self) -> Files:
        path = self._folder / f"draft-{secrets.token_hex(4)}.json"
        return ({} if self._work is None else {path: encoded(StoredDraft(self._work))}) | dict.fromkeys(self._paths)

    def _write(self) -> None:
        write_files(files := self._files())
        self._paths = [path for path, data in files.items() if data]
