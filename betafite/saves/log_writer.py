"""Writes a game to a log, command by command, so that the file always replays to the game's position."""

import secrets
from collections.abc import Callable, Iterator
from math import inf
from pathlib import Path
from zlib import crc32

from betafite.saves.storage import Files, append_whole, size_of, write_files
from components.commands import Command, Redo, Restart, Undo
from ecs.game import Game
from plates import logs
from plates.logs import command_line, header_line


class LogWriter:
    """Holds the log's text in memory, and appends to the file whatever that lacks."""

    def __init__(self, game: Game, path: Path, epoch: float = 0) -> None:
        """Begins with the game's present attempt. `epoch` is the time of play at which the log's own clock starts."""
        self.game, self.path, self._epoch = game, path, epoch
        self.backups: Files = {}
        """Copies to make before the file is next replaced."""
        self.too_long = False
        """Whether the present attempt alone is past the limits of a log, so that the file ends before it."""
        self._file_size = 0
        self._set_text(header_line(game.level), undos=0)
        self._start_new_log()

    def _set_text(self, text: bytes, undos: float, redos: float = 0) -> None:
        """`undos` and `redos` are how many of each the log could follow. The game's history may reach further."""
        self._text, self._written, self._undos, self._redos = bytearray(text), 0, undos, redos
        self.commands = text.count(b"\n") - 1
        self.checksum = crc32(text)

    @property
    def behind(self) -> bool:
        return self._written != len(self._text)

    def take_over(self, text: bytes, on_disk: bytes) -> None:
        """Goes on from `text`, a log of the game's whole history. The file holds `on_disk`."""
        self._set_text(text, undos=inf, redos=inf)
        self._file_size = len(on_disk)
        self._written = len(text) if text == on_disk else 0

    def add(self, command: Command, t: float | None) -> None:
        """Notes the command that the game has just accepted."""
        if self.too_long:
            self._start_new_log()
        elif isinstance(command, Undo) and not self._undos:
            self.add_attempt(t)
        else:
            if isinstance(command, Undo):
                self._undos, self._redos = self._undos - 1, self._redos + 1
            elif isinstance(command, Redo) and self._redos:
                self._undos, self._redos = self._undos + 1, self._redos - 1
            else:
                # For a redo of what the log never saw, this is the command that was redone.
                command = self.game.node.command or command
                self._undos, self._redos = self._undos + 1, 0
            self._add_lines([timed_line(command, t, self.game.hash, self._epoch)])

    def add_attempt(self, t: float | None) -> None:
        """Leads to a position that the log has not seen: by a restart, and each command of the present attempt."""
        steps = [(Restart(), t, Game(self.game.level).hash), *attempt(self.game)]
        self._undos, self._redos = len(steps) - 1, 0
        self._add_lines([timed_line(command, t, after, self._epoch) for command, _, after in steps])

    def write(self, spare_path: Callable[[], Path] | None = None) -> None:
        """Raises `OSError`. If another program has changed the file, the log moves to `spare_path()`, if given."""
        if self.behind and not (0 < self._written == size_of(self.path) and self._append()):
            if spare_path and size_of(self.path) not in (0, self._file_size):
                self.path = spare_path()
            write_files(self.files())
            self.backups.clear()
        self._written = self._file_size = len(self._text)

    def files(self) -> Files:
        return self.backups | {self.path: bytes(self._text)}

    def _append(self) -> bool:
        """False if another program appended at the same moment."""
        return append_whole(self.path, self._text[self._written :], self._written) == len(self._text)

    def _add_lines(self, lines: list[bytes]) -> None:
        added = b"".join(lines)
        if _fits(self.commands + len(lines), len(self._text) + len(added)):
            self._text += added
            self.commands += len(lines)
            self.checksum = crc32(added, self.checksum)
        else:
            self._start_new_log()

    def _start_new_log(self) -> None:
        """Makes the log hold the present attempt alone, if that fits. What it held is kept as a file of its own."""
        commands = len(self.game.commands)
        self.too_long = not (_fits(commands, 0) and _fits(commands, len(text := attempt_log(self.game, self._epoch))))
        if not self.too_long:
            if self.commands:
                self.backups[self.path.with_name(f"full-{secrets.token_hex(4)}-{self.path.name}")] = bytes(self._text)
            self._set_text(text, undos=commands)


def attempt(game: Game) -> Iterator[tuple[Command, float | None, str]]:
    """Each command from the start to this position, with its `t` and the hash after it."""
    twin = Game(game.level)
    for node in reversed(list(game.node.attempt())):
        assert node.command
        twin.apply(node.command)
        yield node.command, node.t, twin.hash


def attempt_log(game: Game, epoch: float) -> bytes:
    return header_line(game.level) + b"".join(timed_line(*step, epoch) for step in attempt(game))


def timed_line(command: Command, t: float | None, after: str, epoch: float) -> bytes:
    return command_line(command, round(max(t - epoch, 0), 6) if epoch and t is not None else t, after)


def _fits(commands: int, size: int) -> bool:
    return commands <= logs.MOST_COMMANDS and size <= logs.LARGEST_LOG
