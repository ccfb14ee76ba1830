"""The levels of the day that are to hand: those that have been opened, and the last few that were made ahead."""

from datetime import date

from betafite.saves.json_file import JsonFile
from betafite.saves.level_folders import FolderIndex
from betafite.saves.records import DAILY
from betafite.saves.storage import FileKind, Storage
from components.data import Data
from components.level import Level

MOST_KEPT = 4


class MadeAhead(Data):
    levels: tuple[tuple[date, Level], ...] = ()


class DailyLevels:
    def __init__(self, storage: Storage, folders: FolderIndex) -> None:
        self._file, self._folders = JsonFile(storage, FileKind.GAME, storage.folder / "daily.json", MadeAhead), folders
        self._known: dict[date, Level | None] = {}

    def level(self, day: date) -> Level | None:
        """One that has been opened stays that day's level, even if an update changes the generator."""
        if day not in self._known:
            opened = (folder.level for folder in self._folders.all().values() if folder.key == f"{DAILY}{day}")
            self._known[day] = next(opened, None) or dict((self._file.read() or MadeAhead()).levels).get(day)
        return self._known[day]

    def keep(self, day: date, level: Level) -> None:
        self._known[day] = level
        self._file.change(lambda stored: MadeAhead(((day, level), *(stored or MadeAhead()).levels)[:MOST_KEPT]))
