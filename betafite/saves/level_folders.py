"""Each version of a level has a folder, named by two digests. This finds the folders that belong to a level."""

import os
import re
import secrets
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote

from betafite.saves.json_file import JsonFile
from betafite.saves.log_reader import is_newer, level_in
from betafite.saves.medals import MedalFiles
from betafite.saves.path_encoding import key_digest, path_from, stored_path, version_of
from betafite.saves.records import FILE, KEPT, LOG, Record
from betafite.saves.storage import NEWER, UNREADABLE, FileKind, Storage, oldest_first, reason_for, written_at
from components.data import Data
from components.level import Level
from plates.campaign import shipped
from plates.logs import LARGEST_LOG

FOLDER_NAME = "^[0-9a-f]{16}-[0-9a-f]{16}$"


class StoredLevel(Data):
    key: str
    """Percent-encoded, since a path need not be Unicode."""
    version: str
    level: Level

    def __post_init__(self) -> None:
        if version_of(self.level) != self.version:
            raise ValueError("the level is not the one that was stored")


class LevelFolder:
    """The files of one version of one level. The folder need not be on the disk yet."""

    def __init__(self, storage: Storage, path: Path) -> None:
        self.storage, self.path, self.name = storage, path, path.name
        self.key_digest, _, self.version = path.name.partition("-")
        self.medals = MedalFiles(storage, path)
        self._file = JsonFile(storage, FileKind.GAME, path / "level.json", StoredLevel)
        self._stored = self._file.read()

    @cached_property
    def key(self) -> str | None:
        if not self._stored:
            return next((name for name in shipped() if key_digest(name) == self.key_digest), None)
        key, home = unquote(self._stored.key, errors="surrogatepass"), self.storage.home
        # Format 1 knew the player's own levels by their whole paths.
        path = path_from(key.removeprefix(FILE), home) if key.startswith(FILE) else None
        return FILE + stored_path(path, home) if path and os.path.lexists(path) else key

    @property
    def level(self) -> Level | None:
        """With its solutions, unless `level.json` is lost and it must come from a log."""
        if self._stored:
            return self._stored.level
        logged = (level_in(_first_lines(path)[0]) for path in oldest_first(self.path, "*.jsonl"))
        return next((level for level in logged if level and version_of(level) == self.version), None)

    @property
    def logs(self) -> list[Path]:
        """One for each game. There are several if two copies of the program have played the level at once."""
        return oldest_first(self.path, "game-*.jsonl")

    @property
    def has_commands(self) -> bool:
        return any(_first_lines(path)[1] for path in self.logs)

    @property
    def played_at(self) -> int:
        return max(map(written_at, self.logs), default=0)

    def new_log_path(self) -> Path:
        return self.path / f"game-{secrets.token_hex(4)}.jsonl"

    def read_logs(self) -> dict[str, bytes]:
        """By name, the latest first. Leaves out a newer version's, and one that is only the beginning of another."""
        names = {}
        for path in self.logs:
            try:
                with path.open("rb") as file:
                    text = file.read(LARGEST_LOG + 1)
                if is_newer(text):
                    self.storage.notify(FileKind.GAME, NEWER, path=path)
                else:
                    names[text] = path.name
            except OSError as error:
                self.storage.notify(FileKind.GAME, UNREADABLE, path=path, reason=reason_for(error))
        return {names[text]: text for text in reversed(names) if sum(other.startswith(text) for other in names) == 1}

    def record(self, level: Level | None = None) -> Record:
        """`level` is this version of it, if the caller has it to hand."""
        return self.medals.record(level or (self._stored.level if self._stored else None))

    def store_level(self, key: str, level: Level) -> None:
        self.key = key
        self._stored = StoredLevel(quote(key, ":/ ", errors="surrogatepass"), self.version, level)
        self._file.replace(self._stored)


class FolderIndex:
    def __init__(self, storage: Storage) -> None:
        self._storage, self._path = storage, storage.folder / "games"
        self._by_name: dict[str, LevelFolder] = {}
        self._by_digest: defaultdict[str, dict[str, LevelFolder]] = defaultdict(dict)
        """Each folder under its version, and under the digest of each key that it has had."""
        self._scanned: tuple[int, int] | None = None

    def all(self) -> dict[str, LevelFolder]:
        """By name. Looks again whenever `games/` has changed, as another copy of the game may have added to it."""
        with suppress(OSError):
            status = self._path.stat()
            if self._scanned != (status.st_mtime_ns, status.st_nlink):
                for name in os.listdir(self._path):  # noqa: PTH208
                    if re.fullmatch(FOLDER_NAME, name):
                        self.named(name)
                self._scanned = status.st_mtime_ns, status.st_nlink
        return self._by_name

    def named(self, name: str) -> LevelFolder:
        if name not in self._by_name:
            self.add(LevelFolder(self._storage, self._path / name))
        return self._by_name[name]

    def add(self, folder: LevelFolder) -> None:
        self._by_name[folder.name] = folder
        for digest in (folder.version, folder.key_digest, key_digest(folder.key or "")):
            self._by_digest[digest][folder.name] = folder

    def find(self, key: str, level: Level) -> LevelFolder | None:
        """The folder of this very version."""
        version = version_of(level)
        return next((folder for folder in self.versions(key, level) if folder.version == version), None)

    def versions(self, key: str, level: Level) -> list[LevelFolder]:
        """The folders that count as this level's: under this key, or under one that it was renamed from."""
        known = self.all()
        if key.startswith(KEPT):
            return [folder] if (folder := known.get(key.removeprefix(KEPT).partition("/")[0])) else []
        version, digest = version_of(level), key_digest(key)
        own = [folder for folder in self._under(digest) if folder.key_digest == digest or folder.key == key]
        same_rules = self._under(version, *(folder.version for folder in own))
        found = own + [folder for folder in same_rules if folder not in own and self._renamed(folder.key, key)]
        digests = [folder.key_digest for folder in found]
        found += [folder for folder in self._under(*digests) if folder.key_digest in digests and folder not in found]
        # An author's edits may make a file another level altogether, and two logs' levels may share only a title.
        return [folder for folder in found if folder.version == version or not key.startswith((FILE, LOG))]

    def _under(self, *digests: str) -> list[LevelFolder]:
        return list({name: each for digest in digests for name, each in self._by_digest[digest].items()}.values())

    def _renamed(self, old: str | None, new: str) -> bool:
        if old and old.startswith(FILE) and new.startswith(FILE):
            old_path, new_path = (self._storage.home / key.removeprefix(FILE) for key in (old, new))
            return os.path.lexists(new_path) and not os.path.lexists(old_path)
        return old is not None and ":" not in old and new in shipped() and old not in shipped()


def _first_lines(path: Path) -> tuple[bytes, bytes]:
    with suppress(OSError), path.open("rb") as file:
        return file.readline(), file.readline()
    return b"", b""
