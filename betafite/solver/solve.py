"""The solver's front door: one search for every mode, whose wins are played through the real systems."""

from collections.abc import Iterable, Iterator
from typing import get_args

from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight import first_win
from betafite.solver.plate import impossible, schedules
from betafite.text import _
from components.commands import Command, Lay, Run, Tick
from components.level import Level, Plate
from components.mistakes import nearest
from components.position import Position
from components.tables import PieceKind
from ecs.world import World
from plates.authoring import commands_of

USUAL_SECONDS = 60.0
WORDS = (*(kind.verb for kind in get_args(Command)), *map(str, PieceKind))
"""What a search can be told to do without."""


def solve(
    level: Level, position: Position | None = None, effort: Effort | None = None, without: Iterable[str] = ()
) -> list[Command] | None:
    """Commands that win from a position, or from the start, or None if none were found.

    Stored solutions are not read. No verb or piece named in `without` is used, and any other name is a `ValueError`.
    The effort is a minute unless given.
    """
    banned = frozenset(map(_known_word, [without] if isinstance(without, str) else without))
    try:
        return _search(level, position, effort or Effort(seconds=USUAL_SECONDS), banned)
    except NoWin:
        return None


def search(level: Level, position: Position | None, effort: Effort) -> list[Command] | None:
    """As `solve`, but raises `NoWin`, with a sentence that says why, where it has shown that there is none.

    It takes no `without`, so that what it shows is true of the level itself.
    """
    return _search(level, position, effort, frozenset())


def winning_part(world: World, position: Position, commands: Iterable[Command]) -> list[Command] | None:
    """Plays commands from a position, and gives those up to the win, or None if they do not win."""
    played, end = world.play_from(position, commands)
    return played if end.won else None


def _known_word(name: object) -> str:
    word = str(name).strip().lower()
    if word in WORDS:
        return word
    if meant := nearest(word, WORDS):
        raise ValueError(f"without: {word[:40]!r} is not a verb or a piece; did you mean {meant!r}?")
    raise ValueError(f"without: {word[:40]!r} is not a verb or a piece; those are {', '.join(WORDS)}")


def _search(level: Level, position: Position | None, effort: Effort, without: frozenset[str]) -> list[Command] | None:
    world = World(level)
    position = position or world.snapshot()
    if position.won:
        return []
    if position.ended:
        raise NoWin(_("The game is lost."))
    plate = level.plate.without(without) if level.plate else None
    if plate and (obstacle := impossible(plate, position, level.step_ms)):
        raise NoWin(obstacle)
    unlit = plate and not position.crystals and not without.isdisjoint((Lay.verb, PieceKind.CRYSTAL))
    if unlit or (Tick if level.machine else Run).verb in without:
        return None
    if plate and not level.machine:
        found = next(_prints(plate, position, effort, without), None)
    else:
        found = _fight(level, position, effort, without)
    if found is None or _uses(found, without):
        return None
    played = winning_part(world, position, found)
    assert played, "the search and the systems disagree"
    return played


def _uses(commands: Iterable[Command], words: frozenset[str]) -> bool:
    return any(each.verb in words or (isinstance(each, Lay) and each.piece in words) for each in commands)


def _prints(plate: Plate, position: Position, effort: Effort, without: frozenset[str]) -> Iterator[list[Command]]:
    for phases in schedules(plate, position, effort):
        commands = commands_of(phases, position.pieces)
        if not _uses(commands, without):
            yield commands


def _fight(level: Level, position: Position, effort: Effort, without: frozenset[str]) -> list[Command] | None:
    try:
        return first_win(level, position, effort, without)
    except NoWin:
        raise NoWin(_("Every line of play loses.")) from None
