"""A mistake in a file, and the search for the word that was meant."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs

from components.data import Data
from components.message import Message, message, printable

Key = tuple[str | int, ...]
"""The path to a value in a file: the keys of tables, and the indices of lists."""

MOST_FOUND = 100
"""Where a search for mistakes gives up, so that a file of nothing else is refused quickly."""


class Mistake(Data):
    """What is wrong, where it is, and the word that was probably meant."""

    cause: Message
    key: Key = ()
    suggestion: str | None = None
    source: str | None = None
    line: int | None = None
    column: int | None = None

    @property
    def message(self) -> Message:
        """One line that is safe to print, such as: a.toml: line 3: nigth: unknown key `nigth`. Did you mean `night`?"""
        text = self.cause
        if self.suggestion:
            text = message("{mistake}. Did you mean `{word}`?", mistake=text, word=self.suggestion)
        if self.key:
            text = message("{place}: {mistake}", place=_key_text(self.key), mistake=text)
        if self.column:
            text = message("line {line}, column {column}: {mistake}", line=self.line, column=self.column, mistake=text)
        elif self.line:
            text = message("line {line}: {mistake}", line=self.line, mistake=text)
        return _printable(message("{place}: {mistake}", place=self.source, mistake=text) if self.source else text)

    def __str__(self) -> str:
        return str(self.message)


def as_message(text: Message | str) -> Message:
    """A `str` is already in the player's language, or comes from the system, and is shown as it is."""
    return text if isinstance(text, Message) else Message("{text}", (("text", text),))


def nearest(word: str, words: Iterable[str]) -> str | None:
    """The one of `words` that was most likely meant, if any is close."""
    from difflib import get_close_matches

    word, words = word[:40].lower(), list(map(str, words))
    # difflib is hard on short words, where one slip is half of the letters.
    swapped = [each for each in words if sorted(each) == sorted(word)]
    return next(iter(swapped or get_close_matches(word, words, 1, 0.5 if len(word) <= 2 else 0.6)), None)


def _key_text(key: Key) -> str:
    """As in `machine.rings[1].turn`. People count from 1, so that is the first ring."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}" for part in key)
    return "".join(parts).removeprefix(".")[:120]


def _printable(text: Message) -> Message:
    def safe(fact: Any) -> Any:
        return _printable(fact) if isinstance(fact, Message) else printable(fact) if type(fact) is str else fact

    return structs.replace(text, facts=tuple((name, safe(fact)) for name, fact in text.facts))
