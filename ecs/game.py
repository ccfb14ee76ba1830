"""A game: a world, with undo, redo and restart."""

from copy import copy
from typing import NamedTuple

from components.commands import Command, Redo, Restart, Undo
from components.events import Event
from components.level import Level
from components.position import Position
from components.refusals import Refused, Rule
from components.validation import plain_float
from ecs.hashing import position_hash
from ecs.history import CHECKPOINT_EVERY, HistoryNode, PositionCache
from ecs.world import World

JUMPS = frozenset((Undo, Redo, Restart))


class Bookmark(NamedTuple):
    """A place in a game's history: a node, and what redo would lead to. It is shared, never copied."""

    node: HistoryNode
    undone: "Bookmark | None"


class Game:
    """One play of a level. Games in one process never disturb each other."""

    def __init__(self, level: Level, position: Position | None = None) -> None:
        """With a position of the same level, the game begins there, and a restart returns there."""
        self.level = level
        self.world = World(level, position)
        self.start = self.world.snapshot()
        self.node = HistoryNode(None, None)
        self.node.checkpoint = self.start
        self.undone: Bookmark | None = None
        self._positions = PositionCache(level)
        self._position: Position | None = self.start

    @property
    def position(self) -> Position:
        if self._position is None:
            self._position = self.world.snapshot()
        return self._position

    @property
    def hash(self) -> str:
        return position_hash(self.position)

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.node, self.undone)

    @property
    def commands(self) -> list[Command]:
        """The commands that lead from the level's start to this position, with nothing undone or restarted."""
        return [node.command for node in self.node.attempt() if node.command][::-1]

    def apply(self, command: Command, t: float | None = None) -> list[Event]:
        """Plays one command, given at `t` seconds of play. Raises `Refused`, with nothing changed."""
        if t is not None and type(t) is not float:
            t = plain_float(t, "t")
        onward = self.after(self.bookmark, command, t)
        if type(command) in JUMPS:
            return self.seek(onward)
        events = self.world.apply(command)
        (self.node, self.undone), self._position = onward, None
        if self.node.depth % CHECKPOINT_EVERY == 0:
            self.node.checkpoint = self.position
        return events

    def after(self, bookmark: Bookmark, command: Command, t: float | None) -> Bookmark:
        """Where in the history a command leads, with nothing played. Only an undo or a redo can be `Refused` here."""
        if type(command) is Undo:
            if bookmark.node.parent is None:
                raise Refused(Rule.NO_UNDO)
            return Bookmark(bookmark.node.parent, bookmark)
        if type(command) is Redo:
            if bookmark.undone is None:
                raise Refused(Rule.NO_REDO)
            return bookmark.undone
        node = HistoryNode(bookmark.node, command, t)
        if type(command) is Restart:
            node.checkpoint = self.start
        return Bookmark(node, None)

    def seek(self, bookmark: Bookmark) -> list[Event]:
        """Goes to any place in this game's history, in a time that does not depend on its length."""
        self._position = self._positions.position(bookmark.node, going_back=bookmark.node is self.node.parent)
        self.node, self.undone = bookmark
        return self.world.jump(self._position)

    def position_at(self, node: HistoryNode) -> Position:
        return self._positions.position(node)

    def legal_commands(self) -> list[Command]:
        """All that the rules allow now, apart from undo, redo and restart. A run of 0.1 s stands for every run."""
        return self.world.legal_commands()

    def copy(self) -> "Game":
        """An independent game, in the same position and with the same history."""
        twin = copy(self)
        twin.world, twin._positions = World(self.level, self.position), PositionCache(self.level)
        return twin
