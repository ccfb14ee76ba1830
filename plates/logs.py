"""Logs: JSON Lines, the level first and then one accepted command to a line."""

import json
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import structs

from components.argument_checks import expect
from components.commands import Command
from components.data import Data
from components.level import Level
from components.message import Message, message
from components.mistakes import Mistake, nearest
from components.refusals import Refused
from components.validation import Checked, plain_list
from ecs.game import Game
from plates.files.reading import (
    MOST_LISTED,
    NOT_UTF_8,
    BadInput,
    CheckFailed,
    misplaced_keys,
    newer_format,
    note_all,
    note_repeats,
    read_bytes,
    tidy,
)
from plates.files.type_checking import TypeChecker

LARGEST_LOG = 64 << 20
TOO_LARGE = message("a log may be at most {size} MiB", size=LARGEST_LOG >> 20)
MOST_COMMANDS = 500_000
TOO_MANY_COMMANDS = message("a log may hold at most {most:,} commands", most=MOST_COMMANDS)
LATEST_T = 1e12
LONGEST_LINE = 1 << 20
"""Room for the largest level, which JSON spells at more length than TOML."""
READ_AFTER_A_MISTAKE = 1 << 20
"""How many more bytes are searched for others, so that a large log is still refused quickly."""

Progress = Callable[[float], None]
"""Is called every `REPORT_EVERY` commands with the share of a log that has been played."""
REPORT_EVERY = 1024

_BLANKS_AND_LINE = re.compile(rb"\s*(.*)")


class HashMismatch(CheckFailed):
    """A log's hash differs from that of the position which its commands lead to."""


def _formats_agree(header: Any) -> Iterator[Mistake]:
    if header.format != header.level.format:
        facts = {"log": header.format, "level": header.level.format}
        yield Mistake(message("the log has format {log}, and its level has format {level}", **facts), ("format",))


class LogHeader(Checked):
    """The first line."""

    format: Annotated[int, msgspec.Meta(ge=1)]
    level: Level

    checks = (_formats_agree,)


class LogEntry(Data):
    """A later line: its number, its command, the seconds of play when it was given, and the hash after it."""

    line: int
    command: Command
    t: Annotated[float, msgspec.Meta(ge=0, le=LATEST_T)] | None = None
    hash: str | None = None


class Log(Data):
    source: str
    level: Level
    entries: list[LogEntry]
    cut_line: int | None = None
    """The number of the last line, if that was cut short and left out."""
    player: str = ""
    helped: bool = False
    """Only a code says who played, and whether they had help."""

    @property
    def warning(self) -> Message | None:
        cut = message("{file}: line {line} was cut short, and is left out", file=self.source, line=self.cut_line)
        return cut if self.cut_line else None


def header_line(level: Level) -> bytes:
    return _line(LogHeader(level.format, level.without_solutions()))


def command_line(command: Command, t: float | None = None, position_hash: str | None = None) -> bytes:
    stamp = {"t": t, "hash": position_hash}
    return _line(msgspec.to_builtins(command) | {key: value for key, value in stamp.items() if value is not None})


def log_of(level: Level, commands: Iterable[Command]) -> bytes:
    """Plays the commands and gives their log, with hashes."""
    expect(level, Level, "level")
    game, lines = Game(level), [header_line(level)]
    for command in plain_list(commands, Command, "commands"):
        game.apply(command)
        lines.append(command_line(command, None, game.hash))
    return b"".join(lines)


def read_log(path: Path | str) -> Log:
    """Reads and checks a log, without playing it. Raises `BadInput`."""
    expect(path, str | PathLike, "path")
    return parse_log(read_bytes(path, LARGEST_LOG, TOO_LARGE), str(path))


def parse_log(data: bytes, source: str = "log") -> Log:
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise BadInput(Mistake(NOT_UTF_8, source=source, line=1))
    if data.count(b"\n") > MOST_COMMANDS and (extra := next(islice(_lines(data), MOST_COMMANDS + 1, None), None)):
        raise BadInput(Mistake(TOO_MANY_COMMANDS, source=source, line=extra[0]))
    entries: list[LogEntry] = []
    mistakes: list[Mistake] = []
    level, searched = None, 0
    for number, line in _lines(data):
        try:
            if level is None and not mistakes:
                level = _header(line)
            else:
                entries.append(_entry(number, line))
        except BadInput as error:
            mistakes += [structs.replace(each, source=source, line=number) for each in error.mistakes]
        if mistakes:
            searched += len(line)
            # What does not even start as a log of this format would be wrong in every line.
            no_log = level is None and mistakes[0].key[-1:] in ((), ("format",))
            if no_log or searched > READ_AFTER_A_MISTAKE or len(mistakes) > MOST_LISTED:
                raise BadInput(*mistakes)
    if level and not mistakes:
        return Log(source, level, entries)
    # A command is one flat object, so a last line with no closing brace was never finished.
    if level and mistakes[0].line == number and line.startswith(b"{") and b"}" not in line:
        return Log(source, level, entries, number)
    empty = Mistake(message("the log is empty, and its first line must hold the level"), source=source, line=1)
    raise BadInput(*mistakes or [empty])


