"""Better pars: searching for wins that beat a level's stored solutions, and storing them in its file."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
import tomlkit
from msgspec import structs
from tomlkit.items import Array

from components.commands import Command
from components.level import Level
from ecs.reading import BadInput
from ecs.report import measures
from ecs.writing import write_whole
from plates.authoring import commands_of
from plates.level_files import LARGEST_LEVEL, parse_level, read_level_text
from plates.level_text import alternatives_item
from plates.proofs import pars, play_to_win, stored_solutions, verify
from plates.search.darkroom import improved_schedules
from plates.search.effort import Effort
from plates.search.fight import improved_fights
from plates.solving import portion, search


def better_wins(level: Level, effort: Effort) -> Iterator[list[Command]]:
    """Wins, each of which beats in some measure the stored solutions and all the wins before it.

    Raises `NotProven` if a stored solution fails, and `NoWin` if the level has none and is shown to have no win.
    """
    if stored_solutions(level):
        best = verify(level)
    elif first := search(level, None, effort):
        best = measures(level, play_to_win(level, first).position)
        yield first
    else:
        return
    for done, measure in enumerate(list(best)):
        for commands in _improvements(level, measure, best[measure], portion(effort, 1 / (len(best) - done))):
            game = play_to_win(level, commands)
            best = {name: min(best[name], value) for name, value in measures(level, game.position).items()}
            yield game.commands


def with_alternative(level: Level, commands: Sequence[Command]) -> Level:
    """The level with one more stored solution, and with no alternative that the pars can do without."""
    level = structs.replace(level, alternatives=(*level.alternatives, tuple(commands)))
    best, index = verify(level), 0
    while index < len(level.alternatives):
        fewer = structs.replace(level, alternatives=level.alternatives[:index] + level.alternatives[index + 1 :])
        if pars(fewer) == best:
            level = fewer
        else:
            index += 1
    return level


def store_alternative(path: Path, commands: Sequence[Command]) -> None:
    """Rewrites `alternatives` in a level's file, as it stands now, and no other byte. Raises `BadInput`."""
    text = read_level_text(path)
    level = parse_level(text, str(path))
    wanted = with_alternative(level, commands).alternatives
    text = _with_alternatives(text, level.alternatives, wanted)
    if len(text.encode()) > LARGEST_LEVEL:
        raise BadInput(f"{path}: with another solution the file would be past its limit of {LARGEST_LEVEL >> 10} KiB")
    assert parse_level(text, str(path)).alternatives == wanted
    try:
        write_whole(path, text.encode())
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def _improvements(level: Level, measure: str, best: float, effort: Effort) -> Iterator[list[Command]]:
    if level.plate and not level.machine:
        return map(commands_of, improved_schedules(level.plate, measure, best, effort))
    return improved_fights(level, measure, best, effort)


def _with_alternatives(text: str, old: Sequence[Sequence[Command]], new: Sequence[Sequence[Command]]) -> str:
    """tomlkit finds the place, but the text is cut and joined here, since tomlkit would tidy other tables."""
    newline = "\r\n" if "\r\n" in text else "\n"
    document = tomlkit.parse(text.removeprefix("\ufeff"))
    items = {key.key.lower(): (key, item) for key, item in document.body if key}
    key, item = items.get("alternatives") or items["title"]
    found = re.search(f"({re.escape(key.as_string() + key.sep)})({re.escape(item.as_string())})[^\n]*\n?", text)
    assert found
    added = alternatives_item(msgspec.to_builtins([each for each in new if each not in old])).as_string()
    if not isinstance(item, Array):
        before = text[: found.end()] if found[0].endswith("\n") else text + newline
        return before + f"alternatives = {added}\n".replace("\n", newline) + text[found.end() :]
    kept = _kept_lines(item, [each in new and each not in old[:index] for index, each in enumerate(old)], newline)
    return f"{text[: found.start(2)]}[{kept}{added[1:].replace(chr(10), newline)}{text[found.end(2) :]}"


def _kept_lines(array: Array, keeps: Sequence[bool], newline: str) -> str:
    """What stood between an array's brackets: every comment, and those items that stay."""
    inside, lines = array.as_string()[1:-1], []
    for item, keep in zip(array, keeps, strict=True):
        found = next(each for each in re.finditer(rf"#[^\r\n]*|({re.escape(item.as_string())})", inside) if each[1])
        lines += _comments(inside[: found.start()]) + ([f"{found[1]},"] if keep else _comments(found[1]))
        inside = inside[found.end() :]
    return "".join(f"{newline}  {line}" for line in lines + _comments(inside))


def _comments(commands_text: str) -> list[str]:
    return re.findall(r"#[^\r\n]*", commands_text)
