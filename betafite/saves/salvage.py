"""Reading a saved game as far as it is sound."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

import msgspec
from msgspec import structs

from betafite.saves.digests import version_of
from components.data import Data
from components.level import FORMAT, Level
from components.refusals import Refused
from ecs.game import Game
from plates.files.reading import BadInput
from plates.logs import LARGEST_LOG, HashMismatch, Log, LogEntry, header_line, parse_log, play_entries


class Newer(Exception):
    """The file is from a newer version of the game."""


class Seal(Data):
    """Vouches that the first commands of a log with this checksum were all accepted, and need no playing again."""

    commands: int
    checksum: int


class Salvage:
    """A log of a known level, cut back to the last whole line that can be read and played."""

    def __init__(self, path: Path, level: Level) -> None:
        """Raises `OSError` or `Newer`."""
        self.path = path
        with path.open("rb") as file:
            data = file.read(LARGEST_LOG + 1)
        self._header, *self.lines = data.split(b"\n")
        if _is_newer(self._header):
            raise Newer
        unended = self.lines.pop() if self.lines else self._header
        self.damaged = bool(unended)
        named = level_in(self._header)
        if named is None or version_of(named) != version_of(level):
            # Each command's hash shows whether it belongs to this level, so the first line can be done without.
            self._header, self.damaged = header_line(structs.replace(level, notes={})).rstrip(), True
        self._log = self._parse(level)

    @property
    def text(self) -> bytes:
        return b"\n".join([self._header, *self.lines, b""])

    @property
    def entries(self) -> list[LogEntry]:
        return [entry for entry in self._log.entries if entry.line - 1 <= len(self.lines)]

    def play(self, game: Game, seal: Seal | None = None) -> None:
        """Brings a new game to the end of the log, which is cut back to before any command that fails."""
        sound = self._skip(game, seal) if seal else 0
        rest = structs.replace(self._log, entries=[entry for entry in self._log.entries if entry.line - 1 > sound])
        bookmark = game.bookmark
        try:
            with game.world:
                for entry in play_entries(rest, game):
                    sound, bookmark = entry.line - 1, game.bookmark
        except (BadInput, HashMismatch):
            game.seek(bookmark)
            self._keep(sound)

    def _skip(self, game: Game, seal: Seal) -> int:
        """Rebuilds the sealed history, playing only its last attempt. Gives the number of lines dealt with."""
        sealed = self._log.entries[: seal.commands]
        if not sealed or crc32(b"\n".join([self._header, *self.lines[: seal.commands], b""])) != seal.checksum:
            return 0
        start = end = game.bookmark
        with suppress(Refused):
            for entry in sealed:
                end = game.after(end, entry.command, entry.t)
            game.seek(end)
            if game.hash == sealed[-1].hash:
                return sealed[-1].line - 1
        game.seek(start)
        return 0

    def _parse(self, level: Level) -> Log:
        while self.lines:
            try:
                log = parse_log(self.text)
                if not log.cut_line:
                    return log
                line = log.cut_line
            except BadInput as error:
                line = error.mistakes[0].line or 1
            self._keep(max(line - 2, 0))
        return Log("log", level, [])

    def _keep(self, count: int) -> None:
        del self.lines[count:]
        self.damaged = True


def level_in(header: bytes) -> Level | None:
    try:
        return parse_log(header).level
    except BadInput:
        return None


def _is_newer(header: bytes) -> bool:
    try:
        fields = msgspec.json.decode(header, type=dict[str, Any])
        return bool(max(fields["format"], fields.get("level", {}).get("format", 0)) > FORMAT)
    except (msgspec.DecodeError, ValueError, RecursionError, KeyError, TypeError, AttributeError):
        return False
