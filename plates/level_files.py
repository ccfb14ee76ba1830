"""Level files: finding them, reading their TOML, filling in the keys that they leave out, and writing them."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, compress, islice
from math import ceil
from pathlib import Path
from typing import Any

import msgspec
from msgspec import structs

from components.argument_checks import expect
from components.commands import LONGEST_RUN_S
from components.data import Data
from components.level import Level, Phase, Plate, tray_keys
from components.level_formats import NEW_MINERAL_KEYS
from components.message import message
from components.mistakes import MOST_FOUND, Mistake, nearest
from components.tables import FRISKETS, MINERAL_KEYS, PieceKind
from plates.authoring import lay_count, simulate, tray_demand
from plates.files.reading import (
    DEEPEST_NESTING,
    NOT_UTF_8,
    TOO_DEEP,
    BadInput,
    misplaced_keys,
    newer_format,
    note_all,
    read_bytes,
    tidy,
)
from plates.files.toml_offsets import TomlOffsets, tokens
from plates.files.type_checking import WRONG, TypeChecker
from plates.files.writing import write_whole
from systems.cells import render

LARGEST_LEVEL = 256 << 10
OVER_THE_LIMIT = message("a level file may be at most {size} KiB", size=LARGEST_LEVEL >> 10)
BYTE_ORDER_MARK = "\ufeff"
ENDING = ".toml"
SLACK = Fraction(5, 4)
"""A budget that a level leaves out is this much of what its solution uses."""
ROOMY: dict[str, float] = {
    **dict.fromkeys(MINERAL_KEYS, 0),
    PieceKind.CRYSTAL: 6,
    **dict.fromkeys(FRISKETS, 2),
    PieceKind.PIP: 8,
    "night": 90,
    "dose": 360,
    "lays": 99,
}
"""The tray and the budgets of a plate that has only a picture."""

# tomllib's time and memory grow with the square of the number of parts in a dotted key.
_KEY_PART = r"""(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{DEEPEST_NESTING}}}")
_LONG_NUMBER = re.compile(r"[-+]?[\d_]{640}")


def is_level_file(path: Path) -> bool:
    """By its name, in any case. macOS leaves a `._` twin beside each file that it copies to another kind of disk."""
    return path.suffix.lower() == ENDING and not path.name.startswith("._")


def level_files(folder: Path) -> list[Path]:
    """A folder's level files, in order of name. A folder that can't be read has none."""
    with suppress(OSError):
        return sorted(filter(is_level_file, folder.iterdir()), key=lambda path: (path.name.casefold(), path.name))
    return []


def read_level(path: Path | str) -> Level:
    """Raises `BadInput`, with the line, the key and the cause of each mistake."""
    return parse_level(read_level_text(path), str(path))


def read_level_text(path: Path | str) -> str:
    """The file's text just as it is, with any byte-order mark and CRLF."""
    return decoded(read_bytes(path, LARGEST_LEVEL, OVER_THE_LIMIT), str(path))


def decoded(data: bytes, source: str) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(Mistake(NOT_UTF_8, source=source, line=line)) from None


