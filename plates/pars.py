"""Better pars: searching for wins that beat a level's stored solutions, and storing them in its file."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import structs

from components.commands import Command
from components.level import Level
from ecs.reading import BadInput
from ecs.report import measures
from ecs.writing import write_whole
from plates.authoring import commands_of
from plates.level_files import LARGEST_LEVEL, parse_level, read_level_text
from plates.pars_text import with_alternatives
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
    text = with_alternatives(text, level.alternatives, wanted)
    if len(text.encode()) > LARGEST_LEVEL:
        raise BadInput(f"{path}: with another solution the file would be past its limit of {LARGEST_LEVEL >> 10} KiB")
    try:
        write_whole(path, text.encode())
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def _improvements(level: Level, measure: str, best: float, effort: Effort) -> Iterator[list[Command]]:
    if level.plate and not level.machine:
        return map(commands_of, improved_schedules(level.plate, measure, best, effort))
    return improved_fights(level, measure, best, effort)
