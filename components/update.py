"""What `esper.process` hands to each system, for one command."""

from dataclasses import dataclass, field

from components.commands import Command
from components.events import Event


@dataclass(slots=True)
class Update:
    """The command to carry out, if any; what it asks of the later systems; and the events so far."""

    command: Command | None = None
    ms: int = 0
    """How long the plate is exposed."""
    ends_tick: bool = False
    game_over: bool = False
    events: list[Event] = field(default_factory=list)
