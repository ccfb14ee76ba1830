"""Components of the machine, its automata and its blight."""

from typing import NamedTuple

from components.data import Data
from components.tables import AutomatonKind, BlightKind, Fitting


class Place(NamedTuple):
    """A cell of the machine. It equals the plain pair `(ring, sector)`."""

    ring: int
    sector: int

    def __str__(self) -> str:
        return f"[{self.ring}, {self.sector}]"


class Unit(Data, cache_hash=True):
    """The unit's id in levels and logs, and its kind. The id is not the esper entity, which an undo may change."""

    id: int
    kind: AutomatonKind | BlightKind


class Spring(Data):
    winding: int


class Fitted(Data, cache_hash=True):
    """The fittings that an automaton carries. Their effects are components of their own."""

    fittings: tuple[Fitting, ...]


class Grinder(Data):
    """A cell of the frame. It has no `Place`, since it is not carried and fills nothing."""

    at: Place
    harm: int


class OrdersUsed(Data):
    """What an automaton has done this tick. Its rest is broken if it has paid or been bitten."""

    stepped: bool = False
    acted: bool = False
    rest_broken: bool = False


class Clock(Data):
    tick: int = 0
    blight_acted: bool = False
    """Whether the blight has had its turn in this tick."""


class SpawnState(Data):
    """The id that the next unit takes, and where in the list of vents the next search starts."""

    next_id: int = 1
    next_vent: int = 0


class MedalCounts(Data):
    """What a machine's medals are given for: winding paid, and seizures."""

    paid: int = 0
    seizures: int = 0
