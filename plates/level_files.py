"""A level's file: reading its TOML, and replacing its text."""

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

from components.commands import LONGEST_RUN_S
from components.data import Data
from components.level import Level, Phase, Plate
from components.mistakes import MOST_FOUND, Mistake, nearest
from components.tables import FRISKETS, PieceKind
from plates.authoring import lay_count, simulate, tray_demand
from plates.files.reading import DEEPEST_NESTING, BadInput, check_format, read_bytes, tidy
from plates.files.toml_offsets import TomlOffsets, tokens
from plates.files.type_checking import WRONG, TypeChecker
from plates.files.writing import write_whole
from systems.cells import render

LARGEST_LEVEL = 256 << 10
BYTE_ORDER_MARK = "\ufeff"
ENDING = ".toml"
SLACK = Fraction(5, 4)
ROOMY: dict[str, float] = {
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
    data = read_bytes(Path(path), LARGEST_LEVEL, "a level file")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(Mistake("not UTF-8; save the file as UTF-8", source=str(path), line=line)) from None


def write_level_text(path: Path, text: str) -> None:
    """Replaces a file with a text that reads back as a level. Raises `BadInput`, with the file as it was."""
    data = text.encode()
    if len(data) > LARGEST_LEVEL:
        raise BadInput(f"the file would be past its limit of {LARGEST_LEVEL >> 10} KiB").named(str(path))
    parse_level(text, str(path))
    try:
        if path.exists() and not path.is_file():
            raise BadInput("this is not an ordinary file").named(str(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
    except OSError as error:
        raise BadInput(str(error.strerror)).named(str(path)) from None


def parse_level(text: str, source: str = "level") -> Level:
    text = text.removeprefix(BYTE_ORDER_MARK)
    try:
        table, checker = _tidy_table(text)
        # To TOML, [Plate] and [[plate.solution]] are two tables, and so one key given twice.
        if checker.mistakes and (respelt := TomlOffsets(text).with_tables_in_lower_case()) != text:
            table, checker = _tidy_table(respelt)
        if isinstance(plate := table.get("plate", table.get(_misspelt(table, "plate", Level))), dict):
            _fill_in(plate, checker)
        level = checker.typed(table, Level)
        if checker.mistakes:
            raise BadInput(*located(text, checker.mistakes))
        return level
    except BadInput as error:
        raise error.named(source) from None


def located(text: str, mistakes: Iterable[Mistake]) -> list[Mistake]:
    """Mistakes in a level's text, each with the line of its key, in the text's order."""
    places = TomlOffsets(text := text.removeprefix(BYTE_ORDER_MARK))
    ordered = sorted(mistakes, key=lambda each: places.offset_of(each.key))
    return [structs.replace(each, line=_line_at(text, places.offset_of(each.key))) for each in ordered]


def roomy_keys(with_tray: bool = True) -> dict[str, Any]:
    """The keys of `[plate]` that an author with no solution may leave out."""
    tray = {"crystals": ROOMY[PieceKind.CRYSTAL], "friskets": {kind: ROOMY[kind] for kind in FRISKETS}}
    return (tray if with_tray else {}) | {key: ROOMY[key] for key in ("night", "dose", "lays")}


def implied_keys(solution: Sequence[Phase]) -> dict[str, Any]:
    """The keys of `[plate]` that a solution lets its author leave out."""
    result, demand = simulate(solution), tray_demand(solution)
    used = {"night": result.seconds, "dose": result.crystal_seconds, "lays": lay_count(solution)}
    budgets = {key: ceil(Fraction(str(amount)) * SLACK) for key, amount in used.items()}
    # Fog counts as part of the picture, unfinished. Else a solution could win on its way to spoiling the plate.
    target = "\n".join(render(result.cells)).replace(":", "#")
    return {"target": target, "crystals": demand.pop(PieceKind.CRYSTAL, 0), "friskets": demand, **budgets}


def _tidy_table(text: str) -> tuple[dict[str, Any], TypeChecker]:
    table, checker = _parse_toml(text), TypeChecker()
    try:
        check_format(table)
    except BadInput as error:
        raise BadInput(*located(text, error.mistakes)) from None
    return tidy(table, checker), checker


def _fill_in(plate: dict[str, Any], checker: TypeChecker) -> None:
    """Adds the keys that were left out. Those that hang on a wrong solution can't be known, and are not missed."""
    unknown = dict.fromkeys(("target", *roomy_keys()), WRONG)
    if plate.get("solution"):
        implied = _implied_by_solution(plate, checker) or unknown
    elif _misspelt(plate, "solution", Plate) in plate:
        implied = unknown
    else:
        # A tray that gives its crystals is whole: it has no friskets unless it says so.
        implied = roomy_keys(with_tray="crystals" not in plate)
    plate |= {key: value for key, value in implied.items() if key not in plate}


def _misspelt(table: dict[str, Any], name: str, kind: type[Data]) -> str:
    """The unknown key that was meant for `name`, or else an empty one."""
    unknown = islice((key for key in table if key not in kind.__struct_fields__), MOST_FOUND)
    return next((key for key in unknown if nearest(key, kind.__struct_fields__) == name), "")


def _implied_by_solution(plate: dict[str, Any], checker: TypeChecker) -> dict[str, Any] | None:
    try:
        keys = implied_keys(msgspec.convert(plate["solution"], tuple[Phase, ...]))
    except msgspec.ValidationError:
        return None
    # The types would refuse these too, but would name a key that the file does not have.
    at = ("plate", "solution")
    if "target" not in plate and "#" not in keys["target"]:
        checker.note("it darkens no cell, and a target must have at least one #", at)
    elif "night" not in plate and keys["night"] > LONGEST_RUN_S:
        checker.note(f"it implies a night of {keys['night']} s, and the limit is {LONGEST_RUN_S}", at)
    else:
        return keys
    return None


def _parse_toml(text: str) -> dict[str, Any]:
    if deep := _DEEP_KEY.search(text):
        raise BadInput(Mistake(f"nested more than {DEEPEST_NESTING} deep", line=_line_at(text, deep.start())))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).rpartition(" (at ")
        line, column = map(int, re.findall(r"\d+", where) or (_line_at(text, len(text.rstrip())), 0))
        if cause.startswith(("Cannot overwrite", "Cannot declare")):
            raise BadInput(Mistake("this key or heading is given twice", line=line)) from None
        # Shown with escapes, since the fault may be a no-break space or the like.
        near = text.split("\n")[line - 1][column - 1 :][:20].rstrip("\r") if column else ""
        cause = f"not TOML: {cause[:200]}, at {near!r}" if near else f"not TOML: {cause[:200]}"
        raise BadInput(Mistake(cause, line=line, column=column or None)) from None
    except RecursionError:
        depths = accumulate((token[0] in "[{") - (token[0] in "]}") for token in tokens(text))
        deeper = compress(tokens(text), (depth > DEEPEST_NESTING for depth in depths))
        at = next((token.start() for token in deeper), 0)
        raise BadInput(Mistake("lists or tables are nested too deep", line=_line_at(text, at))) from None
    except ValueError:
        at = next((token.start() for token in tokens(text) if _LONG_NUMBER.match(token[0])), 0)
        raise BadInput(Mistake("a number has too many digits", line=_line_at(text, at))) from None


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
