"""A log that follows a game command by command, and always replays to the game's position."""

import secrets
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from betafite.saves.disk import Files
from components.commands import Command, Redo, Restart, Undo
from ecs.game import Game
from plates import logs
from plates.files.writing import write_whole
from plates.logs import command_line, header_line


class Journal:
    """The log may know less of the past than the game does. An undo beyond it is written as a fresh attempt."""

    def __init__(
        self, game: Game, path: Path, text: bytes | None = None, stored: bool = False, epoch: float = 0
    ) -> None:
        """`text` is a log of the game's whole history, and `stored` says that the file holds just that.

        `epoch` is the time of play at which the log's own clock starts.
        """
        self.game = game
        self.path = path
        self.overflowing = False
        """The present attempt alone is past the limits of a log, so the file ends before it."""
        self._text = bytearray(text or header_line(game.level))
        self.commands = self._text.count(b"\n") - 1
        self.checksum = crc32(self._text)
        self._epoch = epoch
        self._stored = len(self._text) if stored else 0
        self._full_logs: list[bytes] = []
        self._undos = game.node.depth if text else 0
        self._redos = _redos_left(game) if text else 0
        if not text:
            self._begin_again()

    @property
    def behind(self) -> bool:
        return self._stored != len(self._text)

    @property
    def tampered_with(self) -> bool:
        return bool(self._stored) and not self._intact()

    def follow(self, command: Command, t: float | None) -> None:
        """Notes the command that the game has just accepted."""
        if self.overflowing:
            self._begin_again()
        elif isinstance(command, Undo) and not self._undos:
            self.retell(self.game, t)
        else:
            if isinstance(command, Undo):
                self._undos, self._redos = self._undos - 1, self._redos + 1
            elif isinstance(command, Redo) and self._redos:
                self._undos, self._redos = self._undos + 1, self._redos - 1
            else:
                # For a redo of what the log never saw, this is the command that was redone.
                command = self.game.node.command or command
                self._undos, self._redos = self._undos + 1, 0
            self._add([self._line(command, t, self.game.hash)])

    def retell(self, game: Game, t: float | None) -> None:
        """Follows this game from now on, and writes its present attempt as a restart and the commands since."""
        self.game = game
        restart = self._line(Restart(), t, Game(game.level).hash)
        retold = [self._line(each, t, after) for each, _, after in attempt(game)]
        self._undos, self._redos = len(retold), 0
        self._add([restart, *retold])

    def write(self) -> None:
        """Hands what the file lacks to the system. Raises `OSError`, and leaves a file that replays."""
        while self._full_logs:
            write_whole(self.path.with_name(f"full-{secrets.token_hex(4)}-{self.path.name}"), self._full_logs[0])
            del self._full_logs[0]
        if not self.behind:
            return
        if self._intact():
            self._append()
        else:
            write_whole(self.path, bytes(self._text))
        self._stored = len(self._text)

    def files(self) -> Files:
        return {self.path: bytes(self._text)}

    def move(self, path: Path) -> None:
        """Leaves the file as it is, and goes on in another."""
        self.path, self._stored = path, 0

    def _intact(self) -> bool:
        return bool(self._stored) and self.path.is_file() and self.path.stat().st_size == self._stored

    def _line(self, command: Command, t: float | None, after: str) -> bytes:
        return command_line(command, since(self._epoch, t), after)

    def _append(self) -> None:
        with self.path.open("ab", buffering=0) as file:
            try:
                rest = self._text[self._stored :]
                while rest:
                    rest = rest[file.write(rest) :]
            except OSError:
                file.truncate(self._stored)
                raise

    def _add(self, lines: list[bytes]) -> None:
        added = b"".join(lines)
        if _fits(self.commands + len(lines), len(self._text) + len(added)):
            self._text += added
            self.commands += len(lines)
            self.checksum = crc32(added, self.checksum)
        else:
            self._begin_again()

    def _begin_again(self) -> None:
        """Makes the log hold the present attempt alone. What it held is kept as a file of its own."""
        self.overflowing = not _fits(sum(1 for _ in self.game.node.attempt()), 0)
        if self.overflowing:
            return
        lines = [self._line(*each) for each in attempt(self.game)]
        text = header_line(self.game.level) + b"".join(lines)
        self.overflowing = not _fits(len(lines), len(text))
        if self.overflowing:
            return
        if self.commands:
            self._full_logs.append(bytes(self._text))
        self._text, self.commands, self._stored = bytearray(text), len(lines), 0
        self._undos, self._redos, self.checksum = len(lines), 0, crc32(text)


def attempt(game: Game) -> Iterator[tuple[Command, float | None, str]]:
    """Each command from the start to this position, with its `t` and the hash after it."""
    twin = Game(game.level)
    for node in reversed(list(game.node.attempt())):
        assert node.command
        twin.apply(node.command)
        yield node.command, node.t, twin.hash


def since(epoch: float, t: float | None) -> float | None:
    return round(max(t - epoch, 0), 6) if epoch and t is not None else t


def _redos_left(game: Game) -> int:
    count, undone = 0, game.undone
    while undone:
        count, undone = count + 1, undone.undone
    return count


def _fits(commands: int, size: int) -> bool:
    return commands <= logs.MOST_COMMANDS and size <= logs.LARGEST_LOG
