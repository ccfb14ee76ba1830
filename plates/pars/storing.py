"""Storing a better win in a level's file, by changing `alternatives` and nothing else.

tomlkit says how each value is spelled, but the text is cut and joined here, since tomlkit would regroup tables.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
import tomlkit
from tomlkit.items import Array

from components.commands import Command
from ecs.reading import BadInput
from plates.level_files import BYTE_ORDER_MARK, parse_level, read_level_text, write_level_text
from plates.level_text import alternatives_item
from plates.pars import with_alternative

Solutions = tuple[tuple[Command, ...], ...]

COMMENT = r"#[^\r\n]*"


def store_alternative(path: Path, commands: Sequence[Command]) -> None:
    """Rewrites `alternatives` in a level's file, as it stands now, and no other byte. Raises `BadInput`."""
    text = read_level_text(path)
    level = parse_level(text, str(path))
    write_level_text(path, _text_with(text, level.alternatives, with_alternative(level, commands).alternatives))


def _text_with(text: str, old: Solutions, new: Solutions) -> str:
    """`new` is some of `old`, and then some more. A file with no alternatives gets them after its title."""
    newline = "\r\n" if "\r\n" in text else "\n"
    items = {key.key.lower(): item for key, item in tomlkit.parse(text.removeprefix(BYTE_ORDER_MARK)).body if key}
    item = items.get("alternatives", items["title"])
    added = alternatives_item(msgspec.to_builtins([each for each in new if each not in old])).as_string()
    added = added.replace("\n", newline)
    # The same spelling may stand inside a string too, so each place is tried until one gives the right level.
    for found in re.finditer(rf"(?m)^[^#\n=]*=[ \t]*({re.escape(item.as_string())})[^\r\n]*", text):
        if isinstance(item, Array):
            kept = _kept_lines(item, [each in new and each not in old[:index] for index, each in enumerate(old)])
            start, end = found.span(1)
            changed = f"{text[:start]}{f'{newline}  '.join(['[', *kept])}{added[1:]}{text[end:]}"
        else:
            changed = f"{text[: found.end()]}{newline}alternatives = {added}{text[found.end() :]}"
        with suppress(BadInput):
            if set(parse_level(changed).alternatives) == set(new):
                return changed
    raise AssertionError("no place was found for the alternatives")


def _kept_lines(array: Array, keeps: Sequence[bool]) -> list[str]:
    """What stood between an array's brackets: every comment, and those items that stay."""
    inside, lines = array.as_string()[1:-1], []
    for item, keep in zip(array, keeps, strict=True):
        found = next(each for each in re.finditer(f"{COMMENT}|({re.escape(item.as_string())})", inside) if each[1])
        lines += re.findall(COMMENT, inside[: found.start()])
        lines += [f"{found[1]},"] if keep else re.findall(COMMENT, found[1])
        inside = inside[found.end() :]
    return lines + re.findall(COMMENT, inside)
