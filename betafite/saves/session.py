"""A level in play: each accepted command goes to its log, to the `--record` log and, on a win, to the medals."""

from pathlib import Path

from betafite.saves.json_file import JsonFile
from betafite.saves.level_folders import LevelFolder
from betafite.saves.log_reader import AcceptedPrefix, restore_game
from betafite.saves.log_writer import LogWriter
from betafite.saves.records import Plans
from betafite.saves.storage import DAMAGED, FileKind, damaged_name
from betafite.text import N_
from components.commands import Command, Redo, Restart
from components.data import Data
from components.events import Event
from components.level import Level
from ecs.game import Game
from plates.logs import LATEST_T

CHECKSUM_EVERY = 500
PAUSE_S = 0.1
"""Sets the commands that are added here apart from the player's last, as commands with one `t` are undone together."""

TOO_LONG = N_("This attempt is too long for a log, and is saved only as far as fits.")
FORKED = N_("Another copy of the game has played this level too. The gallery lists the earlier game under Other games.")


class HelpedAttempts(Data):
    began: frozenset[float | None] = frozenset()
    """An attempt is known by the `t` of the restart that began it, and the first by None."""


class StoredSession:
    """The `LevelSession` that is saved. Making one writes nothing, until `save`."""

    def __init__(self, folder: LevelFolder, key: str, level: Level, log_name: str = "") -> None:
        """Opens the game in the log of that name, or else the one that was played last."""
        self.folder, self.key, self.level, self._storage = folder, key, level, folder.storage
        self.game, self.seconds = Game(level), 0.0
        self.recording: LogWriter | None = None
        self._help_file = JsonFile(folder.storage, FileKind.GAME, folder.path / "helped.json", HelpedAttempts)
        self._helped = set((self._help_file.read() or HelpedAttempts()).began)
        self._plans_file = JsonFile(folder.storage, FileKind.GAME, folder.path / "plans.json", Plans)
        self.plans = self._plans_file.read() or Plans()
        self._prefix_file = JsonFile(folder.storage, FileKind.GAME, folder.path / "seal.json", AcceptedPrefix)
        self._prefix = self._prefix_file.read() or AcceptedPrefix(0, 0)
        self._damaged_copy: Path | None = None
        self.log = LogWriter(self.game, folder.new_log_path())
        if logs := folder.read_logs():
            self.log.path = folder.path / (log_name if log_name in logs else next(iter(logs)))
            self._restore(logs[self.log.path.name])

    @property
    def log_path(self) -> Path | None:
        return None if self.log.behind or self.log.too_long else self.log.path

    @property
    def helped(self) -> bool:
        return self.game.node.began in self._helped

    def mark_helped(self) -> None:
        self._mark(self.game.node.began)

    def save_plans(self, plans: Plans) -> None:
        self.plans = plans
        self._plans_file.replace(plans)

    def apply(self, command: Command, t: float) -> list[Event]:
        events = self._play(command, t if 0 <= t <= LATEST_T else self.seconds)
        if self.recording:
            self.recording.add(command, self.seconds)
        self.save()
        return events

    def restart(self) -> None:
        """Goes to the start so that undo leads back: first to this position, then to all that redo could reach."""
        if self.game.undone:
            present, helped = list(self.game.node.attempt())[::-1], self.helped
            while self.game.undone:
                self._play(Redo(), self.seconds)
            self.restart()
            if helped:
                self.mark_helped()
            delay = self.seconds + PAUSE_S - min((node.t or 0 for node in present), default=0)
            for node in present:
                assert node.command
                self._play(node.command, round((node.t or 0) + delay, 6))
        if self.helped or self.game.commands:
            self._play(Restart(), self.seconds + PAUSE_S)

    def save(self) -> None:
        log = self.log
        if log.too_long:
            self._storage.notify(FileKind.GAME, TOO_LONG)
        self._storage.save(FileKind.GAME, self._write_log, log.files)
        if abs(log.commands - self._prefix.commands) >= CHECKSUM_EVERY and not log.behind:
            self._prefix = AcceptedPrefix(log.commands, log.checksum)
            self._prefix_file.replace(self._prefix)
        if self.recording:
            self._storage.save(FileKind.RECORDING, self.recording.write, self.recording.files)
        if self.game.position.won:
            self.folder.medals.add_win(self.level, self.game, self.helped)

    def close(self) -> None:
        self._storage.retry()

    def _restore(self, data: bytes) -> None:
        text, self.seconds = restore_game(self.game, data, self._prefix)
        self.log.take_over(text, data)
        if text != data:
            self._damaged_copy = damaged_name(self.log.path)
            self.log.backups[self._damaged_copy] = data

    def _play(self, command: Command, t: float) -> list[Event]:
        events, logged = self.game.apply(command, t), self.log.commands
        self.seconds = t
        self.log.add(command, t)
        if self.log.commands <= logged and self.helped:
            self._mark(None)  # A full log begins again, with this attempt as its first.
        return events

    def _mark(self, began: float | None) -> None:
        if began not in self._helped:
            self._helped.add(began)
            self._help_file.change(lambda stored: HelpedAttempts((stored or HelpedAttempts()).began | {began}))

    def _write_log(self) -> None:
        self.log.write(self._fork)
        if self._damaged_copy:
            self._storage.notify(FileKind.GAME, DAMAGED, path=self._damaged_copy)

    def _fork(self) -> Path:
        """A log has one writer. Once another copy of the game has added to this one, that copy keeps it."""
        self._storage.notify(FileKind.GAME, FORKED)
        return self.folder.new_log_path()
