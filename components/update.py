"""What `esper.process` hands to each system, for one command."""

from msgspec import Struct, field

from components.commands import Command
from components.events import Event
from components.machine import Place


class Update(Struct):
    """The command to carry out, if any; what it asks of the later systems; and the events so far."""

    command: Command | None = None
    ms: int = 0
    """How long the plate is exposed."""
    ends_tick: bool = False
    moves_frisket: bool = False
    game_over: bool = False
    shaded: frozenset[int] = frozenset()
    """The cells that rust masks in this tick."""
    bursting: list[tuple[int, Place, int]] = field(default_factory=list)
    """The id, the cell and the harm of each blight that is gone, and has yet to burst."""
    events: list[Event] = field(default_factory=list)
