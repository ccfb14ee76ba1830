"""A level in play: each accepted command goes to the saved game, to the `--record` log and, on a win, to the medals."""

import os
from pathlib import Path

from betafite.saves.disk import Disk, cause
from betafite.saves.journal import Journal
from betafite.saves.saved_game import SavedGame
from betafite.saves.wins import Wins
from components.commands import Command
from components.events import Event
from components.level import Level
from ecs.game import Game
from plates.files.reading import BadInput


class StoredSession:
    def __init__(
        self, disk: Disk, key: str, level: Level, saved: SavedGame, wins: Wins, recording: Journal | None
    ) -> None:
        self.key = key
        self.level = level
        self.game = saved.game
        self.saved = saved
        self._disk = disk
        self._wins = wins
        self._recording = recording
        self._closed = False
        self._store()

    @property
    def log_path(self) -> Path | None:
        return self.saved.log_path

    @property
    def helped(self) -> bool:
        return self.saved.helped

    def mark_helped(self) -> None:
        self.saved.mark_helped()

    def apply(self, command: Command, t: float) -> list[Event]:
        events = self.saved.apply(command, t)
        if self._recording:
            self._recording.follow(command, self.saved.seconds)
        self._store()
        return events

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.saved.close()

    def hand_over(self) -> None:
        """A later sitting has the game now, so closing this one leaves it open."""
        self._closed = True

    def _store(self) -> None:
        self.saved.save()
        if self._recording:
            self._disk.save(self._recording.write, "the recording", self._recording.files)
        self._wins.add(self.saved, self.level)
        self.seconds = self.saved.seconds


def start_recording(path: Path, level: Level, saves: Path) -> None:
    """Makes the file of `--record`, or raises `BadInput` and leaves what was there."""
    try:
        real = Path(os.path.realpath(path))
        if real.is_symlink():
            raise BadInput(f"{path}: can't record: its links go round in a loop")
        if any(each == saves.resolve() or _same(each, saves) for each in (real, *real.parents)):
            raise BadInput(f"{path}: this is among the game's own saves; record to another place")
        if path.exists() and not path.is_file():
            raise BadInput(f"{path}: can't record: it is not an ordinary file")
        Journal(Game(level), path).write()
    except OSError as error:
        raise BadInput(f"{path}: can't record: {cause(error)}") from None


def _same(one: Path, other: Path) -> bool:
    """Some file systems ignore case, so names alone don't tell."""
    return one.exists() and other.exists() and one.samefile(other)
