"""Logs: JSON Lines, the level first and then one accepted command to a line."""

import json
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import structs

from components.commands import Command
from components.data import Data
from components.level import FORMAT, Level
from components.mistakes import Mistake, nearest
from components.refusals import Refused
from ecs.game import Game
from plates.files.reading import MOST_LISTED, BadInput, CheckFailed, check_format, note_repeats, read_bytes, tidy
from plates.files.type_checking import TypeChecker

LARGEST_LOG = 64 << 20
MOST_COMMANDS = 500_000
REPORT_EVERY = 1024

Progress = Callable[[float], None]
"""Is told now and then what share of a log has been played."""
LATEST_T = 1e12
LONGEST_LINE = 1 << 20
"""Room for the largest level, which JSON spells at more length than TOML."""
READ_AFTER_A_MISTAKE = 1 << 20
"""How many more bytes are searched for others, so that a large log is still refused quickly."""
NOT_UTF_8 = "not UTF-8; save the file as UTF-8"

_BLANKS_AND_LINE = re.compile(rb"\s*(.*)")
_UNREADABLE = (BadInput, msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class HashMismatch(CheckFailed):
    """A log's hash differs from that of the position which its commands lead to."""


class Header(Data):
    format: Annotated[int, msgspec.Meta(ge=1)]
    level: Level


Seconds = Annotated[float, msgspec.Meta(ge=0, le=LATEST_T)]


class Stamp(Data):
    t: Seconds | None = None
    hash: str | None = None


class LogEntry(Data):
    line: int
    command: Command
    t: Seconds | None = None
    hash: str | None = None


class Log(Data):
    source: str
    level: Level
    entries: list[LogEntry]
    cut_line: int | None = None
    """The number of the last line, if that was cut short and left out."""

    @property
    def warning(self) -> str | None:
        return f"{self.source}: line {self.cut_line} was cut short, and is left out" if self.cut_line else None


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
        raise BadInput(Mistake(NOT_UTF_8, source=source, line=1))
    if data.count(b"\n") > MOST_COMMANDS and (extra := next(islice(_lines(data), MOST_COMMANDS + 1, None), None)):
        raise BadInput(Mistake(f"a log may hold at most {MOST_COMMANDS:,} commands", source=source, line=extra[0]))
    entries: list[LogEntry] = []
    level, lines = None, _lines(data)
    for number, line in lines:
        try:
            if level is None:
                level = _header(line)
            else:
                entries.append(_entry(number, line))
        except _UNREADABLE as error:
            # A command is one flat object, so a line with no closing brace was never finished.
            unended = line.startswith(b"{") and b"}" not in line and not isinstance(error, BadInput | RecursionError)
            following = next(lines, None)
            if level and unended and following is None:
                return Log(source, level, entries, number)
            mistakes = _mistakes(error, number, line)
            # What does not even start as a log of this format would be wrong in every line.
            if following and (level or (mistakes[0].key and mistakes[0].key[-1] != "format")):
                mistakes += _later_mistakes(chain([following], lines))
            raise BadInput(*mistakes).named(source) from None
    if level is None:
        raise BadInput(Mistake("the log is empty, and its first line must hold the level", source=source, line=1))
    return Log(source, level, entries)


def play_entries(log: Log, game: Game, progress: Progress | None = None) -> Iterator[LogEntry]:
    """Applies each entry to the game and then yields it. Raises `BadInput` or `HashMismatch`, naming the line."""
    for done, entry in enumerate(log.entries):
        if progress and done % REPORT_EVERY == 0:
            progress(done / len(log.entries))
        try:
            game.apply(entry.command, entry.t)
        except Refused as refusal:
            cause = f"{entry.command.verb} refused: {refusal!s:.200}"
            raise BadInput(Mistake(cause, source=log.source, line=entry.line)) from None
        if entry.hash is not None and entry.hash.lower() != game.hash:
            found = f"the log has hash {entry.hash[:32]}, and the position has {game.hash}"
            raise HashMismatch(Mistake(found, source=log.source, line=entry.line))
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


def _later_mistakes(lines: Iterable[tuple[int, bytes]]) -> list[Mistake]:
    mistakes: list[Mistake] = []
    read = 0
    for number, line in lines:
        if (read := read + len(line)) > READ_AFTER_A_MISTAKE or len(mistakes) > MOST_LISTED:
            break
        try:
            _entry(number, line)
        except _UNREADABLE as error:
            mistakes += _mistakes(error, number, line)
    return mistakes


def _mistakes(error: Exception, number: int, line: bytes) -> list[Mistake]:
    found = error.mistakes if isinstance(error, BadInput) else [Mistake(_why_not_json(error, line))]
    return [structs.replace(each, line=number) for each in found]


def _why_not_json(error: Exception, line: bytes) -> str:
    if isinstance(error, RecursionError):
        return "nested too deep"
    if "utf-8" in str(error).lower():
        return NOT_UTF_8
    if "out of range" in str(error):
        return "a number is too large"
    if "truncated" in str(error):
        return "not JSON: the line ends too soon"
    cause, _, where = str(error).removeprefix("JSON is malformed: ").rstrip(")").partition(" (byte ")
    near = f" at {line[int(where) :][:20].decode(errors='replace')!r}" if where else ""
    return f"not JSON: {cause}{near}"


def _decode(line: bytes) -> Any:
    if len(line) > LONGEST_LINE and len(line := line.rstrip()) > LONGEST_LINE:
        raise BadInput(f"a line may be at most {LONGEST_LINE >> 20} MiB")
    return msgspec.json.decode(line)


def _note_repeated_keys(checker: TypeChecker, line: bytes) -> None:
    """msgspec would keep the last of two keys in silence."""
    json.loads(line, object_pairs_hook=lambda pairs: note_repeats(checker, [key for key, _ in pairs]))


def _header(line: bytes) -> Level:
    fields, checker = _decode(line), TypeChecker()
    if isinstance(fields, dict):
        check_format(fields)
    if not isinstance(fields, dict) or not ("level" in fields or nearest("level", islice(fields, MOST_LISTED))):
        raise BadInput('the first line must hold the level, as {"format": 1, "level": {...}}')
    if isinstance(fields.get("level"), dict):
        check_format(fields["level"], "level")
    # The level's own depth counts from 0, as it does in a level file.
    header = checker.typed(tidy(fields, checker, depth=-1), Header)
    _note_repeated_keys(checker, line)
    if checker.mistakes:
        raise BadInput(*checker.mistakes)
    return header.level


def _entry(number: int, line: bytes) -> LogEntry:
    fields = msgspec.json.decode(line) if len(line) <= LONGEST_LINE else _decode(line)
    if not isinstance(fields, dict):
        raise BadInput('expected a command, such as {"do": "tick"}')
    # A line as the game writes it needs no tidying, and has a colon for each key.
    if line.count(b":") == len(fields):
        t, logged_hash = fields.pop("t", None), fields.pop("hash", None)
        try:
            return msgspec.convert({"line": number, "command": fields, "t": t, "hash": logged_hash}, LogEntry)
        except msgspec.ValidationError:
            pass
    return _untidy_entry(number, line)


def _untidy_entry(number: int, line: bytes) -> LogEntry:
    checker = TypeChecker(Stamp.__struct_fields__)
    fields = tidy(msgspec.json.decode(line), checker)
    if line.count(b":") > len(fields):
        _note_repeated_keys(checker, line)
    stamp = {key: fields.pop(key) for key in Stamp.__struct_fields__ if key in fields}
    if not checker.mistakes:
        with suppress(msgspec.ValidationError):
            return msgspec.convert({"line": number, "command": fields, **stamp}, LogEntry)
    checker.typed(fields, Command)  # type: ignore[arg-type]
    checker.typed(stamp, Stamp)
    raise BadInput(*checker.mistakes)
