"""A level's file: reading its TOML, and replacing its text."""

import re
import tomllib
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from pathlib import Path
from typing import Any

from components.commands import LONGEST_RUN_S
from components.level import Level, Phase
from components.tables import PieceKind
from ecs.reading import DEEPEST_NESTING, BadInput, check_format, read_bytes, tidy, typed
from ecs.writing import write_whole
from plates.authoring import lay_count, simulate, tray_demand
from systems.cells import render

LARGEST_LEVEL = 256 << 10
BYTE_ORDER_MARK = "\ufeff"
SLACK = Fraction(5, 4)

# tomllib's time and memory grow with the square of the number of parts in a dotted key.
_KEY_PART = r"""(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{DEEPEST_NESTING}}}")


def read_level(path: Path | str) -> Level:
    """Raises `BadInput`, naming the file, the line or key, and the cause."""
    return parse_level(read_level_text(path), str(path))


def read_level_text(path: Path | str) -> str:
    """The file's text just as it is, with any byte-order mark and CRLF."""
    data = read_bytes(Path(path), LARGEST_LEVEL, "a level file")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{path}: line {line}: not UTF-8; save the file as UTF-8") from None


def write_level_text(path: Path, text: str) -> None:
    """Replaces a file with a text that reads back as a level. Raises `BadInput`, with the file as it was."""
    data = text.encode()
    if len(data) > LARGEST_LEVEL:
        raise BadInput(f"{path}: the file would be past its limit of {LARGEST_LEVEL >> 10} KiB")
    parse_level(text, str(path))
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path}: this is not an ordinary file")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def parse_level(text: str, source: str = "level") -> Level:
    try:
        table = _parse_toml(text.removeprefix(BYTE_ORDER_MARK))
        check_format(table)
        table = tidy(table)
        plate = table.get("plate")
        if isinstance(plate, dict) and plate.get("solution"):
            implied = implied_keys(typed(plate["solution"], tuple[Phase, ...], "plate.solution"))
            _check_implied({key: value for key, value in implied.items() if key not in plate})
            table["plate"] = implied | plate
        return typed(table, Level)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None


def implied_keys(solution: Sequence[Phase]) -> dict[str, Any]:
    """The keys of `[plate]` that a solution lets its author leave out."""
    result, demand = simulate(solution), tray_demand(solution)
    used = {"night": result.seconds, "dose": result.crystal_seconds, "lays": lay_count(solution)}
    budgets = {key: ceil(Fraction(str(amount)) * SLACK) for key, amount in used.items()}
    # Fog counts as part of the picture, unfinished. Else a solution could win on its way to spoiling the plate.
    target = "\n".join(render(result.cells)).replace(":", "#")
    return {"target": target, "crystals": demand.pop(PieceKind.CRYSTAL, 0), "friskets": demand, **budgets}


def _check_implied(keys: dict[str, Any]) -> None:
    """The types would refuse these too, but would name a key that the file does not have."""
    if "#" not in keys.get("target", "#"):
        raise BadInput("plate.solution: it darkens no cell, and a target must have at least one #")
    if keys.get("night", 0) > LONGEST_RUN_S:
        raise BadInput(f"plate.solution: it implies a night of {keys['night']} s, and the limit is {LONGEST_RUN_S}")


def _parse_toml(text: str) -> dict[str, Any]:
    if deep := _DEEP_KEY.search(text):
        raise BadInput(f"line {_line_of(deep)}: nested more than {DEEPEST_NESTING} deep")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).rstrip(")").rpartition(" (at ")
        where = where.replace("end of document", f"line {len(text.splitlines())}")
        raise BadInput(f"{where}: not TOML: {cause[:200]}") from None
    except RecursionError:
        raise BadInput("lists or tables are nested too deep") from None
    except ValueError:
        raise BadInput("a number has too many digits") from None


def _line_of(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1
