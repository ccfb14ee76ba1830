"""What a command caused, in order. Picture and sound follow these. Units are named by their ids."""

from components.data import Data
from components.machine import Place
from components.plate import Piece
from components.tables import BlightKind, Outcome, Reason


class Event(Data): ...


class Laid(Event):
    piece: Piece
    unit: int | None


class Lifted(Event):
    piece: Piece


class Exposed(Event):
    ms: int


class Stepped(Event):
    """An automaton walked. The path starts at the cell that it left."""

    unit: int
    path: tuple[Place, ...]


class Acted(Event):
    unit: int
    verb: str
    target: int | None


class WindingChanged(Event):
    """An `after` of 0 is a seizure, and a `before` of 0 is a waking."""

    unit: int
    before: int
    after: int


class Chipped(Event):
    """A blight lost crust, and is gone if `after` is 0."""

    unit: int
    before: int
    after: int


class Thrown(Event):
    unit: int
    path: tuple[Place, Place]


class Bit(Event):
    unit: int
    target: int
    taken: int


class Climbed(Event):
    """A blight moved. The path starts at the cell that it left."""

    unit: int
    path: tuple[Place, ...]


class Ticked(Event):
    tick: int


class Turned(Event):
    ring: int
    by: int


class Arrived(Event):
    unit: int
    kind: BlightKind
    at: Place


class Ended(Event):
    outcome: Outcome
    reason: Reason


class Jumped(Event):
    """Undo, redo, restart or a seek put the world in another position."""