def play_entries(log: Log, game: Game, progress: Progress | None = None) -> Iterator[LogEntry]:
    """Applies each entry to the game and then yields it. Raises `BadInput` or `HashMismatch`, naming the line."""
    for done, entry in enumerate(log.entries):
        if progress and done % REPORT_EVERY == 0:
            progress(done / len(log.entries))
        try:
            game.apply(entry.command, entry.t)
        except Refused as refusal:
            cause = message("{verb} refused: {rule}", verb=entry.command.verb, rule=refusal.message)
            raise BadInput(Mistake(cause, source=log.source, line=entry.line)) from None
        if entry.hash is not None and entry.hash.lower() != game.hash:
            cause = message("the log has hash {log}, and the position has {game}", log=entry.hash[:32], game=game.hash)
            raise HashMismatch(Mistake(cause, source=log.source, line=entry.line))
        yield entry


def replay(log: Log, progress: Progress | None = None) -> Game:
    """The game as the log leaves it, with its history."""
    expect(log, Log, "log")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function or None, not {progress!r:.60}")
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


def _decode(line: bytes) -> Any:
    if len(line) > LONGEST_LINE and len(line := line.rstrip()) > LONGEST_LINE:
        raise BadInput(message("a line may be at most {size} MiB", size=LONGEST_LINE >> 20))
    try:
        return msgspec.json.decode(line)
    except RecursionError:
        cause = message("lists or tables are nested too deep")
    except msgspec.ValidationError:  # With no type to check against, only a number's size can cause this.
        cause = message("the number is too large")
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        # msgspec gives the reason and the place only in its message.
        cause = NOT_UTF_8 if "utf-8" in str(error).lower() else message("not JSON: the line ends too soon")
        if cause is not NOT_UTF_8 and (found := re.search(r": (.*) \(byte (\d+)\)", str(error))):
            near = line[int(found[2]) :][:20].decode(errors="replace")
            cause = message("not JSON: {reason} at {text}", reason=found[1], text=repr(near))
    raise BadInput(cause)


def _note_repeated_keys(checker: TypeChecker, line: bytes) -> None:
    """msgspec would keep the last of two keys in silence."""
    json.loads(line, object_pairs_hook=lambda pairs: note_repeats(checker, [key for key, _ in pairs]))


def _header(line: bytes) -> Level:
    fields, checker = _decode(line), TypeChecker()
    if newer := newer_format(fields):
        raise BadInput(*newer)
    if not isinstance(fields, dict) or not ("level" in fields or nearest("level", islice(fields, MOST_LISTED))):
        example = '{"format": 1, "level": {...}}'
        raise BadInput(message("the first line must hold the level, as {example}", example=example))
    if newer := newer_format(fields.get("level"), "level"):
        raise BadInput(*newer)
    # The level's own depth counts from 0, as it does in a level file.
    fields = tidy(fields, checker, depth=-1)
    header: LogHeader = checker.typed(fields, LogHeader)
    note_all(checker, misplaced_keys(fields.get("level"), "level"))
    _note_repeated_keys(checker, line)
    if checker.mistakes:
        raise BadInput(*checker.mistakes)
    return header.level


def _entry(number: int, line: bytes) -> LogEntry:
    if not isinstance(fields := _decode(line), dict):
        raise BadInput(message("expected a command, such as {example}", example='{"do": "tick"}'))
    # A line as the game writes it needs no tidying, and has a colon for each key.
    may_repeat_a_key = line.count(b":") != len(fields)
    if not may_repeat_a_key:
        try:
            return msgspec.convert(_entry_fields(number, fields), LogEntry)
        except msgspec.ValidationError:
            pass
    checker = TypeChecker(other_keys=("t", "hash"))
    entry: LogEntry = checker.typed(_entry_fields(number, tidy(_decode(line), checker)), LogEntry)
    if may_repeat_a_key:
        _note_repeated_keys(checker, line)
    if checker.mistakes:
        raise BadInput(*map(_without_command_key, checker.mistakes))
    return entry


def _entry_fields(number: int, fields: dict[str, Any]) -> dict[str, Any]:
    """A line's keys, nested as `LogEntry` has them."""
    return {"line": number, "command": fields, "t": fields.pop("t", None), "hash": fields.pop("hash", None)}


def _without_command_key(mistake: Mistake) -> Mistake:
    return structs.replace(mistake, key=mistake.key[1:]) if mistake.key[:1] == ("command",) else mistake
