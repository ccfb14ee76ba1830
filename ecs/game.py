"""A game: a world, with undo, redo and restart."""

from typing import NamedTuple

from components.commands import Command, Redo, Restart, Undo
from components.events import Event
from components.level import Level
from components.position import Position
from components.refusals import Refused, Rule
from components.validation import plain_float
from ecs.hashing import position_hash
from ecs.history import CHECKPOINT_IN_PLAY_EVERY, HistoryNode, PositionCache
from ecs.world import World
from ecs.world_pool import WorldPool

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
        self._world: World | None = World(level, position)
        self._pool = WorldPool(level)
        self.start = self._world.snapshot()
        self.node = HistoryNode(None, None)
        self.node.checkpoint = self.start
        self.undone: Bookmark | None = None
        self._positions = PositionCache(level)
        self._position: Position | None = self.start

    @property
    def world(self) -> World:
        """The caller may keep it, or add a system to it, so no other copy will be lent it."""
        world = self._live_world()
        self._pool.give_away(world)
        return world

    @property
    def position(self) -> Position:
        if self._position is None:
            self._position = self._live_world().snapshot()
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
        if type(command) in JUMPS:
            return self.seek(self.after(self.bookmark, command, t))
        if self._world:
            events = self._world.apply(command)
        else:  # A copy's first command restores its world too, which saves entering it twice.
            self._world = self._pool.lend(self)
            events = self._world.apply(command, start=self._position)
        self.node, self.undone, self._position = HistoryNode(self.node, command, t), None, None
        if self.node.depth % CHECKPOINT_IN_PLAY_EVERY == 0:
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
        return self._live_world().jump(self._position)

    def position_at(self, node: HistoryNode) -> Position:
        return self._positions.position(node)

    def legal_commands(self) -> list[Command]:
        """All that the rules allow now, apart from undo, redo and restart. A run of 0.1 s stands for every run."""
        return self._live_world().legal_commands()

    def copy(self) -> "Game":
        """An independent game, in the same position and with the same history."""
        twin = Game.__new__(Game)
        twin.level, twin.start, twin.node, twin.undone = self.level, self.start, self.node, self.undone
        twin._pool, twin._positions = self._pool, self._positions
        twin._world, twin._position = None, self.position
        return twin

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, _: object) -> "Game":
        return self.copy()

    def _live_world(self) -> World:
        """A copy has none until it needs one."""
        if self._world is None:
            self._world = self._pool.lend(self)
            self._world.restore(self.position)
        return self._world
