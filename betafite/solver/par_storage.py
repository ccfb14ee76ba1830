"""Storing a better win in a level's file, by changing `alternatives` and nothing else.

The text is cut and joined here, since tomlkit would regroup tables, and drop the comments inside a removed item.
"""

import re
from collections.abc import Sequence
from pathlib import Path

import msgspec

from betafite.solver.measure_cache import MeasureCache
from betafite.solver.pars import with_alternative
from components.commands import Command
from components.level import Level
from plates.files.toml_offsets import TomlOffsets, tokens
from plates.level_files import BYTE_ORDER_MARK, parse_level, read_level_text, write_level_text
from plates.level_writer import alternatives_item

COMMENT = r"#[^\r\n]*+"
# No string in a valid command holds a bracket or a `#`, so arrays of them need no parser.
ARRAY_OF = r"\[(?:{}|[^][#])*+\]"
SOLUTION = ARRAY_OF.format(f"{COMMENT}|{ARRAY_OF.format(COMMENT)}")
ALTERNATIVES = re.compile(ARRAY_OF.format(f"{COMMENT}|{SOLUTION}"))


def store_alternative(path: Path, commands: Sequence[Command], cache: MeasureCache | None = None) -> Level:
    """Rewrites `alternatives` in a level's file, as it stands now, and no other byte. Raises `BadInput`."""
    text = read_level_text(path)
    level = parse_level(text, str(path))
    better = with_alternative(level, commands, cache)
    old, new = level.alternatives, better.alternatives
    newline = "\r\n" if "\r\n" in text else "\n"
    added = alternatives_item(msgspec.to_builtins([each for each in new if each not in old])).as_string()
    added = added.replace("\n", newline)
    # With a line put in front, a key's offset is 0 only if the file lacks it.
    padded = f"\n{text}\n".replace(f"\n{BYTE_ORDER_MARK}", "\n ", 1)
    offset_of = TomlOffsets(padded).offset_of
    if (key := offset_of(("alternatives",))) and (array := ALTERNATIVES.search(text, key)):
        kept = _kept_lines(array[0], {old.index(each) for each in new if each in old})
        start, end, insert = *array.span(), f"{newline}  ".join(["[", *kept]) + added[1:]
    else:
        title = offset_of(("title",))
        line_end = next(token.start() for token in tokens(padded) if token.start() > title and token[0] == "\n")
        start = end = len(text[: line_end - 1].removesuffix("\r"))
        insert = f"{newline}alternatives = {added}"
    write_level_text(path, text[:start] + insert + text[end:])
    return better


def _kept_lines(array: str, kept: set[int]) -> list[str]:
    """What stood in the array: every comment, and the solutions whose indices are kept."""
    lines, index = list[str](), -1
    for part in re.findall(f"{COMMENT}|{SOLUTION}", array[1:]):
        index += (is_solution := part.startswith("["))
        lines += [f"{part},"] if is_solution and index in kept else re.findall(COMMENT, part)
    return lines
