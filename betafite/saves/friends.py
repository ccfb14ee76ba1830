"""The wins that friends have sent. Each is kept as its code, by the rules of its level, apart from the medals."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from betafite.saves.library import errors_as_bad_input
from betafite.saves.path_encoding import digest, version_of
from betafite.saves.storage import oldest_first
from betafite.text import _
from components.level import Level
from plates.codes import game_code
from plates.codes.finding import LONGEST_TEXT, TOO_LONG
from plates.files.reading import BadInput, CheckFailed, read_bytes
from plates.files.writing import write_whole
from plates.logs import Log, replay
from plates.position_report import measures
from plates.sources import log_in


class FriendsWin(NamedTuple):
    path: Path
    log: Log
    reached: Mapping[str, float]

    @property
    def name(self) -> str:
        name = self.log.player or _("A friend")
        return _("{name} (helped)", name=name) if self.log.helped else name


class Friends:
    def __init__(self, home: Path) -> None:
        self._folder = home / "friends"

    def wins(self, level: Level) -> list[FriendsWin]:
        """The latest first. Each is played again, so no score is taken on trust."""
        found, version = [], version_of(level)
        for path in reversed(oldest_first(self._folder / version, "*.txt")):
            with suppress(BadInput, CheckFailed):
                log, reached = _played(read_bytes(path, LONGEST_TEXT, TOO_LONG))
                if reached and version_of(log.level) == version:
                    found.append(FriendsWin(path, log, reached))
        return found

    def add(self, win: Log, player: str) -> Path:
        """The same win is kept once. Raises `BadInput`."""
        code = f"{game_code(replay(win), player, win.helped)}\n".encode()
        path = self._folder / version_of(win.level) / f"{digest(code)}.txt"
        with errors_as_bad_input(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, code)
        return path

    def rename(self, win: FriendsWin, player: str) -> None:
        if self.add(win.log, player) != win.path:
            self.remove(win)

    def remove(self, win: FriendsWin) -> None:
        with errors_as_bad_input(win.path):
            win.path.unlink(missing_ok=True)


@lru_cache(maxsize=256)
def _played(code: bytes) -> tuple[Log, dict[str, float]]:
    position = replay(log := log_in(code, "code")).position
    return log, measures(log.level, position) if position.won else {}
