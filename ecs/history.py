"""Every moment of a game, as a tree that shares its past. Most hold just a command, so memory follows the log."""

from collections.abc import Iterator
from functools import cached_property

from components.commands import Command, Restart
from components.level import Level
from components.position import Position
from ecs.world import World

CHECKPOINT_EVERY = 16
REMEMBERED = 256


class HistoryNode:
    """The game just after one command. The start has no parent and no command."""

    __slots__ = ("began", "checkpoint", "command", "depth", "parent", "t")

    def __init__(self, parent: "HistoryNode | None", command: Command | None, t: float | None = None) -> None:
        self.parent = parent
        self.command = command
        self.t = t
        self.began: float | None = t if type(command) is Restart else parent.began if parent else None
        """The `t` of the last restart, which tells one attempt from another."""
        self.depth: int = parent.depth + 1 if parent else 0
        self.checkpoint: Position | None = None

    def attempt(self) -> Iterator["HistoryNode"]:
        """This moment and those before it, newest first, back to the start or the last restart, which is left out."""
        node = self
        while node.parent and not isinstance(node.command, Restart):
            yield node
            node = node.parent


class PositionCache:
    """Finds the position of any moment by playing on from the nearest checkpoint, in a world of its own."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._recent: dict[HistoryNode, Position] = {}

    @cached_property
    def _world(self) -> World:
        return World(self._level)

    def position(self, node: HistoryNode) -> Position:
        pending = []
        while (position := node.checkpoint or self._recent.get(node)) is None:
            pending.append(node)
            assert node.parent, "the start is always a checkpoint"
            node = node.parent
        if not pending:
            return position
        if len(self._recent) > REMEMBERED:
            self._recent.clear()
        with self._world:
            self._world.restore(position)
            while pending:
                node = pending.pop()
                assert node.command
                self._world.apply(node.command)
                # A history that was linked up from a save has no checkpoints until it is played here.
                if node.depth % CHECKPOINT_EVERY == 0:
                    position = node.checkpoint = self._world.snapshot()
                elif len(pending) < CHECKPOINT_EVERY:
                    position = self._recent[node] = self._world.snapshot()
        return position
