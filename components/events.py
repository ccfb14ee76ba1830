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
    """A blight lost crust, and is gone if `after` is 0. A blow that a shell turns leaves the two equal."""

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


class Barged(Event):
    """A blight changed places with the automaton that it bit. The path is the blight's."""

    unit: int
    target: int
    path: tuple[Place, Place]


class Pricked(Event):
    """An automaton's barbs hurt the blight, `target`, that bit it."""

    unit: int
    target: int


class Burst(Event):
    """A blight that is gone hurt the units on the neighbours of its cell."""

    unit: int
    at: Place
    targets: tuple[int, ...]


class Beamed(Event):
    """A piece threw a beam down a sector. It may have burnt nobody."""

    piece: Piece
    sector: int
    targets: tuple[int, ...]


class Ground(Event):
    """A grinder caught the unit on it."""

    unit: int
    at: Place


class Shaded(Event):
    """A blight on ring 1 masked the wedge of its sector."""

    unit: int
    sector: int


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


class Budded(Arrived):
    """An arrival from a nest, and not from a vent."""

    nest: int


class Ended(Event):
    outcome: Outcome
    reason: Reason


class Jumped(Event):
    """Undo, redo, restart or a seek put the world in another position."""
