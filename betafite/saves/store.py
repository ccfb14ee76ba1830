"""`SaveStore`, through which the rest of the game reads and writes the player's files."""

import datetime
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from operator import attrgetter
from pathlib import Path
from time import monotonic
from typing import Annotated

from msgspec import Meta, ValidationError, convert, field, structs

from betafite.home import usual_home
from betafite.saves.dailies import DailyLevels
from betafite.saves.drafts import DraftFiles
from betafite.saves.earlier_order import KeptOpen, open_by_earlier_rule
from betafite.saves.friends import Friends
from betafite.saves.json_file import JsonFile
from betafite.saves.level_folders import FOLDER_NAME, FolderIndex, LevelFolder
from betafite.saves.library import Library
from betafite.saves.log_writer import LogWriter
from betafite.saves.nights import NightFiles, StoredNight
from betafite.saves.path_encoding import LEVELS, key_digest, path_from, stored_path, version_of
from betafite.saves.records import FILE, KEPT, LevelSession, Record, Settings, Story, Streak, day_of_key
from betafite.saves.session import StoredSession
from betafite.saves.storage import FileKind, Storage, reason_for
from betafite.text import _
from components.data import Data
from components.level import Level
from components.message import message
from plates.campaign import load_level, shipped
from plates.files.reading import BadInput
from plates.files.writing import write_whole
from plates.logs import header_line

RETRY_EVERY_S = 2.0


class LastOpened(Data):
    """The folder of the game to resume, and whether a `kept:` key opened it."""

    folder: Annotated[str, Meta(pattern=FOLDER_NAME)] = field(name="shelf")
    kept: bool = field(default=False, name="by_own_key")


class LastNight(Data):
    """The night to resume. It is empty once a level has been opened since."""

    name: str = ""


