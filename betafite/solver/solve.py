"""One search for every mode. Each win that it returns has been played through the real systems."""

from collections.abc import Iterable
from contextlib import suppress
from typing import get_args

from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight.search import attempts
from betafite.solver.fight.simulator import Simulator
from betafite.solver.plate import impossible, schedules
from betafite.text import _
from components.argument_checks import expect
from components.commands import Command, Lay, Run, Tick
from components.level import Level
from components.mistakes import nearest
from components.position import Position
from components.tables import PieceKind
from ecs.world import World
from plates.aids import AIDS, position_without_aids, without_aids
from plates.authoring import commands_of

USUAL_SECONDS = 60.0
WORDS = (*(kind.verb for kind in get_args(Command)), *map(str, PieceKind), *AIDS)
"""What a search can be told to do without."""


def solve(
    level: Level, position: Position | None = None, effort: Effort | None = None, without: Iterable[str] = ()
) -> list[Command] | None:
    """Commands that win from a position, or from the start, or None if none were found.

    Stored solutions are not read. The effort is a minute unless given. No verb or piece named in `without` is used.
    A fitting, "grinder" or "beam" is taken out of the level, and the win is then one of that other level: see
    `plates.aids`. Any other name is a `ValueError`.
    """
    expect(effort, Effort | None, "effort")
    expect(without, str | Iterable, "without")
    banned = frozenset(map(known_word, [without] if isinstance(without, str) else without))
    with suppress(NoWin):
        return search(level, position, effort or Effort(seconds=USUAL_SECONDS), banned)
    return None


def search(
    level: Level,
    position: Position | None,
    effort: Effort,
    without: frozenset[str] = frozenset(),
    simulator: Simulator | None = None,
) -> list[Command] | None:
    """As `solve`, but raises `NoWin`, with a sentence that says why, where it has shown that there is none.

    A `simulator` of the level's machine keeps what one search has worked out for the next.
    """
    if position is not None and not without.isdisjoint(AIDS):
        position = position_without_aids(level, position, without)
    expect(level, Level, "level")
    level = without_aids(level, without)
    world = World(level, position)
    position = world.snapshot()
    if position.won:
        return []
    if position.ended:
        raise NoWin(_("The game is lost."))
    plate = level.plate.without(without) if level.plate else None
    if (Tick if level.machine else Run).verb in without:
        return None
    wins: Iterable[list[Command]] = ()
    if level.machine:
        wins = filter(None, attempts(level, simulator or Simulator(level.machine), position, effort, without))
    elif plate:
        start = position.with_lays_used(plate.lays) if Lay.verb in without else position
        wins = (commands_of(phases, position.pieces) for phases in schedules(plate, start, effort))
    for commands in wins:
        if not any(each.verb in without or (isinstance(each, Lay) and each.piece in without) for each in commands):
            played = winning_part(world, position, commands)
            assert played, "the search and the systems disagree"
            return played
    if plate and (reason := impossible(plate, position, level.step_ms)):
        raise NoWin(reason)
    return None


def winning_part(world: World, position: Position, commands: Iterable[Command]) -> list[Command] | None:
    """Plays commands from a position, and gives those up to the win, or None if they do not win."""
    played, end = world.play_from(position, commands)
    return played if end.won else None


def known_word(name: object) -> str:
    word = str(name).strip().lower()
    if word in WORDS:
        return word
    advice = f"did you mean {meant!r}?" if (meant := nearest(word, WORDS)) else f"those are {', '.join(WORDS)}"
    raise ValueError(f"without: {word[:40]!r} is not a verb, a piece, a fitting, grinder or beam; {advice}")
