"""Keeps the player's files for the window."""

import os
from contextlib import suppress
from functools import partial
from operator import attrgetter
from pathlib import Path
from time import monotonic
from typing import Annotated

from msgspec import Meta, ValidationError, convert, structs
from platformdirs import user_data_path

from betafite.saves.copying import copy_home
from betafite.saves.digests import version_of
from betafite.saves.disk import Disk
from betafite.saves.documents import Document
from betafite.saves.drafts import Drafts
from betafite.saves.journal import Journal
from betafite.saves.level_saves import KEPT, SHELF_NAME, LevelSaves, LevelSavesIndex
from betafite.saves.paths import LEVELS, path_from, stored_path
from betafite.saves.records import FILE, LevelSession, Record, Settings, Streak
from betafite.saves.saved_game import WHAT, SavedGame
from betafite.saves.session import StoredSession, start_recording
from components.data import Data
from components.level import Level
from plates.campaign import load_level, shipped
from plates.files.reading import BadInput

RETRY_EVERY_S = 2.0


class LastOpened(Data):
    shelf: Annotated[str, Meta(pattern=SHELF_NAME)]
    by_own_key: bool = False


class SaveStore:
    """The player's files, in `home`, else in BETAFITE_HOME, else in the platform's own folder."""

    def __init__(self, home: Path | None = None) -> None:
        home = Path(home or os.environ.get("BETAFITE_HOME") or user_data_path("betafite", appauthor=False)).absolute()
        self.home = home
        self.levels_folder = home / LEVELS
        self.clips_folder = home / "clips"
        for folder in (self.levels_folder, self.clips_folder):
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
        self._disk = disk = Disk(home / "saves")
        self._shelves = LevelSavesIndex(disk)
        self._drafts = Drafts(disk)
        self._settings = Document(disk, disk.folder / "settings.json", Settings, "your settings")
        self._streak = Document(disk, disk.folder / "streak.json", Streak, "your streak")
        self._last = Document(disk, disk.folder / "last.json", LastOpened, WHAT)
        self._sessions: dict[LevelSaves, StoredSession] = {}
        self._recordings: dict[LevelSaves, Journal] = {}
        self._retry_at = 0.0
        self.settings = self._settings.read() or Settings()
        self.streak = self._streak.read() or Streak()

    @property
    def unwritten(self) -> list[str]:
        return list(dict.fromkeys(write.what for write in self._disk.pending))

    def retry(self) -> None:
        self._disk.catch_up()

    def save_copy(self, folder: Path) -> None:
        copy_home(self.home, folder, [write.files() for write in self._disk.pending])

    def key_of(self, path: Path) -> str:
        """A shipped level is known by its name, wherever the game is installed, and any other by its path."""
        real = Path(os.path.realpath(path))
        shipped_name = next(
            (each.name for each in shipped().values() if each.path.name == real.name and each.path.resolve() == real),
            None,
        )
        return shipped_name or FILE + stored_path(path, self.home)

    def path_of(self, key: str) -> Path:
        return path_from(key.removeprefix(FILE), self.home)

    def save_settings(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        self._settings.change(partial(_with_changes, before, settings))

    def save_streak(self, streak: Streak) -> None:
        self.streak = streak
        self._streak.change(partial(_later_streak, streak))

    def open_session(
        self, key: str, level: Level, from_start: bool = False, record: Path | None = None
    ) -> LevelSession:
        """`record` is a further log to write, each time that this level is open.

        If it can't be made this raises `BadInput`, with nothing changed."""
        shelf = self._shelves.current(key, level)
        if not from_start and not self._opened(shelf) and (older := self._older_game(key, level)):
            shelf, saved = older
            level = saved.game.level
        else:
            saved = self._open(shelf, level)
        if record:
            record = record.absolute()
            try:
                start_recording(record, level, self._disk.folder)
            except BadInput:
                self._put_back(shelf, saved)
                raise
        if from_start:
            # The last run may have ended between logging a win and storing it.
            shelf.wins.add(saved, level)
            saved.restart()
        return self._seat(key, level, shelf, saved, record)

    def resume(self) -> LevelSession | None:
        last = self._last.read()
        shelf = self._shelves.named(last.shelf) if last else None
        shelf = shelf or max(self._shelves.all(), key=attrgetter("played_at"), default=None)
        if shelf is None or (level := shelf.level) is None:
            return None
        key = shelf.key if shelf.key and not (last and last.by_own_key) else shelf.own_key
        if key in shipped():
            # Its words and pars may have changed since.
            with suppress(BadInput):
                level = now if version_of(now := load_level(key)) == shelf.version else level
        return self._seat(key, level, shelf, self._open(shelf, level), None)

    def record(self, key: str, level: Level) -> Record:
        shelves, version = self._shelves.of(key, level), version_of(level)
        if len(shelves) > 1:
            shelves.sort(key=lambda shelf: (shelf.version == version, shelf.played_at), reverse=True)
        records = [shelf.record(level if shelf.version == version else None) for shelf in shelves]
        medals = frozenset(medal for each in records for medal in each.medals)
        bests = next((each.bests for each in records if each.bests), {})
        return Record(medals, bests, any(each.won_with_help for each in records))

    def unlisted_levels(self, known: dict[str, Level]) -> dict[str, Level]:
        claimed = {self._shelves.find(key, level) for key, level in known.items()}
        found: dict[str, Level] = {}
        for shelf in sorted(set(self._shelves.all()) - claimed, key=attrgetter("played_at", "name"), reverse=True):
            if (self._played(shelf) or shelf.record().won) and (level := shelf.level):
                taken = shelf.key in known or shelf.key in found
                found[shelf.key if shelf.key and not taken else shelf.own_key] = level
        return found

    def save_draft(self, draft: bytes | None) -> None:
        self._drafts.save(draft)

    def draft(self) -> bytes | None:
        return self._drafts.latest()

    def take_notices(self) -> list[str]:
        """The window asks often, so this is also when a write that failed is tried again."""
        if monotonic() >= self._retry_at:
            self._disk.catch_up()
            self._retry_at = monotonic() + RETRY_EVERY_S
        return self._disk.take_notices()

    def _older_game(self, key: str, level: Level) -> tuple[LevelSaves, SavedGame] | None:
        """The game on the version that was played last, if it is still in progress."""
        shelf = max(filter(self._opened, self._shelves.of(key, level)), key=attrgetter("played_at"), default=None)
        if shelf is None or (older := shelf.level) is None:
            return None
        saved = self._open(shelf, older)
        if saved.in_progress:
            return shelf, saved
        self._put_back(shelf, saved)
        return None

    def _in_memory(self, shelf: LevelSaves) -> SavedGame | None:
        """A game that is still open, or that the disk has yet to take."""
        session = self._sessions.get(shelf)
        return session.saved if session and not session.saved.released else None

    def _opened(self, shelf: LevelSaves) -> bool:
        return bool(self._in_memory(shelf) or shelf.played_at)

    def _played(self, shelf: LevelSaves) -> bool:
        saved = self._in_memory(shelf)
        return bool(saved and saved.game.node.parent) or shelf.played

    def _open(self, shelf: LevelSaves, level: Level) -> SavedGame:
        return self._in_memory(shelf) or SavedGame(self._disk, shelf.folder, level)

    def _put_back(self, shelf: LevelSaves, saved: SavedGame) -> None:
        if saved is not self._in_memory(shelf):
            saved.release()

    def _seat(self, key: str, level: Level, shelf: LevelSaves, saved: SavedGame, record: Path | None) -> LevelSession:
        by_own_key = key.startswith(KEPT)
        if not by_own_key:
            self._shelves.label(shelf, key, level)
        self._last.replace(LastOpened(shelf.name, by_own_key))
        if earlier := self._sessions.get(shelf):
            earlier.hand_over()
        self._sessions = {each: session for each, session in self._sessions.items() if not session.saved.released}
        if record:
            self._recordings[shelf] = Journal(saved.game, record, epoch=0 if saved.game.commands else saved.seconds)
        elif shelf in self._recordings:
            self._recordings[shelf].retell(saved.game, saved.seconds)
        self._sessions[shelf] = StoredSession(self._disk, key, level, saved, shelf.wins, self._recordings.get(shelf))
        return self._sessions[shelf]


def _with_changes(before: Settings, after: Settings, stored: Settings | None) -> Settings:
    """Only what changed here is applied, since another copy of the game may have changed the rest."""
    if stored is None:
        stored = before = Settings()
    changed = {name: value for name, value in structs.asdict(after).items() if value != getattr(before, name)}
    touched = {action for action in before.keys | after.keys if before.keys.get(action) != after.keys.get(action)}
    keys = {action: names for action, names in stored.keys.items() if action not in touched}
    keys |= {action: names for action, names in after.keys.items() if action in touched}
    for name, value in (changed | {"keys": keys}).items():
        # A value out of range would make the whole file unreadable.
        with suppress(ValidationError):
            stored = convert(structs.asdict(stored) | {name: value}, Settings)
    return stored


def _later_streak(streak: Streak, stored: Streak | None) -> Streak:
    stored = stored or streak
    return structs.replace(
        max(streak, stored, key=attrgetter("run", "level", "length")), best=max(stored.best, streak.best)
    )
