"""Reading a saved game as far as it is sound."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from components.level import FORMAT, Level
from ecs.game import Game
from ecs.logs import LARGEST_LOG, Entry, HashMismatch, Log, header_line, parse_log, play_entries
from ecs.reading import BadInput


class Newer(Exception):
    """The file is from a newer version of the game."""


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
        if level_in(self._header) is None:
            # Each command's hash shows whether it belongs to this level, so the first line can be done without.
            self._header, self.damaged = header_line(level).rstrip(), True
        self._log = self._parse(level)

    @property
    def text(self) -> bytes:
        return b"\n".join([self._header, *self.lines, b""])

    def play(self, game: Game) -> Iterator[Entry]:
        """Applies each sound entry to the game and then yields it."""
        sound, bookmark = 0, game.bookmark
        try:
            with game.world:
                for entry in play_entries(self._log, game):
                    sound, bookmark = entry.line - 1, game.bookmark
                    yield entry
        except (BadInput, HashMismatch):
            game.seek(bookmark)
            self._keep(sound)

    def _parse(self, level: Level) -> Log:
        while self.lines:
            try:
                log = parse_log(self.text)
                if not log.warning:
                    return log
                complaint = log.warning
            except BadInput as error:
                complaint = str(error)
            line = re.match(r"log: line (\d+)", complaint)
            self._keep(max(int(line[1]) - 2, 0) if line else len(self.lines) // 2)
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
