"""Logs: JSON Lines, the level first and then one accepted command to a line."""

import io
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, cast

import msgspec

from components.commands import Command, Refused
from components.data import Data
from components.level import FORMAT, Level
from ecs.game import Game
from ecs.reading import BadInput, CheckFailed, check_format, read_bytes, tidy, typed

LARGEST_LOG = 64 << 20
MOST_COMMANDS = 500_000

_COMMAND = cast(type[Command], Command)


class HashMismatch(CheckFailed):
    """A log's hash differs from that of the position which its commands lead to."""


class Header(Data):
    format: Annotated[int, msgspec.Meta(ge=1)]
    level: Level


class Stamp(Data):
    t: Annotated[float, msgspec.Meta(ge=0, le=1e12)] | None = None
    hash: str | None = None


class Entry(Data):
    line: int
    command: Command
    t: float | None = None
    hash: str | None = None


class Log(Data):
    source: str
    level: Level
    entries: list[Entry]
    warning: str | None = None
    """Says that the last line was cut short, and left out."""


def header_line(level: Level) -> bytes:
    return _line(Header(FORMAT, level.without_solutions()))


def command_line(command: Command, t: float | None = None, position_hash: str | None = None) -> bytes:
    stamp = {"t": t, "hash": position_hash}
    return _line(msgspec.to_builtins(command) | {key: value for key, value in stamp.items() if value is not None})


def log_of(level: Level, commands: Iterable[Command]) -> bytes:
    """Plays the commands and gives their log, with hashes."""
    game, lines = Game(level), [header_line(level)]
    for command in commands:
        game.apply(command)
        lines.append(command_line(command, None, game.hash))
    return b"".join(lines)


def read_log(path: Path | str) -> Log:
    """Reads and checks a log, without playing it. Raises `BadInput`."""
    return parse_log(read_bytes(Path(path), LARGEST_LOG, "a log"), str(path))


def parse_log(data: bytes, source: str = "log") -> Log:
    data = data.removeprefix(BOM_UTF8)
    if data.count(b"{") > MOST_COMMANDS and len(data.splitlines()) > MOST_COMMANDS + 1:
        raise BadInput(f"{source}: a log may hold at most {MOST_COMMANDS:,} commands")
    entries: list[Entry] = []
    level, stream = None, io.BytesIO(data)
    for number, line in enumerate(stream, 1):
        if line.isspace():
            continue
        try:
            fields = msgspec.json.decode(line.rstrip())
            if level is None:
                level = _header(fields)
            else:
                entries.append(_entry(number, fields))
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            if level and "truncated" in str(error) and not stream.read().strip():
                return Log(source, level, entries, f"{source}: line {number} was cut short, and is left out")
            raise BadInput(f"{source}: line {number}: not UTF-8 JSON: {error}") from None
        except RecursionError:
            raise BadInput(f"{source}: line {number}: nested too deep") from None
        except BadInput as error:
            raise BadInput(f"{source}: line {number}: {error}") from None
    if level is None:
        raise BadInput(f"{source}: line 1: the log is empty, and its first line must hold the level")
    return Log(source, level, entries)


def play_entries(log: Log, game: Game) -> Iterator[Entry]:
    """Applies each entry to the game and then yields it. Raises `BadInput` or `HashMismatch`, naming the line."""
    for entry in log.entries:
        try:
            game.apply(entry.command, entry.t)
        except Refused as refusal:
            raise BadInput(f"{log.source}: line {entry.line}: {entry.command.verb} refused: {refusal}") from None
        if entry.hash is not None and entry.hash != game.hash:
            found = f"the log has hash {entry.hash[:32]}, and the position has {game.hash}"
            raise HashMismatch(f"{log.source}: line {entry.line}: {found}")
        yield entry


def replay(log: Log) -> Game:
    """The game as the log leaves it, with its history."""
    game = Game(log.level)
    with game.world:
        for _ in play_entries(log, game):
            pass
    return game


def _line(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0) + b"\n"


def _header(fields: Any) -> Level:
    if not isinstance(fields, dict) or "level" not in fields:
        raise BadInput('the first line must hold the level, as {"format": 1, "level": {...}}')
    check_format(fields)
    if isinstance(fields["level"], dict):
        check_format(fields["level"])
    return typed(tidy(fields), Header).level


def _entry(number: int, fields: Any) -> Entry:
    if not isinstance(fields, dict):
        raise BadInput('expected a command, such as {"do": "tick"}')
    fields = tidy(fields)
    stamp = typed({"t": fields.pop("t", None), "hash": fields.pop("hash", None)}, Stamp)
    return Entry(number, typed(fields, _COMMAND), stamp.t, stamp.hash)
