"""What was done in a game, in the words that a level's `lesson_if` uses."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from components import events as happened
from components.commands import Act, Command, Tick
from components.grid import CELL_NAMES, names_of
from components.level import Level
from components.machine import Place
from components.position import Position
from components.tables import ACTS, SHAPES
from ecs.game import Game
from systems.acts import ACT_RULES
from systems.cells import reads_right

BLOWS = [verb for verb, rule in ACT_RULES.items() if rule.hostile]
WORDS = (
    *SHAPES,
    *("lay", "lift", "bare", "mend"),
    *ACTS,
    *("step", "blow", "kill", "seizure", "waking", "rest", "ride"),
    *("bite", "barge", "burst", "prick", "beam", "grind", "shade", "bud", "arrival", "left"),
)
TO_A_TARGET = {happened.Bit: "bite", happened.Barged: "barge", happened.Pricked: "prick"}

Doing = tuple[str, int | None, int | None]
"""A word, the unit that did it, and the unit that it was done to."""


class Deed(NamedTuple):
    words: tuple[str, ...]
    """A smash is also a blow, and a pip also a lay."""
    tick: int
    by: str | None = None
    on: str | None = None
    place: Place | None = None
    cells: tuple[str, ...] = ()
    seconds: float = 0
    """How long a piece lay."""


def deeds_of(level: Level, commands: Iterable[Command]) -> list[Deed]:
    """`commands` are one attempt, with no undo in it."""
    game, deeds = Game(level), list[Deed]()
    positions = [game.position]
    for command in commands:
        events = game.apply(command)
        positions.append(game.position)
        deeds += _of_command(command, events, positions)
    last = positions[-1]
    deeds += [Deed(("left",), last.tick, each.kind, place=each.at) for each in last.blight]
    return [*deeds, *_lays(game.commands, positions), *_mends(level, positions)]


def _of_command(command: Command, events: list[happened.Event], positions: list[Position]) -> Iterator[Deed]:
    before, after = positions[-2:]
    units = {unit.id: unit for unit in after.units + before.units}
    if isinstance(command, Tick) and before.exposure and not before.pieces:
        yield Deed(("bare",), before.tick + 1)
    for word, doer, target in (each for event in events for each in _doings(event, command, after)):
        by, on = units.get(doer or 0), units.get(target or 0)
        words = (word, "blow") if word in BLOWS else (word,)
        yield Deed(words, before.tick + 1, by.kind if by else None, on.kind if on else None, by.at if by else None)


def _doings(event: happened.Event, command: Command, after: Position) -> list[Doing]:
    match event:
        case happened.Lifted():
            return [("lift", None, None)]
        case happened.Stepped(unit):
            return [("step", unit, None)]
        case happened.Acted(unit, verb, target):
            return [(verb, unit, target)]
        case happened.Chipped(unit, _, 0):
            return [("kill", command.unit if isinstance(command, Act) else None, unit)]
        case happened.WindingChanged(unit, was, now) if (was == 0) != (now == 0):
            return [("waking" if now else "seizure", unit, None)]
        case happened.WindingChanged(unit, was, now) if now > was and isinstance(command, Tick):
            return [("rest", unit, None)]
        case happened.Turned(ring) if isinstance(command, Tick):
            return [("ride", each.id, None) for each in after.automata if each.at.ring == ring]
        case happened.Bit() | happened.Barged() | happened.Pricked():
            return [(TO_A_TARGET[type(event)], event.unit, event.target)]
        case happened.Burst(unit, _, targets):
            return [("burst", unit, each) for each in targets]
        case happened.Beamed(_, _, targets):
            return [("beam", None, each) for each in targets]
        case happened.Ground(unit):
            return [("grind", None, unit)]
        case happened.Shaded(unit):
            return [("shade", unit, None)]
        case happened.Arrived(unit):
            return [("bud" if isinstance(event, happened.Budded) else "arrival", unit, None)]
    return []


def _lays(commands: list[Command], positions: list[Position]) -> Iterator[Deed]:
    for index, command in enumerate(commands):
        before = positions[index]
        for piece in set(positions[index + 1].pieces) - set(before.pieces):
            later = (positions[at] for at in range(index + 1, len(positions)))
            lifted = next((each for each in later if piece not in each.pieces), positions[-1])
            seconds, payer = (lifted.ledger.ms - before.ledger.ms) / 1000, before.unit(getattr(command, "unit", None))
            by, place = (payer.kind, payer.at) if payer else (None, None)
            yield Deed((piece.kind, "lay"), before.tick + 1, by, None, place, names_of(piece.cells), seconds)


def _mends(level: Level, positions: list[Position]) -> Iterator[Deed]:
    for cell, dark in enumerate(level.plate.wanted if level.plate else ()):
        right = [reads_right(dark, each.exposure[cell]) for each in positions]
        if right[-1] and not all(right[right.index(True) :]):
            yield Deed(("mend",), positions[-1].tick, cells=(CELL_NAMES[cell],))
