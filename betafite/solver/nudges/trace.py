"""Commands played on a scratch world, each with what it did."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from components.commands import Command
from components.events import Event
from components.position import Position
from components.refusals import Refused
from ecs.world import World

E = TypeVar("E", bound=Event)


class TracedMove(NamedTuple):
    before: Position
    command: Command
    events: list[Event]
    after: Position

    @property
    def ms(self) -> int:
        """How long it exposed the plate."""
        return self.after.ledger.ms - self.before.ledger.ms

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


def trace(world: World, position: Position, commands: Iterable[Command]) -> list[TracedMove]:
    """Passes over a command that is refused, and stops where the game ends."""
    moves = []
    with world:
        world.restore(position)
        for command in commands:
            try:
                events = world.apply(command)
            except Refused:
                continue
            moves.append(TracedMove(position, command, events, position := world.snapshot()))
            if position.ended:
                break
    return moves
