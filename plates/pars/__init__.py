"""Better pars: searching for wins that beat a level's stored solutions."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from components.commands import Command
from components.level import Level
from ecs.report import measures
from plates.authoring import commands_of
from plates.proofs import pars, play_to_win, stored_solutions, verify
from plates.search.darkroom import improved_schedules
from plates.search.effort import Effort
from plates.search.fight import improved_fights
from plates.solving import search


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
        for commands in _improvements(level, measure, best[measure], effort.portion(1 / (len(best) - done))):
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


def _improvements(level: Level, measure: str, best: float, effort: Effort) -> Iterator[list[Command]]:
    if level.plate and not level.machine:
        return map(commands_of, improved_schedules(level.plate, measure, best, effort))
    return improved_fights(level, measure, best, effort)
