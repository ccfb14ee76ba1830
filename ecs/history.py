"""A game's history, as a tree of commands. Only some nodes hold a position, so memory follows the log."""

from collections.abc import Iterator
from functools import cached_property

from components.commands import Command, Restart
from components.level import Level
from components.position import Position
from ecs.world import World

CHECKPOINT_EVERY = 16
CHECKPOINT_IN_PLAY_EVERY = 4 * CHECKPOINT_EVERY
"""A snapshot costs several commands, and a bot seldom goes back. `PositionCache` adds the others when one does."""
MOST_RECENT = 256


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
        """This node and those before it, newest first, back to the start or the last restart, which is left out."""
        node = self
        while node.parent and not isinstance(node.command, Restart):
            yield node
            node = node.parent


class PositionCache:
    """Finds the position of any node by playing on from the nearest checkpoint, in a world of its own."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._recent: dict[HistoryNode, Position] = {}

    @cached_property
    def _world(self) -> World:
        return World(self._level)

    def position(self, node: HistoryNode, going_back: bool = False) -> Position:
        """With `going_back` the positions on the way are kept too, since one undo is often followed by more."""
        to_play = []
        while (position := node.checkpoint or self._recent.get(node)) is None:
            to_play.append(node)
            assert node.parent, "the start is always a checkpoint"
            node = node.parent
        if not to_play:
            return position
        if len(self._recent) > MOST_RECENT:
            self._recent.clear()
        with self._world:
            self._world.restore(position)
            while to_play:
                node = to_play.pop()
                assert node.command
                self._world.apply(node.command)
                # Play leaves few checkpoints, and a history that was linked up from a save has none.
                if node.depth % CHECKPOINT_EVERY == 0:
                    position = node.checkpoint = self._world.snapshot()
                elif len(to_play) < (CHECKPOINT_EVERY if going_back else 1):
                    position = self._recent[node] = self._world.snapshot()
        return position
