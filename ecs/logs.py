"""Logs: JSON Lines, the level first and then one accepted command to a line."""

import json
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import msgspec

from components.commands import Command, Refused
from components.data import Data
from components.level import FORMAT, Level
from ecs.game import Game
from ecs.reading import BadInput, CheckFailed, check_format, check_once, read_bytes, tidy, typed

LARGEST_LOG = 64 << 20
MOST_COMMANDS = 500_000
REPORT_EVERY = 1024

Progress = Callable[[float], None]
"""Is told now and then what share of a log has been played."""
LATEST_T = 1e12
LONGEST_LINE = 1 << 20
"""Room for the largest level, which JSON spells at more length than TOML."""

_BLANKS_AND_LINE = re.compile(rb"\s*(.*)")


class HashMismatch(CheckFailed):
    """A log's hash differs from that of the position which its commands lead to."""


class Header(Data):
    format: Annotated[int, msgspec.Meta(ge=1)]
    level: Level


class Entry(Data):
    line: int
    command: Command
    t: Annotated[float, msgspec.Meta(ge=0, le=LATEST_T)] | None = None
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
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise BadInput(f"{source}: line 1: not UTF-8; save the file as UTF-8")
    if data.count(b"\n") > MOST_COMMANDS and (extra := next(islice(_lines(data), MOST_COMMANDS + 1, None), None)):
        raise BadInput(f"{source}: line {extra[0]}: a log may hold at most {MOST_COMMANDS:,} commands")
    entries: list[Entry] = []
    level, lines = None, _lines(data)
    for number, line in lines:
        try:
            if len(line) > LONGEST_LINE and len(line := line.rstrip()) > LONGEST_LINE:
                raise BadInput(f"a line may be at most {LONGEST_LINE >> 20} MiB")
            if level is None:
                level = _header(line)
            else:
                entries.append(_entry(number, line))
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            # A command is one flat object, so a line with no closing brace was never finished.
            if level and line.startswith(b"{") and b"}" not in line and next(lines, None) is None:
                return Log(source, level, entries, f"{source}: line {number} was cut short, and is left out")
            raise BadInput(f"{source}: line {number}: {_why_not_json(error, line)}") from None
        except RecursionError:
            raise BadInput(f"{source}: line {number}: nested too deep") from None
        except BadInput as error:
            raise BadInput(f"{source}: line {number}: {error}") from None
    if level is None:
        raise BadInput(f"{source}: line 1: the log is empty, and its first line must hold the level")
    return Log(source, level, entries)


def play_entries(log: Log, game: Game, progress: Progress | None = None) -> Iterator[Entry]:
    """Applies each entry to the game and then yields it. Raises `BadInput` or `HashMismatch`, naming the line."""
    for done, entry in enumerate(log.entries):
        if progress and done % REPORT_EVERY == 0:
            progress(done / len(log.entries))
        try:
            game.apply(entry.command, entry.t)
        except Refused as refusal:
            raise BadInput(f"{log.source}: line {entry.line}: {entry.command.verb} refused: {refusal!s:.200}") from None
        if entry.hash is not None and entry.hash.lower() != game.hash:
            found = f"the log has hash {entry.hash[:32]}, and the position has {game.hash}"
            raise HashMismatch(f"{log.source}: line {entry.line}: {found}")
        yield entry


def replay(log: Log, progress: Progress | None = None) -> Game:
    """The game as the log leaves it, with its history."""
    game = Game(log.level)
    with game.world:
        for _ in play_entries(log, game, progress):
            pass
    return game


def _line(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0) + b"\n"


def _lines(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, with its number. A run of blank lines costs no more than a line of its length."""
    number, counted = 1, len(BOM_UTF8) if data.startswith(BOM_UTF8) else 0
    for found in _BLANKS_AND_LINE.finditer(data, counted):
        start = found.start(1)
        number += data.count(b"\n", counted, start)
        counted = start
        if line := found[1]:
            yield number, line


def _why_not_json(error: Exception, line: bytes) -> str:
    if "utf-8" in str(error).lower():
        return "not UTF-8; save the file as UTF-8"
    if "out of range" in str(error):
        return "a number is too large"
    if "truncated" in str(error):
        return "not JSON: the line ends too soon"
    cause, _, where = str(error).removeprefix("JSON is malformed: ").rstrip(")").partition(" (byte ")
    near = f" at {line[int(where) :][:20].decode(errors='replace')!r}" if where else ""
    return f"not JSON: {cause}{near}"


def _check_keys_once(line: bytes) -> None:
    """msgspec would keep the last of two keys in silence."""
    json.loads(line, object_pairs_hook=lambda pairs: check_once([key for key, _ in pairs]))


def _header(line: bytes) -> Level:
    fields = msgspec.json.decode(line)
    if isinstance(fields, dict):
        check_format(fields)
    if not isinstance(fields, dict) or "level" not in fields:
        raise BadInput('the first line must hold the level, as {"format": 1, "level": {...}}')
    if isinstance(fields["level"], dict):
        check_format(fields["level"])
    # The level's own depth counts from 0, as it does in a level file.
    level = typed(tidy(fields, depth=-1), Header).level
    _check_keys_once(line)
    return level


def _entry(number: int, line: bytes) -> Entry:
    fields = msgspec.json.decode(line)
    if not isinstance(fields, dict):
        raise BadInput('expected a command, such as {"do": "tick"}')
    if line.count(b":") > len(fields):
        _check_keys_once(line)
    try:
        # A line as the game writes it needs no tidying.
        t, logged_hash = fields.pop("t", None), fields.pop("hash", None)
        return msgspec.convert({"line": number, "command": fields, "t": t, "hash": logged_hash}, Entry)
    except msgspec.ValidationError:
        return _untidy_entry(number, tidy(msgspec.json.decode(line)))


def _untidy_entry(number: int, fields: dict[str, Any]) -> Entry:
    stamp = {key: fields.pop(key) for key in ("t", "hash") if key in fields}
    try:
        return typed({"line": number, "command": fields, **stamp}, Entry)
    except BadInput as error:
        raise BadInput(re.sub(r"^command(\.|: )", "", str(error))) from None
