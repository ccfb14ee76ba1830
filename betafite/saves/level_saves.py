"""A shelf is the folder for one version of one level. Its name is made of two digests, never of a player's text."""

import os
import re
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote

from betafite.saves.digests import key_digest, version_of
from betafite.saves.disk import Disk, oldest_first, written_at
from betafite.saves.documents import Document
from betafite.saves.paths import path_from, stored_path
from betafite.saves.records import FILE, LOG, Record
from betafite.saves.salvage import level_in
from betafite.saves.saved_game import LOGS, WHAT
from betafite.saves.wins import Wins
from components.data import Data
from components.level import Level
from plates.campaign import shipped

SHELF_NAME = "^[0-9a-f]{16}-[0-9a-f]{16}$"
KEPT = "kept:"


class Label(Data):
    key: str
    """Percent-encoded, since a path need not be Unicode."""
    version: str
    level: Level

    def __post_init__(self) -> None:
        if version_of(self.level) != self.version:
            raise ValueError("the level is not the one that was stored")


class LevelSaves:
    def __init__(self, disk: Disk, folder: Path) -> None:
        self.folder = folder
        self._home = disk.folder.parent
        self.name = folder.name
        self.key_digest, _, self.version = folder.name.partition("-")
        self.wins = Wins(disk, folder)
        self._document = Document(disk, folder / "level.json", Label, WHAT)

    @cached_property
    def _label(self) -> Label | None:
        return self._document.read()

    @cached_property
    def key(self) -> str | None:
        if self._label:
            return self._present_key(unquote(self._label.key, errors="surrogatepass"))
        return next((name for name in shipped() if key_digest(name) == self.key_digest), None)

    @property
    def own_key(self) -> str:
        """The key that opens this very version."""
        return KEPT + self.name

    @property
    def level(self) -> Level | None:
        """With its solutions, unless only a log is left to tell of it."""
        if self._label:
            return self._label.level
        for path in oldest_first(self.folder, "*.jsonl"):
            level = level_in(_first_lines(path)[0])
            if level and version_of(level) == self.version:
                return level
        return None

    def record(self, level: Level | None = None) -> Record:
        """`level` is this version of it, if the caller has it to hand."""
        return self.wins.record(level or (self._label.level if self._label else None))

    @property
    def played(self) -> bool:
        return any(_first_lines(path)[1] for path in oldest_first(self.folder, LOGS))

    @property
    def played_at(self) -> int:
        return max(map(written_at, oldest_first(self.folder, LOGS)), default=0)

    def label(self, key: str, level: Level) -> None:
        self.key = key
        self._label = Label(quote(key, ":/ ", errors="surrogatepass"), self.version, level)
        self._document.replace(self._label)

    def _present_key(self, stored: str) -> str:
        """Format 1 knew the player's own levels by their whole paths."""
        path = path_from(stored.removeprefix(FILE), self._home) if stored.startswith(FILE) else None
        return FILE + stored_path(path, self._home) if path and os.path.lexists(path) else stored


class LevelSavesIndex:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._folder = disk.folder / "games"
        self._known: dict[str, LevelSaves] = {}
        self._index: defaultdict[str, list[LevelSaves]] = defaultdict(list)
        """Each shelf under its version, and under the digest of each key that it has had."""
        self._listed: tuple[int, int] | None = None

    def all(self) -> list[LevelSaves]:
        """Those on the disk, and those that are waiting for it."""
        self._look()
        return list(self._known.values())

    def named(self, name: str) -> LevelSaves:
        if name not in self._known:
            self._known[name] = LevelSaves(self._disk, self._folder / name)
            self._enter(self._known[name])
        return self._known[name]

    def label(self, shelf: LevelSaves, key: str, level: Level) -> None:
        shelf.label(key, level)
        self._enter(shelf)

    def current(self, key: str, level: Level) -> LevelSaves:
        """The shelf for this version of the level, which may be a new one."""
        return self.find(key, level) or self.named(f"{key_digest(key)}-{version_of(level)}")

    def find(self, key: str, level: Level) -> LevelSaves | None:
        version = version_of(level)
        return next((shelf for shelf in self.of(key, level) if shelf.version == version), None)

    def of(self, key: str, level: Level) -> list[LevelSaves]:
        """The shelves that count as this level's: its versions, under this key or under one it was renamed from."""
        self._look()
        if key.startswith(KEPT):
            return [shelf] if (shelf := self._known.get(key.removeprefix(KEPT))) else []
        version, digest = version_of(level), key_digest(key)
        own = [shelf for shelf in self._marked([digest]) if shelf.key_digest == digest or shelf.key == key]
        twins = self._marked([version, *(shelf.version for shelf in own)])
        found = own + [
            shelf
            for shelf in twins
            if shelf not in own and shelf.key and _renamed(shelf.key, key, self._disk.folder.parent)
        ]
        digests = [shelf.key_digest for shelf in found]
        found += [shelf for shelf in self._marked(digests) if shelf.key_digest in digests and shelf not in found]
        # An author's edits may make a file another level altogether, and two logs' levels may share only a title.
        return [shelf for shelf in found if shelf.version == version or not key.startswith((FILE, LOG))]

    def _enter(self, shelf: LevelSaves) -> None:
        for mark in (shelf.version, shelf.key_digest, key_digest(shelf.key) if shelf.key else shelf.key_digest):
            if shelf not in self._index[mark]:
                self._index[mark].append(shelf)

    def _marked(self, marks: list[str]) -> list[LevelSaves]:
        return list(dict.fromkeys(shelf for mark in marks for shelf in self._index.get(mark, ())))

    def _look(self) -> None:
        """Finds the shelves that are new on the disk, as another copy of the game may have made some."""
        with suppress(OSError):
            status = self._folder.stat()
            if self._listed != (status.st_mtime_ns, status.st_nlink):
                for name in os.listdir(self._folder):  # noqa: PTH208
                    if re.fullmatch(SHELF_NAME, name):
                        self.named(name)
                self._listed = status.st_mtime_ns, status.st_nlink


def _renamed(old: str, new: str, home: Path) -> bool:
    if old.startswith(FILE) and new.startswith(FILE):
        return os.path.lexists(home / new.removeprefix(FILE)) and not os.path.lexists(home / old.removeprefix(FILE))
    return ":" not in old and new in shipped() and old not in shipped()


def _first_lines(path: Path) -> tuple[bytes, bytes]:
    try:
        with path.open("rb") as file:
            return file.readline(), file.readline()
    except OSError:
        return b"", b""
