"""Finding where each key is in a TOML text, which tomllib does not tell. The text must be valid TOML."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

from components.mistakes import Key

DEEPEST_KEY = 8
"""Nothing that the rules read lies deeper. A deeper key gets the offset of its ancestor at this depth."""

_TOKEN = re.compile(
    r'''#[^\n]*+|"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|"(?:[^"\\]|\\.)*+"'''
    r"""|'''.*?'{3,5}|'[^']*+'|[\[\]{},=.\n]|[^\s\[\]{},=.#"']++""",
    re.DOTALL,
)
Token = re.Match[str]


def tokens(text: str) -> Iterator[Token]:
    """Strings, bare words, punctuation and line ends."""
    return (token for token in _TOKEN.finditer(text) if token[0][0] != "#")


class TomlOffsets:
    """A small recursive-descent parser that records the offset of each key and list item, and reads no values."""

    def __init__(self, text: str) -> None:
        self._text, self._tokens = text, tokens(f"{text}\n")
        self._offsets: dict[Key, int] = {(): 0}
        self._table_names: list[Token] = []
        self._lengths: Counter[Key] = Counter()
        table: Key = ()
        for token in self._tokens:
            if token[0] == "[":
                table = self._heading()
            elif token[0] != "\n":
                self._pair(table, token)

    def offset_of(self, key: Key) -> int:
        """The offset of a key, given in lower case. If the text lacks it, that of the closest enclosing key."""
        key = key[:DEEPEST_KEY]
        while key not in self._offsets:
            key = key[:-1]
        return self._offsets[key]

    def with_tables_in_lower_case(self) -> str:
        """The text with each table's name in lower case, except for tables inside the notes."""
        parts, done = [], 0
        for name in self._table_names:
            parts += [self._text[done : name.start()], name[0].lower()]
            done = name.end()
        return "".join([*parts, self._text[done:]])

    def _heading(self) -> Key:
        first = next(self._tokens)
        if first[0] == "[":
            key = self._dotted_key((), next(self._tokens))
            next(self._tokens)
            self._lengths[key] += 1
            key = (*key, self._lengths[key] - 1)
        else:
            key = self._dotted_key((), first)
        self._offsets[key] = first.start()
        return key

    def _pair(self, table: Key, first: Token) -> Token:
        """Reads `key = value`, and gives the token after it."""
        self._offsets[key := self._dotted_key(table, first)] = first.start()
        return self._value(key, next(self._tokens))

    def _dotted_key(self, key: Key, name: Token) -> Key:
        """Reads a key inside the table at `key`, and the `=` or `]` after it."""
        while True:
            after = next(self._tokens)[0]
            if after != "=" and key[:1] != ("notes",):
                self._table_names.append(name)
            word = tomllib.loads(f"word = {name[0]}")["word"] if name[0][0] in "\"'" else name[0]
            key = (*key, word.lower())[: DEEPEST_KEY + 1]
            self._offsets.setdefault(key, name.start())
            if after != ".":
                return key
            key, name = (*key, self._lengths[key] - 1) if key in self._lengths else key, next(self._tokens)

    def _value(self, key: Key, first: Token) -> Token:
        """Reads a value, and gives the token after it."""
        if first[0] in ("[", "{"):
            token, count = next(self._tokens), 0
            while token[0] not in ("]", "}"):
                if token[0] in (",", "\n"):
                    token = next(self._tokens)
                elif first[0] == "{":
                    token = self._pair(key, token)
                else:
                    item, count = (*key, count)[: DEEPEST_KEY + 1], count + 1
                    self._offsets[item] = token.start()
                    token = self._value(item, token)
        elif first[0].startswith(('"""', "'''")):
            # The rows of a picture.
            for row, found in enumerate(re.finditer(r"\S[^\n]*", first[0][3:-3])):
                self._offsets[(*key, row)] = first.start() + 3 + found.start()
        return next(token for token in self._tokens if token[0] in (",", "]", "}", "\n"))
