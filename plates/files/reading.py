"""What the readers of levels and logs share: their errors, the limits on size, and the tidying of parsed data."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from math import isfinite
from pathlib import Path
from typing import Any

from msgspec import structs

from components.level import FORMAT
from components.level_checks import ESCAPEMENT_ONLY, VIGIL_ONLY
from components.level_formats import NEEDS_FORMAT_2, new_keys_in
from components.message import Message, message
from components.mistakes import MOST_FOUND, Key, Mistake, as_message
from plates.files.type_checking import TypeChecker

DEEPEST_NESTING = 32
LARGEST_WHOLE_NUMBER = 2**63 - 1
FREE_TEXT = ("title", "notes")
MOST_LISTED = 20
NOT_UTF_8 = message("not UTF-8; save the file as UTF-8")
TOO_DEEP = message("nested more than {depth} deep", depth=DEEPEST_NESTING)


class BadInput(ValueError):
    """A file or a word that the game cannot use. Its text is English, with one line for each mistake."""

    def __init__(self, *mistakes: Mistake | Message | str) -> None:
        self.mistakes = tuple(map(_as_mistake, mistakes))

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def lines(self) -> list[str]:
        return [str(each) for each in self.messages()]

    def messages(self, most: int = MOST_LISTED) -> list[Message]:
        """One for each of the first mistakes, and one more if some are left out."""
        listed = list(self.mistakes[:most])
        if len(self.mistakes) > most:
            listed.append(Mistake(message("there are more mistakes after these"), source=listed[-1].source))
        return [each.message for each in listed]

    def named(self, source: str) -> "BadInput":
        """The same mistakes, in a file of this name."""
        return BadInput(*(structs.replace(each, source=source) for each in self.mistakes))


class CheckFailed(Exception):
    """The input is sound, but what was asked of it is not so, or was not found."""

    def __init__(self, mistake: Mistake | Message | str) -> None:
        self.mistake = _as_mistake(mistake)
        self.message = self.mistake.message

    def __str__(self) -> str:
        return str(self.message)

    def messages(self) -> list[Message]:
        """As those of `BadInput`, so that either error can be shown in one way."""
        return [self.message]


def _as_mistake(given: Mistake | Message | str) -> Mistake:
    return given if isinstance(given, Mistake) else Mistake(as_message(given))


def read_bytes(path: Path | str, limit: int, too_large: Message) -> bytes:
    """A file's bytes. One past the limit is refused without being read whole."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(str(error.strerror)).named(str(path)) from None
    if len(data) > limit:
        raise BadInput(too_large).named(str(path))
    return data


def newer_format(table: Any, *under: str) -> list[Mistake]:
    """Comes before all other checks, since a newer format may well have keys that this one lacks."""
    version = table.get("format") if isinstance(table, dict) else None
    if isinstance(version, int | float) and FORMAT < version <= LARGEST_WHOLE_NUMBER and version % 1 == 0:
        cause = message("{given} is newer than this game knows ({known}); update Betafite", given=version, known=FORMAT)
        return [Mistake(cause, (*under, "format"))]
    return []


def misplaced_keys(level: Any, *under: str) -> list[Mistake]:
    """The keys of a parsed level that its format or its mode lacks, even where they only state a default."""
    if not isinstance(level, dict):
        return []
    plate, machine = level.get("plate"), level.get("machine")
    found = {key: NEEDS_FORMAT_2 for key in islice(new_keys_in(level), MOST_FOUND) if level.get("format") == 1}
    if isinstance(plate, dict) and "open" in plate and machine is None:
        found["plate", "open"] = VIGIL_ONLY
    if isinstance(machine, dict) and "goal" in machine and plate is not None:
        found["machine", "goal"] = ESCAPEMENT_ONLY
    return [Mistake(cause, (*under, *key)) for key, cause in found.items()]


def note_all(checker: TypeChecker, mistakes: Sequence[Mistake]) -> None:
    """Notes those at keys of which nothing has been said."""
    said = {each.key for each in checker.mistakes}
    for mistake in mistakes:
        if mistake.key not in said:
            checker.note(mistake.cause, mistake.key)


def note_repeats(checker: TypeChecker, names: Sequence[str], under: Key = ()) -> None:
    if len(set(names)) < len(names):
        for name in (name for name, count in Counter(names).items() if count > 1):
            checker.note(message("the key `{key}` is given twice", key=name[:40]), (*under, name))


def tidy(value: Any, checker: TypeChecker | None = None, depth: int = 0, key: Key = (), verbatim: bool = False) -> Any:
    """Spells parsed data the one way that the types expect: names in lower case, and 12 for 12.0.

    The checker is told of repeated keys, and of values that are too deep, too large or not finite.
    """
    checker = checker or TypeChecker()
    if depth > DEEPEST_NESTING:
        return checker.note(TOO_DEEP, key[:3])
    if isinstance(value, str):
        return value if verbatim else value.strip().lower()
    if isinstance(value, int):
        return value if abs(value) <= LARGEST_WHOLE_NUMBER else checker.note(message("the number is too large"), key)
    if isinstance(value, list):
        return [tidy(item, checker, depth + 1, (*key, at), verbatim) for at, item in enumerate(value)]
    if isinstance(value, dict):
        names = list(value) if verbatim else [name.lower() for name in value]
        note_repeats(checker, names, key)
        return {
            name: tidy(item, checker, depth + 1, (*key, name), verbatim or name in FREE_TEXT)
            for name, item in zip(names, value.values(), strict=True)
        }
    if verbatim or not isinstance(value, float):
        return value
    if not isfinite(value):
        return checker.note(message("expected a number, got {value}", value=str(value)), key)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value