class SaveStore:
    """The player's files, in `home`, else in BETAFITE_HOME, else in the platform's own folder."""

    def __init__(self, home: Path | None = None) -> None:
        home = Path(home).absolute() if home else usual_home()
        self.library, self.friends, self.prints_folder = Library(home), Friends(home), home / "prints"
        self.home, self.levels_folder, self.clips_folder = home, home / LEVELS, home / "clips"
        for folder in (self.levels_folder, self.clips_folder):
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
        self._storage = storage = Storage(home)
        self._folders = FolderIndex(storage)
        self._settings = JsonFile(storage, FileKind.SETTINGS, storage.folder / "settings.json", Settings)
        self._last = JsonFile(storage, FileKind.GAME, storage.folder / "last.json", LastOpened)
        self._kept_open = JsonFile(storage, FileKind.GAME, storage.folder / "opened.json", KeptOpen)
        self._story = JsonFile(storage, FileKind.STORY, storage.folder / "story.json", Story)
        self._sessions: list[StoredSession] = []
        self._recordings: dict[LevelFolder, LogWriter] = {}
        self._retry_at = 0.0
        self.settings = self._settings.read() or Settings()
        self.streak = JsonFile(storage, FileKind.MEDALS, storage.folder / "streak.json", Streak).read() or Streak()
        self.story = self._story.read() or Story()
        self.nights, self.dailies = NightFiles(storage), DailyLevels(storage, self._folders)
        self._last_night = JsonFile(storage, FileKind.GAME, storage.folder / "last-night.json", LastNight)
        drafts = DraftFiles(storage)
        self.draft, self.save_draft = drafts.read, drafts.save
        self.retry, self.save_copy = storage.retry, storage.copy_to

    @property
    def unwritten(self) -> list[str]:
        """A sentence for each kind of file that could not be written yet."""
        return list(dict.fromkeys(_(kind.value) for kind, files in self._storage.pending.values()))

    def take_notices(self) -> list[str]:
        """The window asks often, so this is also when a write that failed is tried again."""
        if monotonic() >= self._retry_at:
            self.retry()
            self._retry_at = monotonic() + RETRY_EVERY_S
        return self._storage.take_notices()

    def key_of(self, path: Path) -> str:
        """A shipped level is known by its name, wherever the game is installed, and any other by its path."""
        real = Path(os.path.realpath(path))
        for each in shipped().values():
            if each.path.name == real.name and each.path.resolve() == real:
                return each.name
        return FILE + stored_path(path, self.home)

    def path_of(self, key: str) -> Path:
        return path_from(key.removeprefix(FILE), self.home)

    def save_settings(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        self._settings.change(partial(_merged_settings, before, settings))

    def mark_seen(self, *pages: str) -> None:
        if not self.story.seen.issuperset(pages):
            self.story = Story(self.story.seen.union(pages))
            self._story.change(lambda stored: Story((stored or Story()).seen | self.story.seen))

    def open_session(
        self, key: str, level: Level, from_start: bool = False, record: Path | None = None
    ) -> LevelSession:
        """`record` is a second log, written whenever this level is open. Raises `BadInput` if it can't be made."""
        self._settle_kept_open()
        folder = self._folders.find(key, level) or self._folders.named(f"{key_digest(key)}-{version_of(level)}")
        older = None if from_start or self._has_game(folder) else self._older_game_in_progress(key, level)
        session = older or self._load(folder, key, level)
        if record:
            _create_recording(record, session.level, self._storage.folder)
        return self._start(session, from_start, record)

    def resume(self) -> LevelSession | None:
        """The game that was opened last."""
        last = self._last.read()
        folder = self._folders.named(last.folder) if last else _played_last(self._folders.all().values())
        if folder is None or (level := folder.level) is None:
            return None
        self._settle_kept_open()
        key = folder.key if folder.key and not (last and last.kept) else KEPT + folder.name
        if key in shipped():
            with suppress(BadInput):  # Its words and pars may have changed since.
                level = now if version_of(now := load_level(key)) == folder.version else level
        return self._start(self._load(folder, key, level))

    def note_night_opened(self, stored: StoredNight) -> None:
        self._last_night.replace(LastNight(stored.name))

    def resume_night(self) -> StoredNight | None:
        """The night that was opened last, unless a level was opened after it."""
        last = self._last_night.read()
        return self.nights.open(last.name) if last and last.name else None

    def record(self, key: str, level: Level) -> Record:
        """Medals add up over a level's versions. The bests are this version's, or else those of the latest won."""
        if not (folders := self._folders.versions(key, level)):
            return Record()
        version = version_of(level)
        if len(folders) > 1:
            folders.sort(key=lambda folder: (folder.version == version, folder.played_at), reverse=True)
        records = [folder.record(level if folder.version == version else None) for folder in folders]
        medals = frozenset(medal for each in records for medal in each.medals)
        bests = next((each.bests for each in records if each.bests), {})
        silver = frozenset(medal for each in records for medal in each.silver) - medals
        return Record(medals, bests, any(each.won_with_help for each in records), silver)

    def kept_open(self) -> tuple[str, ...]:
        """The shipped levels that were open when these saves first met the road. New saves have none."""
        if stored := self._kept_open.read():
            return stored.levels
        if not self._folders.all():
            return ()
        found = open_by_earlier_rule(lambda name: self.record(name, load_level(name)).won)
        self._kept_open.change(lambda stored: stored or found)
        return found.levels

    def played_keys(self) -> set[str]:
        return {folder.key for folder in self._folders.all().values() if folder.key}

    def dailies_won(self) -> set[datetime.date]:
        """The dates whose daily level was won, with help or without."""
        days = ((day_of_key(folder.key or ""), folder) for folder in self._folders.all().values())
        return {day for day, folder in days if day and folder.record().won}

    def unlisted_levels(self, known: dict[str, Level]) -> dict[str, Level]:
        """A key and a level for each saved game that no key of `known` opens, the latest first."""
        listed = {self._folders.find(key, level) for key, level in known.items()}
        folders, found = self._folders.all().values(), dict[str, Level]()
        for folder in sorted(set(folders) - listed, key=attrgetter("played_at", "name"), reverse=True):
            played = folder.has_commands or any(each.log.commands for each in self._unsaved(folder))
            if (played or folder.record().won) and (level := folder.level):
                free = folder.key not in known and folder.key not in found
                found[folder.key if folder.key and free else KEPT + folder.name] = level
        for folder in folders:
            if len(folder.logs) > 1 and (level := folder.level):
                found |= {f"{KEPT}{folder.name}/{name}": level for name in list(folder.read_logs())[1:]}
        return found

    def _settle_kept_open(self) -> None:
        """Before a game is stored, since saves with a game and no such file are taken for old ones."""
        if not self._kept_open.read() and not self.kept_open():
            self._kept_open.change(lambda stored: stored or KeptOpen(()))

    def _unsaved(self, folder: LevelFolder) -> list[StoredSession]:
        """The level's games that are ahead of the disk."""
        return [session for session in self._sessions if session.folder is folder and session.log.behind]

    def _has_game(self, folder: LevelFolder) -> bool:
        return bool(self._unsaved(folder) or folder.logs)

    def _older_game_in_progress(self, key: str, level: Level) -> StoredSession | None:
        folder = _played_last(filter(self._has_game, self._folders.versions(key, level)))
        if folder and (older := folder.level):
            session = self._load(folder, key, older)
            if not session.game.position.ended and session.game.position != session.game.start:
                return session
        return None

    def _load(self, folder: LevelFolder, key: str, level: Level) -> StoredSession:
        log_name = key.partition("/")[2] if key.startswith(KEPT) else ""
        for session in self._unsaved(folder):
            if log_name in ("", session.log.path.name):
                session.key, session.level = key, level
                return session
        return StoredSession(folder, key, level, log_name)

    def _start(self, session: StoredSession, from_start: bool = False, record: Path | None = None) -> StoredSession:
        folder, game = session.folder, session.game
        if not session.key.startswith(KEPT):
            folder.store_level(session.key, session.level)
            self._folders.add(folder)
        self._last.replace(LastOpened(folder.name, session.key.startswith(KEPT)))
        if (last_night := self._last_night.read()) and last_night.name:
            self._last_night.replace(LastNight())
        self._sessions = [session, *(each for each in self._sessions if each is not session and each.log.behind)]
        if from_start:
            session.save()  # The last run may have ended between logging a win and storing its medals.
            session.restart()
        if record:
            self._recordings[folder] = LogWriter(game, record.absolute(), epoch=0 if game.commands else session.seconds)
        elif recording := self._recordings.get(folder):
            recording.game = game
            recording.add_attempt(session.seconds)
        session.recording = self._recordings.get(folder)
        session.save()
        return session


def _played_last(folders: Iterable[LevelFolder]) -> LevelFolder | None:
    return max(folders, key=attrgetter("played_at"), default=None)


def _create_recording(path: Path, level: Level, saves: Path) -> None:
    """Makes the file of `--record`, or raises `BadInput` and leaves what was there."""
    try:
        real = Path(os.path.realpath(path))
        # Some file systems ignore case, so names alone don't tell.
        existing = (each for each in (real, *real.parents) if each.exists() and saves.exists())
        if real.is_relative_to(saves.resolve()) or any(map(saves.samefile, existing)):
            raise BadInput(message("this is among the game’s own saves; record to another place")).named(str(path))
        if real.is_symlink() or (real.exists() and not real.is_file()):
            raise BadInput(message("can’t record: it is not an ordinary file")).named(str(path))
        write_whole(path, header_line(level))
    except OSError as error:
        raise BadInput(message("can’t record. {reason}", reason=reason_for(error))).named(str(path)) from None


def _merged_settings(before: Settings, after: Settings, stored: Settings | None) -> Settings:
    """Only what changed here is applied, since another copy of the game may have changed the rest."""
    if stored is None:
        stored = before = Settings()
    changed = {name: value for name, value in structs.asdict(after).items() if value != getattr(before, name)}
    touched = {action for action in before.keys | after.keys if before.keys.get(action) != after.keys.get(action)}
    keys = {action: names for action, names in stored.keys.items() if action not in touched}
    keys |= {action: names for action, names in after.keys.items() if action in touched}
    for name, value in (changed | {"keys": keys}).items():
        with suppress(ValidationError):  # A value out of range would make the whole file unreadable.
            stored = convert(structs.asdict(stored) | {name: value}, Settings)
    return stored
