"""Every moment of a game, as a tree that shares its past. Most hold just a command, so memory follows the log."""

from collections.abc import Iterator
from functools import cached_property

from components.commands import Command, Restart
from components.level import Level
from components.position import Position
from ecs.world import World

CHECKPOINT_EVERY = 16
REMEMBERED = 256


class Moment:
    """The game just after one command. The start has no parent and no command."""

    __slots__ = ("began", "checkpoint", "command", "depth", "parent", "t")

    def __init__(self, parent: "Moment | None", command: Command | None, t: float | None = None) -> None:
        self.parent = parent
        self.command = command
        self.t = t
        self.began: float | None = t if type(command) is Restart else parent.began if parent else None
        """The `t` of the last restart, which tells one attempt from another."""
        self.depth: int = parent.depth + 1 if parent else 0
        self.checkpoint: Position | None = None

    def attempt(self) -> Iterator["Moment"]:
        """This moment and those before it, newest first, back to the start or the last restart, which is left out."""
        moment = self
        while moment.parent and not isinstance(moment.command, Restart):
            yield moment
            moment = moment.parent


class Recall:
    """Finds the position of any moment by playing on from the nearest checkpoint, in a world of its own."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._recent: dict[Moment, Position] = {}

    @cached_property
    def _world(self) -> World:
        return World(self._level)

    def position(self, moment: Moment) -> Position:
        pending = []
        while (position := moment.checkpoint or self._recent.get(moment)) is None:
            pending.append(moment)
            assert moment.parent, "the start is always a checkpoint"
            moment = moment.parent
        if not pending:
            return position
        if len(self._recent) > REMEMBERED:
            self._recent.clear()
        with self._world:
            self._world.restore(position)
            while pending:
                moment = pending.pop()
                assert moment.command
                self._world.apply(moment.command)
                # A history that was linked up from a save has no checkpoints until it is played here.
                if moment.depth % CHECKPOINT_EVERY == 0:
                    position = moment.checkpoint = self._world.snapshot()
                elif len(pending) < CHECKPOINT_EVERY:
                    position = self._recent[moment] = self._world.snapshot()
        return position