def write_level_text(path: Path, text: str) -> None:
    """Replaces a file with a text that reads back as a level. Raises `BadInput`, with the file as it was."""
    data = text.encode()
    if len(data) > LARGEST_LEVEL:
        raise BadInput(OVER_THE_LIMIT).named(str(path))
    parse_level(text, str(path))
    try:
        if path.exists() and not path.is_file():
            raise BadInput(message("this is not an ordinary file")).named(str(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
    except OSError as error:
        raise BadInput(str(error.strerror)).named(str(path)) from None


def parse_level(text: str, source: str = "level") -> Level:
    """The level that a TOML text spells. Raises `BadInput`, whose lines begin with `source`."""
    expect(text, str, "text")
    expect(source, str, "source")
    text = text.removeprefix(BYTE_ORDER_MARK)
    table = parse_toml(text, source)
    if newer := newer_format(table):
        raise BadInput(*located(text, newer)).named(source)
    table = tidy(table, checker := TypeChecker())
    # To TOML, [Plate] and [[plate.solution]] are two tables, and so one key given twice.
    if checker.mistakes and (respelt := TomlOffsets(text).with_tables_in_lower_case()) != text:
        table = tidy(parse_toml(respelt, source), checker := TypeChecker())
    misplaced = misplaced_keys(table)
    if isinstance(plate := table.get("plate", table.get(_misspelt(table, "plate", Level))), dict):
        _fill_in(plate, checker, NEW_MINERAL_KEYS if table.get("format") == 1 else ())
    level: Level = checker.typed(table, Level)
    note_all(checker, misplaced)
    if checker.mistakes:
        raise BadInput(*located(text, checker.mistakes)).named(source)
    return level


def located(text: str, mistakes: Iterable[Mistake]) -> list[Mistake]:
    """Mistakes in a level's text, each with the line of its key, in the text's order."""
    places = TomlOffsets(text := text.removeprefix(BYTE_ORDER_MARK))
    ordered = sorted(mistakes, key=lambda each: places.offset_of(each.key))
    return [structs.replace(each, line=_line_at(text, places.offset_of(each.key))) for each in ordered]


def roomy_keys(with_tray: bool = True) -> dict[str, Any]:
    """The keys of `[plate]` that an author with no solution may leave out."""
    tray = {"crystals": ROOMY[PieceKind.CRYSTAL], "friskets": {kind: ROOMY[kind] for kind in FRISKETS}}
    return (tray if with_tray else {}) | {key: ROOMY[key] for key in ("night", "dose", "lays")}


def implied_keys(solution: Sequence[Phase], old: str = "") -> dict[str, Any]:
    """The keys of `[plate]` that a solution lets its author leave out."""
    result, demand = simulate(solution, old=old), tray_demand(solution)
    used = {"night": result.seconds, "dose": result.crystal_seconds, "lays": lay_count(solution)}
    budgets = {key: max(1, ceil(Fraction(str(amount)) * SLACK)) for key, amount in used.items()}
    # Fog counts as part of the picture, unfinished. Else a solution could win on its way to spoiling the plate.
    target = "\n".join(render(result.cells)).replace(":", "#")
    return {"target": target, **tray_keys(demand), **budgets}


def _fill_in(plate: dict[str, Any], checker: TypeChecker, barred: Sequence[str]) -> None:
    """Adds the keys that were left out. Those that a wrong solution would imply are not reported as missing."""
    unknown = dict.fromkeys(("target", *roomy_keys()), WRONG)
    if plate.get("solution"):
        implied = _implied_by_solution(plate, checker) or unknown
    elif _misspelt(plate, "solution", Plate) in plate:
        implied = unknown
    else:
        # A tray that gives any mineral is whole: it has nothing else unless it says so.
        implied = {"crystals": 0} | roomy_keys(with_tray=plate.keys().isdisjoint(MINERAL_KEYS.values()))
    plate |= {key: value for key, value in implied.items() if key not in plate and key not in barred}


def _misspelt(table: dict[str, Any], name: str, kind: type[Data]) -> str:
    """The unknown key that was meant for `name`, or else an empty one."""
    unknown = islice((key for key in table if key not in kind.__struct_fields__), MOST_FOUND)
    return next((key for key in unknown if nearest(key, kind.__struct_fields__) == name), "")


def _implied_by_solution(plate: dict[str, Any], checker: TypeChecker) -> dict[str, Any] | None:
    try:
        keys = implied_keys(msgspec.convert(plate["solution"], tuple[Phase, ...]), plate.get("old", ""))
    except (ValueError, TypeError, msgspec.ValidationError):
        return None
    # The types would refuse these too, but would name a key that the file does not have.
    at = ("plate", "solution")
    if "target" not in plate and "#" not in keys["target"]:
        checker.note(message("it darkens no cell, and a target must have at least one #"), at)
    elif "night" not in plate and keys["night"] > LONGEST_RUN_S:
        cause = message("it implies a night of {n} s, and the limit is {most}", n=keys["night"], most=LONGEST_RUN_S)
        checker.note(cause, at)
    else:
        return keys
    return None


def parse_toml(text: str, source: str) -> dict[str, Any]:
    if deep := _DEEP_KEY.search(text):
        raise BadInput(Mistake(TOO_DEEP, source=source, line=_line_at(text, deep.start())))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(_syntax_mistake(text, error)).named(source) from None
    except RecursionError:
        depths = accumulate((token[0] in "[{") - (token[0] in "]}") for token in tokens(text))
        cause = message("lists or tables are nested too deep")
        culprits = compress(tokens(text), (depth > DEEPEST_NESTING for depth in depths))
    except ValueError:
        numbers = (_LONG_NUMBER.match(token[0]) for token in tokens(text))
        cause, culprits = message("a number has too many digits"), compress(tokens(text), numbers)
    raise BadInput(Mistake(cause, source=source, line=_line_at(text, next((each.start() for each in culprits), 0))))


def _syntax_mistake(text: str, error: tomllib.TOMLDecodeError) -> Mistake:
    """Before Python 3.14, tomllib gives the line and the column only in its message."""
    reason, _, where = str(error).rpartition(" (at ")
    line, column = map(int, re.findall(r"\d+", where) or (_line_at(text, len(text.rstrip())), 0))
    if reason.startswith(("Cannot overwrite", "Cannot declare")):
        return Mistake(message("this key or heading is given twice"), line=line)
    cause = message("not TOML: {reason}", reason=reason[:200])
    # Shown with escapes, since the fault may be a no-break space or the like.
    if column and (near := text.split("\n")[line - 1][column - 1 :][:20].rstrip("\r")):
        cause = message("not TOML: {reason}, at {text}", reason=reason[:200], text=repr(near))
    return Mistake(cause, line=line, column=column or None)


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
