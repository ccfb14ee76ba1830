"""The solver's front door: one search for every mode, whose wins are played through the real systems."""

from collections.abc import Iterable, Iterator

from components.commands import Command, Lay
from components.level import Level, Plate
from components.position import Position
from ecs.world import World
from plates.authoring import commands_of
from plates.search.darkroom import impossible, schedules
from plates.search.effort import Effort, NoWin
from plates.search.fight import first_win

USUAL_SECONDS = 60.0


def solve(
    level: Level, position: Position | None = None, effort: Effort | None = None, without: frozenset[str] = frozenset()
) -> list[Command] | None:
    """Commands that win from a position, or from the start, or None if none were found.

    Stored solutions are not read. No verb or frisket named in `without` is used. The effort is a minute unless given.
    """
    try:
        return search(level, position, effort or Effort(seconds=USUAL_SECONDS), without)
    except NoWin:
        return None


def search(
    level: Level, position: Position | None, effort: Effort, without: frozenset[str] = frozenset()
) -> list[Command] | None:
    """As `solve`, but raises `NoWin`, with a sentence that says why, where it has shown that there is none."""
    world = World(level)
    position = position or world.snapshot()
    if position.won:
        return []
    if position.ended:
        raise NoWin("The game is lost.")
    plate = level.plate.without(without) if level.plate else None
    if plate and (obstacle := impossible(plate, position, level.step_ms)):
        raise NoWin(obstacle)
    if plate and not level.machine:
        found = next(_prints(plate, position, effort, without), None)
    else:
        found = _fight(level, position, effort, without)
    if found is None:
        return None
    played = winning_part(world, position, found)
    assert played, "the search and the systems disagree"
    return played


def winning_part(world: World, position: Position, commands: Iterable[Command]) -> list[Command] | None:
    """Plays commands from a position, and gives those up to the win, or None if they do not win."""
    played, end = world.play_from(position, commands)
    return played if end.won else None


def _prints(plate: Plate, position: Position, effort: Effort, without: frozenset[str]) -> Iterator[list[Command]]:
    for phases in schedules(plate, position, effort):
        commands = commands_of(phases, position.pieces)
        words = {each.verb for each in commands} | {each.piece for each in commands if isinstance(each, Lay)}
        if without.isdisjoint(words):
            yield commands


def _fight(level: Level, position: Position, effort: Effort, without: frozenset[str]) -> list[Command] | None:
    try:
        return first_win(level, position, effort, without)
    except NoWin:
        raise NoWin("Every line of play loses.") from None
