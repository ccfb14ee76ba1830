"""What one pass of the systems is about."""

from dataclasses import dataclass, field

from components.commands import Command
from components.events import Event


@dataclass(slots=True)
class Update:
    """The command to carry out, if any, the time that passes, and the events so far."""

    command: Command | None = None
    ms: int = 0
    ends_tick: bool = False
    game_over: bool = False
    events: list[Event] = field(default_factory=list)
