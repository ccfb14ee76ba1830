"""What the interface asks a stage to point out. None of it is game state."""

from components.data import Data
from components.machine import Place
from components.plate import Piece
from ecs.forecast import Forecast


class MachineMarks(Data):
    forecast: Forecast | None = None
    """Its `order_events` are those of the order under the pointer, which is not given yet."""
    selected: int | None = None
    steps: frozenset[Place] = frozenset()
    targets: frozenset[Place] = frozenset()
    hover: Place | None = None
    """The cell under the pointer or the keyboard's cursor."""


class PlateMarks(Data):
    held: Piece | None = None
    """The piece in hand, where it would land. A crystal shows its skirt."""
    held_fits: bool = True
    hover: int | None = None
    darkens: frozenset[int] = frozenset()
    spoils: frozenset[int] = frozenset()
