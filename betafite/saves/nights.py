"""The nights in the player's folder: a journal for each, and an index so that listing them replays none."""

import datetime
import secrets
from pathlib import Path

from msgspec import field

from betafite.night.codes import day_of
from betafite.night.night import Night
from betafite.saves.json_file import JsonFile
from betafite.saves.night_journal import JournalWriter, is_newer, read_night
from betafite.saves.night_session import HourPlans, NightSession
from betafite.saves.records import NIGHT
from betafite.saves.storage import NEWER, UNREADABLE, FileKind, Storage, oldest_first, reason_for, size_of, written_at
from components.data import Data
from components.tables import Outcome


class Summary(Data):
    name: str
    seed: str
    crew: str
    rank: int
    outcome: Outcome
    hour: int
    cracks: int
    date: datetime.date
    """When it was last played."""


class Index(Data):
    """The nights that have ended. It keeps a dawn whose journal is lost, and the journals rebuild it."""

    ended: dict[str, Summary] = field(default_factory=dict)


class StoredNight:
    """A night whose every change is saved."""

    def __init__(self, files: "NightFiles", night: Night, path: Path, found: bytes = b"") -> None:
        self.night, self._files = night, files
        self._writer = JournalWriter(files.storage, night, files.new_path, path, found)
        self._writer.save()
        night.on_change = self._save

    @property
    def name(self) -> str:
        return self._writer.path.stem

    @property
    def saved(self) -> bool:
        return not self._writer.behind

    @property
    def summary(self) -> Summary:
        night, path = self.night, self._writer.path
        date = datetime.date.fromtimestamp(written_at(path) / 1e9) if self.saved else datetime.date.today()
        return Summary(
            self.name, night.seed, night.crew_name, night.rank, night.outcome, night.hour, night.cracks, date
        )

    def session(self) -> NightSession:
        """The fight that is under way."""
        plans = JsonFile(self._files.storage, FileKind.GAME, self._writer.path.with_suffix(".plans.json"), HourPlans)
        return NightSession(f"{NIGHT}{self.name}:{self.night.hour}", self.night, plans)

    def is_current(self) -> bool:
        """Whether this is ahead of its file or level with it. If not, another copy of the game has played on."""
        return not self.saved or size_of(self._writer.path) == len(self._writer.text)

    def _save(self) -> None:
        self._writer.save()
        if self.night.outcome is not Outcome.PLAYING:
            self._files.note_ended(self.summary)


class NightFiles:
    def __init__(self, storage: Storage) -> None:
        self.storage, self._folder = storage, storage.folder / "nights"
        self._index = JsonFile(storage, FileKind.GAME, self._folder / "ended.json", Index)
        self._open: list[StoredNight] = []

    def begin(self, night: Night) -> StoredNight:
        self._open.append(stored := StoredNight(self, night, self.new_path()))
        return stored

    def open(self, name: str) -> StoredNight | None:
        """None if its journal can't be read. A night that is open already is not read twice."""
        for stored in reversed(self._open):
            if stored.name == name and stored.is_current():
                return stored
        path = next((path for path in self._paths() if path.stem == name), None)
        try:
            return self._read(path) if path else None
        except OSError as error:
            self.storage.notify(FileKind.GAME, UNREADABLE, path=path, reason=reason_for(error))
            return None

    def current(self) -> StoredNight | None:
        """The night in progress that was played last."""
        playing = (self.open(each.name) for each in self.listed() if each.outcome is Outcome.PLAYING)
        return next(playing, None)

    def listed(self) -> list[Summary]:
        """The latest first."""
        ended, found = self._ended(), []
        names = [*(path.stem for path in self._paths()), *(each.name for each in self._open if not each.saved)]
        for name in dict.fromkeys(reversed(names)):
            if name in ended:
                found.append(ended[name])
            elif stored := self.open(name):
                found.append(stored.summary)
                if stored.night.outcome is not Outcome.PLAYING:
                    self.note_ended(stored.summary)
        return found

    def dawns(self) -> list[Summary]:
        every = self._ended() | {each.name: each for each in self.listed()}
        return [each for each in every.values() if each.outcome is Outcome.WON]

    def days_won(self) -> set[datetime.date]:
        """The dates whose night was won, by any crew at any rank."""
        return {day for each in self.dawns() if (day := day_of(each.seed))}

    def new_path(self) -> Path:
        return self._folder / f"night-{secrets.token_hex(4)}.jsonl"

    def note_ended(self, summary: Summary) -> None:
        self._index.change(lambda stored: Index({summary.name: summary} | (stored or Index()).ended))

    def _ended(self) -> dict[str, Summary]:
        return (self._index.read() or Index()).ended

    def _paths(self) -> list[Path]:
        return oldest_first(self._folder, "night-*.jsonl")

    def _read(self, path: Path) -> StoredNight | None:
        text = path.read_bytes()
        if is_newer(text):
            self.storage.notify(FileKind.GAME, NEWER, path=path)
        elif night := read_night(text):
            self._open.append(StoredNight(self, night, path, text))
            return self._open[-1]
        else:
            self.storage.set_aside(FileKind.GAME, path)
        return None
