"""One fight of a night, and what going back in it costs."""

from collections.abc import Callable, Sequence

from msgspec import structs

from betafite.generator.machines import Member
from betafite.night.records import Card, Fought
from betafite.night.rules import NightRule
from components.commands import Command, Tick
from components.events import Event
from components.level import Level, new_level
from components.refusals import Refused
from ecs.game import JUMPS, Bookmark, Game
from ecs.history import HistoryNode
from ecs.world import World

Apply = Callable[[Command, float | None], list[Event]]


class GuardedGame(Game):
    """Shows another game, and hands each command to the night, so that none gets round its rules."""

    __slots__ = ("_apply", "_game")

    def __init__(self, game: Game, apply: Apply) -> None:
        self.__dict__ = game.__dict__  # One state, with two sets of methods.
        self._game, self._apply = game, apply

    def apply(self, command: Command, t: float | None = None) -> list[Event]:
        return self._apply(command, t)

    def seek(self, bookmark: Bookmark) -> list[Event]:
        raise Refused(NightRule.NO_SEEKING)

    def copy(self) -> Game:
        """A plain game, on which anything may be tried."""
        return self._game.copy()


class Fight:
    def __init__(self, card: Card, level: Level) -> None:
        self.card, self.game = card, Game(level)
        self.rewinding = False
        """Whether a rewind has been spent since a tick was last ended. One goes back any distance."""
        self.hinted: set[int] = set()
        """The ticks whose hints are paid for."""
        self.rewinds_spent, self.seconds = 0, 0.0

    def cost(self, command: Command) -> int:
        """The rewinds that a command takes. Raises `Refused` if there is nothing to undo or redo."""
        return int(not self.rewinding and self._ticks_gained(command) < 0)

    def apply(self, command: Command, t: float | None) -> list[Event]:
        gained = self._ticks_gained(command)
        events = self.game.apply(command, t)
        self.seconds = t or self.seconds
        if gained:
            self.rewinding = gained < 0
        return events

    def fought(self, hour: int) -> Fought:
        played = tuple((node.command, node.t) for node in self.game.node.attempt() if node.command)[::-1]
        return Fought(hour, self.card, self.game.level, played, self.game.position.won, self.rewinds_spent)

    def _ticks_gained(self, command: Command) -> int:
        if type(command) not in JUMPS:
            return int(type(command) is Tick)
        return _ticks(self.game.after(self.game.bookmark, command, None).node) - _ticks(self.game.node)


def with_fittings_of(crew: Sequence[Member], level: Level) -> Level:
    """The level with its automata fitted as the crew is. It keeps its proof only if that still wins."""
    assert level.machine
    pairs = zip(level.machine.automata, crew, strict=True)
    automata = tuple(structs.replace(automaton, fittings=member.fittings) for automaton, member in pairs)
    machine = structs.replace(level.machine, automata=automata)
    world = World(new_level(level.title, level.plate, machine))
    played, end = world.play_from(world.snapshot(), machine.proof)
    return new_level(level.title, level.plate, structs.replace(machine, proof=tuple(played) if end.won else ()))


def _ticks(node: HistoryNode) -> int:
    """Those ended on the way to a node. The clock won't do, as it stands still in a tick that loses."""
    return sum(type(each.command) is Tick for each in node.attempt())
