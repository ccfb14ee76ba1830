"""The level files in the player's folder: their own, those that were sent to them, and packs."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from betafite.saves.path_encoding import LEVELS, version_of
from betafite.saves.storage import reason_for
from betafite.text import _
from components.level import Level
from components.message import message
from plates.files.reading import BadInput
from plates.files.writing import file_stem, free_stem, write_whole
from plates.level_files import ENDING, level_files, read_level, write_level_text
from plates.packs import Pack, listed_pack, pack_files, pack_zip
from plates.proofs import stored_solutions


class LevelGroup(NamedTuple):
    """The files under one heading."""

    title: str
    author: str
    folder: Path
    paths: list[Path]
    is_pack: bool = False

    @property
    def heading(self) -> str:
        return _("{title}, by {author}", title=self.title, author=self.author) if self.author else self.title

    def read(self, path: Path) -> Level:
        """Raises `BadInput`."""
        return self.credited(read_level(path))

    def credited(self, level: Level) -> Level:
        """A level that names no author has its pack's."""
        if self.author and not level.author:
            return structs.replace(level, notes=level.notes | {"author": self.author})
        return level


class OnClash(Enum):
    """What to do where another pack has the same title."""

    ASK = auto()
    REPLACE = auto()
    KEEP_BOTH = auto()


class PackClash(Exception):
    def __init__(self, group: LevelGroup) -> None:
        self.group = group


class Library:
    def __init__(self, home: Path) -> None:
        self._own, self._received, self._packs = home / LEVELS, home / "received", home / "packs"
        self.outbox, self.replaced = home / "outbox", home / "replaced"

    def own(self) -> LevelGroup:
        return LevelGroup(_("Your levels"), "", self._own, level_files(self._own))

    def received(self) -> LevelGroup:
        return LevelGroup(_("Sent to you"), "", self._received, level_files(self._received))

    def packs(self) -> list[LevelGroup]:
        groups = [_pack_in(folder) for folder in _contents(self._packs) if not folder.name.startswith(".")]
        return sorted((group for group in groups if group.paths), key=lambda group: group.title.casefold())

    def groups(self) -> list[LevelGroup]:
        return [self.own(), self.received(), *self.packs()]

    def names(self) -> dict[str, list[Path]]:
        """By `NAME` and by `FOLDER/NAME`, in lower case. The player's own level keeps its name to itself."""
        found: dict[str, list[Path]] = {}
        for group in self.groups():
            for path in group.paths:
                for name in (path.stem.casefold(), f"{group.folder.name}/{path.stem}".casefold()):
                    if not found.setdefault(name, []) or found[name][0].parent != self._own:
                        found[name].append(path)
        return found

    def credited(self, path: Path, level: Level) -> Level:
        """The level of any file, as the gallery has it."""
        return _pack_in(path.parent).credited(level) if path.parent.parent == self._packs else level

    def add_level(self, level: Level, text: str | None = None) -> tuple[Path, bool]:
        """Its file, and whether that is new. A level's own `text` is kept as it is. Raises `BadInput`."""
        from plates.level_writer import level_text

        solutions, version = list(stored_solutions(level).values()), version_of(level)
        path = self._received / (_free_stem(self._received, level.title, "level") + ENDING)
        for known_path, known in self._readable():
            if (known.title, version_of(known)) == (level.title, version):
                known_solutions = list(stored_solutions(known).values())
                if all(each in known_solutions for each in solutions):
                    return known_path, False
                if not known_solutions and known_path.parent == self._received:
                    path = known_path  # It came with a win, and so had no pars.
        write_level_text(path, text or level_text(level))
        return path, True

    def add_pack(self, pack: Pack, on_clash: OnClash = OnClash.ASK) -> tuple[LevelGroup, bool]:
        """Its group, and whether that is new. Raises `PackClash` or `BadInput`, with nothing changed."""
        known = self.packs()
        with errors_as_bad_input(self._packs):
            for group in known:
                if re.fullmatch(rf"{re.escape(pack.title)}( \(\d+\))?", group.title) and _holds(group, pack):
                    return group, False
            by_title = {group.title.casefold(): group for group in known}
            old = by_title.get(pack.title.casefold())
            if old and on_clash is OnClash.ASK:
                raise PackClash(old)
            if old and on_clash is OnClash.KEEP_BOTH:
                titles = (f"{pack.title[:54]} ({number})" for number in count(2))
                old, pack = None, structs.replace(pack, title=next(t for t in titles if t.casefold() not in by_title))
            folder = old.folder if old else self._packs / _free_stem(self._packs, pack.title, "pack")
            self._install(pack, folder)
        return _pack_in(folder), True

    def remove(self, path: Path) -> None:
        """Moves a pack or a level out of the gallery. Its games and medals stay. Raises `BadInput`."""
        with errors_as_bad_input(path):
            self._set_aside(path)

    def save_zip(self, pack: Pack) -> Path:
        return self._save_to_send(pack.title, ".zip", pack_zip(pack))

    def save_code(self, title: str, code: str) -> Path:
        return self._save_to_send(title, ".txt", f"{code}\n".encode())

    def _save_to_send(self, title: str, ending: str, data: bytes) -> Path:
        """Under a name that is still free. Raises `BadInput`."""
        path = self.outbox / (_free_stem(self.outbox, title, "levels") + ending)
        with errors_as_bad_input(path):
            self.outbox.mkdir(parents=True, exist_ok=True)
            write_whole(path, data)
        return path

    def _readable(self) -> Iterator[tuple[Path, Level]]:
        for group in self.groups():
            for path in group.paths:
                with suppress(BadInput):
                    yield path, read_level(path)

    def _install(self, pack: Pack, folder: Path) -> None:
        """Whole or not at all."""
        (new := self._packs / f".adding-{secrets.token_hex(6)}").mkdir(parents=True)
        try:
            for name, data in pack_files(pack).items():
                (new / name).write_bytes(data)
            old = self._set_aside(folder) if os.path.lexists(folder) else None
            try:
                new.rename(folder)
            except OSError:
                if old:
                    old.rename(folder)
                raise
        finally:
            shutil.rmtree(new, ignore_errors=True)

    def _set_aside(self, path: Path) -> Path:
        """The player may have edited it, so it is never deleted."""
        self.replaced.mkdir(exist_ok=True)
        return path.rename(self.replaced / (_free_stem(self.replaced, path.stem, "pack") + path.suffix))


@contextmanager
def errors_as_bad_input(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(message("can’t be written. {reason}", reason=reason_for(error))).named(str(path)) from None


def _pack_in(folder: Path) -> LevelGroup:
    manifest, paths = listed_pack(folder)
    return LevelGroup(manifest.title, manifest.author, folder, paths, is_pack=True)


def _holds(group: LevelGroup, pack: Pack) -> bool:
    """Whether it has just these levels, whatever their line endings."""
    if (group.author, len(group.paths)) != (pack.author, len(pack.levels)):
        return False
    pairs = zip(group.paths, pack.levels, strict=True)
    return all(path.read_bytes().splitlines() == data.splitlines() for path, (_name, data) in pairs)


def _contents(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.iterdir())
    return []


def _free_stem(folder: Path, title: str, noun: str) -> str:
    return free_stem(file_stem(title, noun), {path.stem.casefold() for path in _contents(folder)})
