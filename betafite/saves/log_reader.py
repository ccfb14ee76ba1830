"""Restores a game from its saved log, as far as that can be read and played."""

from contextlib import suppress
from typing import Any
from zlib import crc32

import msgspec
from msgspec import structs

from betafite.saves.path_encoding import version_of
from components.data import Data
from components.level import FORMAT, Level
from components.refusals import Refused
from ecs.game import Game
from plates.files.reading import BadInput
from plates.logs import HashMismatch, Log, LogEntry, header_line, parse_log, play_entries


class AcceptedPrefix(Data):
    """The first commands of a log with this checksum were all accepted, and need not be played again."""

    commands: int
    checksum: int


def restore_game(game: Game, data: bytes, prefix: AcceptedPrefix) -> tuple[bytes, float]:
    """Brings a new game to the last sound command of a log. Returns the log up to there, and its last `t`."""
    header, *lines = data.split(b"\n")
    lines = [header, *lines[:-1]]
    logged = level_in(header)
    if not logged or version_of(logged) != version_of(game.level):
        # Each command's hash shows whether it belongs to this level, so a bad first line can be replaced.
        lines[0] = header_line(structs.replace(game.level, notes={})).rstrip()
    entries = _drop_unreadable(lines)
    trusted = crc32(_joined(lines[: prefix.commands + 1])) == prefix.checksum
    played = _link_up(game, entries[: prefix.commands]) if trusted else 0
    bookmark = game.bookmark
    try:
        with game.world:
            for _ in play_entries(Log("log", game.level, entries[played:]), game):
                played, bookmark = played + 1, game.bookmark
    except (BadInput, HashMismatch):
        game.seek(bookmark)
        del lines[entries[played].line - 1 :], entries[played:]
    return _joined(lines), next((entry.t for entry in reversed(entries) if entry.t is not None), 0.0)


def level_in(header: bytes) -> Level | None:
    with suppress(BadInput):
        return parse_log(header).level
    return None


def is_newer(log: bytes) -> bool:
    with suppress(msgspec.DecodeError, ValueError, RecursionError, KeyError, TypeError, AttributeError):
        fields = msgspec.json.decode(log[: log.index(b"\n")], type=dict[str, Any])
        return bool(max(fields["format"], fields.get("level", {}).get("format", 0)) > FORMAT)
    return False


def _drop_unreadable(lines: list[bytes]) -> list[LogEntry]:
    """Cuts `lines` off before the first that is not a command, and returns the commands."""
    while lines[1:]:
        try:
            log = parse_log(_joined(lines))
            if not log.cut_line:
                return log.entries
            bad_line = log.cut_line
        except BadInput as error:
            bad_line = error.mistakes[0].line or 1
        del lines[max(bad_line - 1, 1) :]
    return []


def _link_up(game: Game, entries: list[LogEntry]) -> int:
    """Builds the history of these commands, playing only its last attempt. Returns how many it took: all or none."""
    start = end = game.bookmark
    with suppress(Refused):
        for entry in entries:
            end = game.after(end, entry.command, entry.t)
        game.seek(end)
        if entries and game.hash == entries[-1].hash:
            return len(entries)
    game.seek(start)
    return 0


def _joined(lines: list[bytes]) -> bytes:
    return b"\n".join([*lines, b""])
