"""Storing a better win in a level's file, by changing `alternatives` and nothing else.

The text is cut and joined here, since tomlkit would regroup tables, and takes seconds to read a large file.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from components.commands import Command
from components.level import Level
from plates.level_files import BYTE_ORDER_MARK, parse_level, read_level_text, write_level_text
from plates.level_text import alternatives_item
from plates.pars import with_alternative
from plates.pars.scores import Scores

Solutions = tuple[tuple[Command, ...], ...]

COMMENT = r"#[^\r\n]*"
STRINGS = (r'"""(?:[^\\]|\\.)*?"{3,5}', r"'''.*?'{3,5}", r'"(?:[^"\\]|\\.)*"', r"'[^']*'")
TOKEN = re.compile("|".join((COMMENT, *STRINGS, r"[][{}=]|\r?\n|\Z")), re.DOTALL)
"""All that gives a TOML text its shape."""
DEPTHS = {"[": 1, "{": 1, "]": -1, "}": -1}


def store_alternative(path: Path, commands: Sequence[Command], scores: Scores | None = None) -> Level:
    """Rewrites `alternatives` in a level's file, as it stands now, and no other byte. Raises `BadInput`."""
    text = read_level_text(path)
    level = parse_level(text, str(path))
    better = with_alternative(level, commands, scores)
    write_level_text(path, _text_with(text, level.alternatives, better.alternatives))
    return better


def _text_with(text: str, old: Solutions, new: Solutions) -> str:
    """`new` is some of `old`, and then some more. A file with no alternatives gets them after its title."""
    newline = "\r\n" if "\r\n" in text else "\n"
    added = alternatives_item(msgspec.to_builtins([each for each in new if each not in old])).as_string()
    added = added.replace("\n", newline)
    values = dict(_top_values(text))
    if "alternatives" not in values:
        end = values["title"][-1].start()
        return f"{text[:end]}{newline}alternatives = {added}{text[end:]}"
    opening, *inside, closing = values["alternatives"][: _length_of_array(values["alternatives"])]
    lines = _kept_lines(text, inside, {old.index(each) for each in new if each in old})
    return f"{text[: opening.end()]}{''.join(f'{newline}  {line}' for line in lines)}{added[1:]}{text[closing.end() :]}"


def _top_values(text: str) -> Iterator[tuple[str, list[re.Match[str]]]]:
    """Each key before the first table of a sound file, with the tokens from its `=` to the end of its last line."""
    start, depth, key = len(text) - len(text.removeprefix(BYTE_ORDER_MARK)), 0, None
    tokens: list[re.Match[str]] = []
    for token in TOKEN.finditer(text):
        if key is not None:
            tokens.append(token)
            depth += DEPTHS.get(token[0], 0)
        elif token[0] == "=":
            (key,) = tomllib.loads(f"{text[start : token.end()]}0")
        elif token[0] == "[":
            return
        if key is not None and not depth and not token[0].strip():
            yield key.lower(), tokens
            start, key, tokens = token.end(), None, []


def _length_of_array(tokens: Sequence[re.Match[str]]) -> int:
    return max(count for count, token in enumerate(tokens, 1) if token[0] == "]")


def _kept_lines(text: str, inside: Sequence[re.Match[str]], kept: set[int]) -> Iterator[str]:
    """What stood between an array's brackets: every comment, and the items whose indices are kept."""
    index = depth = start = 0
    for token in inside:
        if token[0].startswith("#") and not (depth and index in kept):
            yield token[0]
        if not depth:
            start = token.start()
        depth += DEPTHS.get(token[0], 0)
        if token[0] == "]" and not depth:
            if index in kept:
                yield f"{text[start : token.end()]},"
            index += 1
