"""One level's game and the log that holds it. Each copy of the program writes only to a log that it has locked."""

import secrets
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

from betafite.saves.disk import Disk, Files, oldest_first
from betafite.saves.documents import Document
from betafite.saves.help_marks import HelpMarks
from betafite.saves.journal import Journal, attempt
from betafite.saves.salvage import Newer, Salvage, Seal
from components.commands import Command, Redo, Restart
from components.events import Event
from components.level import Level
from ecs.game import Game
from plates.logs import LATEST_T

WHAT = "your game"
LOGS = "game-*.jsonl"
SEAL_EVERY = 500
PAUSE_S = 0.1
"""Parts what is added here from the player's last gesture, as commands with one `t` are undone together."""


class SavedGame:
    def __init__(self, disk: Disk, folder: Path, level: Level) -> None:
        """Opens the game in the folder. Where two copies each left one, the later follows the earlier and a restart."""
        self.game = Game(level)
        self.seconds = 0.0
        self._disk = disk
        self._folder = folder
        self._locks: dict[Path, BaseFileLock] = {}
        self._open = True
        self.released = False
        self._seal = Document(disk, folder / "seal.json", Seal, WHAT)
        self._sealed = 0
        self._help = HelpMarks(disk, folder, WHAT)
        found = self._read_logs()
        # What another copy is playing is left for later, unless it is the latest.
        usable = [each for each in found if each.path in self._locks or each is found[-1]]
        distinct = _without_repeats(usable)
        self._journal = self._continue(distinct[0]) if distinct else Journal(self.game, self._new_path())
        if distinct and (len(distinct) > 1 or distinct[0].damaged or distinct[0].path not in self._locks):
            self._journal.move(self._new_path())
        for later in distinct[1:]:
            self._graft(later)
        self._superseded = [each for each in usable if each.path in self._locks and each.path != self._journal.path]

    @property
    def log_path(self) -> Path | None:
        return None if self._journal.behind or self._journal.overflowing else self._journal.path

    @property
    def in_progress(self) -> bool:
        return not self.game.position.ended and self.game.position != self.game.start

    @property
    def helped(self) -> bool:
        return self.game.node.began in self._help

    def mark_helped(self) -> None:
        self._help.add(self.game.node.began)

    def apply(self, command: Command, t: float) -> list[Event]:
        """Plays and notes a command, which `save` then stores. Raises `Refused`."""
        t = t if 0 <= t <= LATEST_T else self.seconds
        events = self.game.apply(command, t)
        self.seconds = t
        logged = self._journal.commands
        self._journal.follow(command, t)
        if self._journal.commands <= logged and self.helped:
            self._help.add(None)  # A full log begins again, with this attempt as its first.
        return events

    def restart(self) -> None:
        """Goes to the start so that undo leads back: first to this position, then to all that redo could reach."""
        if self.game.undone:
            standing, helped = list(attempt(self.game)), self.helped
            while self.game.undone:
                self.apply(Redo(), self.seconds)
            self.restart()
            if helped:
                self.mark_helped()
            self._add([(command, t) for command, t, _ in standing])
        if self.helped or next(self.game.node.attempt(), None):
            self.apply(Restart(), self.seconds + PAUSE_S)

    def save(self) -> None:
        if self.released:
            self._journal.move(self._new_path())
        self._open, self.released = True, False
        if self._journal.overflowing:
            self._disk.tell("overflow", "This attempt is too long for a log, and is saved only as far as fits.")
        self._disk.save(self._write, WHAT, self._files)
        if abs(self._journal.commands - self._sealed) >= SEAL_EVERY and not self._journal.behind:
            self._sealed = self._journal.commands
            self._seal.replace(Seal(self._sealed, self._journal.checksum))

    def close(self) -> None:
        """Lets go of the log, once it is written."""
        self._open = False
        self._disk.save(self._write, WHAT, self._files)

    def release(self) -> None:
        """Lets go of the log, and writes nothing."""
        for lock in self._locks.values():
            lock.release()
        self._locks.clear()
        self.released = True

    def _read_logs(self) -> list[Salvage]:
        found = []
        for path in oldest_first(self._folder, LOGS):
            with suppress(OSError):
                self._lock(path)
            try:
                found.append(Salvage(path, self.game.level))
            except Newer:
                self._disk.tell_newer(WHAT)
                self._unlock(path)
            except FileNotFoundError:
                self._unlock(path)
            except OSError as error:
                self._disk.tell_unreadable(WHAT, error)
                self._unlock(path)
        return found

    def _new_path(self) -> Path:
        return self._folder / LOGS.replace("*", secrets.token_hex(4))

    def _continue(self, log: Salvage) -> Journal:
        seal = self._seal.read()
        self._sealed = seal.commands if seal else 0
        log.play(self.game, seal)
        self.seconds = next((entry.t for entry in reversed(log.entries) if entry.t is not None), 0.0)
        return Journal(self.game, log.path, log.text, stored=True)

    def _graft(self, later: Salvage) -> None:
        self.restart()
        if None in self._help:
            self.mark_helped()
        later.play(Game(self.game.level))
        self._add([(entry.command, entry.t) for entry in later.entries])

    def _add(self, timed: list[tuple[Command, float | None]]) -> None:
        """Plays commands from another time, at their own pace, starting now."""
        now, then = self.seconds + PAUSE_S, min((t or 0 for _, t in timed), default=0)
        for command, t in timed:
            self.apply(command, round(now + (t or 0) - then, 6))
            if isinstance(command, Restart) and t in self._help:
                self.mark_helped()

    def _files(self) -> Files:
        return self._journal.files() | {old.path: None for old in self._superseded if not old.damaged}

    def _write(self) -> None:
        journal = self._journal
        if journal.behind:
            if journal.tampered_with:
                self._unlock(journal.path)
                journal.move(self._new_path())
            self._folder.mkdir(parents=True, exist_ok=True)
            self._lock(journal.path)
            journal.write()
        # Only now that the new log holds all that they held.
        while self._superseded:
            old = self._superseded[-1]
            with suppress(FileNotFoundError):
                if old.damaged:
                    self._disk.set_aside(old.path, WHAT)
                else:
                    old.path.unlink()
            self._unlock(self._superseded.pop().path)
            with suppress(OSError):
                old.path.with_suffix(".lock").unlink()
        if not self._open:
            self.release()

    def _lock(self, path: Path) -> None:
        if path not in self._locks:
            lock = FileLock(path.with_suffix(".lock"), blocking=False)
            lock.acquire()
            self._locks[path] = lock

    def _unlock(self, path: Path) -> None:
        if lock := self._locks.pop(path, None):
            lock.release()


def _without_repeats(logs: list[Salvage]) -> list[Salvage]:
    """Leaves out each log that is only the beginning of another."""
    kept: list[Salvage] = []
    for log in logs:
        if not any(_begins(log, other) for other in kept):
            kept = [other for other in kept if not _begins(other, log)] + [log]
    return kept


def _begins(short: Salvage, long: Salvage) -> bool:
    return long.lines[: len(short.lines)] == short.lines
