"""A mistake in a file, as facts, and the nearest right word."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, ClassVar

from msgspec import structs

from components.data import Data
from components.message import Message, message, printable

Key = tuple[str | int, ...]
"""The way to a value: the keys of tables, and the indices of lists."""

MOST_FOUND = 100
"""Where a search for mistakes gives up, so that a file of nothing else is refused quickly."""


def as_message(text: Message | str) -> Message:
    """A `str` is taken as finished: it is shown as it is in every language."""
    return text if isinstance(text, Message) else Message("{text}", (("text", printable(text)),))


class Mistake(Data):
    """What is wrong, where, and the word that was probably meant."""

    cause: Message | str
    key: Key = ()
    suggestion: str | None = None
    source: str | None = None
    line: int | None = None
    column: int | None = None

    @property
    def message(self) -> Message:
        """One line, as in "a.toml: line 3: plate.nigth: unknown key `nigth`. Did you mean `night`?"."""
        text = _printable(as_message(self.cause))
        if self.suggestion:
            text = message("{mistake}. Did you mean `{word}`?", mistake=text, word=self.suggestion)
        if self.key:
            text = message("{place}: {mistake}", place=printable(key_text(self.key)), mistake=text)
        if self.column:
            text = message("line {line}, column {column}: {mistake}", line=self.line, column=self.column, mistake=text)
        elif self.line:
            text = message("line {line}: {mistake}", line=self.line, mistake=text)
        return message("{place}: {mistake}", place=printable(self.source), mistake=text) if self.source else text

    def __str__(self) -> str:
        return str(self.message)

    def under(self, *key: str | int) -> "Mistake":
        return structs.replace(self, key=(*key, *self.key))


class Unsound(ValueError):
    """A record was given values that it cannot hold."""

    def __init__(self, *mistakes: Mistake) -> None:
        super().__init__(*mistakes)
        self.mistakes = mistakes

    def __str__(self) -> str:
        return str(self.mistakes[0].cause)


class Checked(Data):
    """A record whose checks are independent, so a reader can run some while another field is wrong."""

    checks: ClassVar[tuple[Callable[[Any], Iterable[Mistake]], ...]]

    def __post_init__(self) -> None:
        for check in self.checks:
            refuse(check(self))


def refuse(mistakes: Iterable[Mistake]) -> None:
    if found := tuple(islice(mistakes, MOST_FOUND)):
        raise Unsound(*found)


def _printable(fact: Any) -> Any:
    """A message or one of its facts, with any text from a file made safe to show."""
    if isinstance(fact, Message):
        return structs.replace(fact, facts=tuple((name, _printable(each)) for name, each in fact.facts))
    return printable(fact) if type(fact) is str else fact


def key_text(key: Key) -> str:
    """As in `machine.rings[1].turn`. People count from 1, so that is the first ring."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}" for part in key)
    return "".join(parts).removeprefix(".")[:120]


def nearest(word: str, words: Iterable[str]) -> str | None:
    """The one of `words` that was most likely meant, if any is close."""
    from difflib import get_close_matches

    word, words = word[:40].lower(), list(map(str, words))
    # difflib is hard on short words, where one slip is half of the letters.
    swapped = [each for each in words if sorted(each) == sorted(word)]
    return next(iter(swapped or get_close_matches(word, words, 1, 0.5 if len(word) <= 2 else 0.6)), None)
