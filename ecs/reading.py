"""What levels and logs share: limits on size, checking against the types, and errors that name the cause."""

import re
from collections import Counter
from collections.abc import Sequence
from math import isfinite
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from components.level import FORMAT

T = TypeVar("T")

DEEPEST_NESTING = 32
LARGEST_WHOLE_NUMBER = 2**63 - 1
FREE_TEXT = ("title", "notes")
PLAIN_WORDS = {
    "Object contains unknown field": "unknown key",
    "Object missing required field": "missing key",
    "Invalid enum value": "unknown name",
    "Invalid value": "unknown command",
    "Expected": "expected",
    " | null": "",
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`list`": "a list",
    "`object`": "a table",
    "`dict`": "a table",
    "`null`": "null",
    "`NoneType`": "null",
    "datetime.": "",
    " of length >=": " of length at least",
    " of length <=": " of length at most",
    " >= ": " of at least ",
    " <= ": " of at most ",
    " > ": " above ",
}


class BadInput(ValueError):
    """A file or a word that the game cannot use. The message is one line, and names the cause."""

    def __str__(self) -> str:
        return plain(super().__str__())


class CheckFailed(Exception):
    """The input is sound, but what was asked of it is not so, or was not found."""


def plain(text: str) -> str:
    """A player's text, safe for a terminal or a label: each character that does not print becomes a space."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", " ", text)


def read_bytes(path: Path, limit: int, what: str) -> bytes:
    """A file's bytes. One past the limit is refused without being read whole."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    if len(data) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise BadInput(f"{path}: {what} may be at most {size}")
    return data


def check_format(table: dict[str, Any]) -> None:
    """Comes before all other checks, since a newer format may well have keys that this one lacks."""
    version = table.get("format")
    if isinstance(version, int | float) and FORMAT < version <= LARGEST_WHOLE_NUMBER and version % 1 == 0:
        raise BadInput(f"format: {version} is newer than this game knows ({FORMAT}); update Betafite")


def check_once(keys: Sequence[str], under: str = "") -> None:
    if len(set(keys)) < len(keys):
        raise _at(under, f"the key `{Counter(keys).most_common(1)[0][0][:40]}` is given twice")


def tidy(value: Any, verbatim: bool = False, depth: int = 0, under: str = "") -> Any:
    """Spells parsed data the one way that the types expect: names in lower case, and 12 for 12.0."""
    if depth > DEEPEST_NESTING:
        raise _at(under, f"nested more than {DEEPEST_NESTING} deep")
    if isinstance(value, list):
        return [tidy(item, verbatim, depth + 1, under) for item in value]
    if isinstance(value, dict):
        keys = list(value) if verbatim else [key.lower() for key in value]
        check_once(keys, under)
        return {
            key: tidy(item, verbatim or key in FREE_TEXT, depth + 1, under if verbatim else f"{under}.{key[:40]}")
            for key, item in zip(keys, value.values(), strict=True)
        }
    if isinstance(value, int) and abs(value) > LARGEST_WHOLE_NUMBER:
        raise _at(under, "the number is too large")
    if verbatim:
        return value
    if isinstance(value, str):
        return value.strip().lower()
    if isinstance(value, float) and not isfinite(value):
        raise _at(under, f"expected a number, got {value}")
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value


def typed(value: Any, kind: type[T], under: str = "") -> T:
    """Checks parsed data against a type. The error names the key, as in `machine.rings[1].turn`."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        found = re.fullmatch(r"(.*?)(?: - at (?:`key` in )?`\$([^`]*)`)?", str(error), re.DOTALL)
        assert found
        cause, where = found.groups("")
        for jargon, words in PLAIN_WORDS.items():
            cause = cause.replace(jargon, words)
        raise _at(under + where.replace("[...]", ""), cause[:200]) from None


def _at(key: str, cause: str) -> BadInput:
    return BadInput(f"{key.lstrip('.')[:120]}: {cause}" if key else cause)
