"""A sentence for the player, as data. `betafite.text` puts it into the player's language, and `str` into English."""

import re

from components.data import Data


class Message(Data, gc=True):
    text: str
    """One whole sentence in English, with named fields. It is the message's id in the catalogue."""
    facts: tuple[tuple[str, object], ...] = ()

    def __str__(self) -> str:
        return self.text.format_map(dict(self.facts))


def message(text: str, /, **facts: object) -> Message:
    return Message(text, tuple(facts.items()))


def N_(text: str) -> str:
    """Marks a text in a table for the catalogue. It is translated later, where it is shown."""
    return text


def printable(text: str) -> str:
    """A player's text, safe for a terminal or a label: each character that does not print becomes a space."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", " ", text)
