"""Storing a better win in a level's file, by changing `alternatives` and nothing else.

The text is cut and joined here, since tomlkit would regroup tables, and takes seconds to read a large file.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import msgspec

from betafite.solver.pars import with_alternative
from betafite.solver.pars.scores import Scores
from components.commands import Command
from components.level import Level
from plates.files.toml_offsets import Token, tokens
from plates.level_files import BYTE_ORDER_MARK, parse_level, read_level_text, write_level_text
from plates.level_text import alternatives_item

Solutions = tuple[tuple[Command, ...], ...]

COMMENT = r"#[^\r\n]*"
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
        end = len(text[: values["title"][-1].start()].removesuffix("\r"))
        return f"{text[:end]}{newline}alternatives = {added}{text[end:]}"
    *array, _ = values["alternatives"]
    kept = _kept_lines(text, array, {old.index(each) for each in new if each in old})
    return f"{text[: array[0].start()]}{f'{newline}  '.join(['[', *kept])}{added[1:]}{text[array[-1].end() :]}"


def _top_values(text: str) -> Iterator[tuple[str, list[Token]]]:
    """Each key before the first table, with the tokens of its value and then the end of its line."""
    start, depth, key = len(text) - len(text.removeprefix(BYTE_ORDER_MARK)), 0, None
    value: list[Token] = []
    for token in tokens(f"{text}\n"):
        if key is not None:
            value.append(token)
            depth += DEPTHS.get(token[0], 0)
            if token[0] == "\n" and not depth:
                yield key.lower(), value
                start, key, value = token.end(), None, []
        elif token[0] == "=":
            (key,) = tomllib.loads(f"{text[start : token.end()]}0")
        elif token[0] == "[":
            return


def _kept_lines(text: str, array: Sequence[Token], kept: set[int]) -> Iterator[str]:
    """What stood between an array's brackets: every comment, and the items whose indices are kept."""
    index = depth = start = 0
    for before, token in pairwise(array):
        if not (depth and index in kept):
            yield from re.findall(COMMENT, text[before.end() : token.start()])
        if not depth:
            start = token.start()
        depth += DEPTHS.get(token[0], 0)
        if token[0] == "]" and not depth:
            if index in kept:
                yield f"{text[start : token.end()]},"
            index += 1
