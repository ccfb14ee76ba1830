"""What the interface asks a stage to point out. None of it is game state."""

from components.data import Data
from components.machine import Place
from components.plate import Piece
from ecs.forecast import Forecast
from ecs.intents import intents


class MachineMarks(Data):
    forecast: Forecast | None = None
    """Its `order_events` are those of the order under the pointer, which is not given yet."""
    selected: int | None = None
    steps: frozenset[Place] = frozenset()
    targets: frozenset[Place] = frozenset()
    hover: Place | None = None
    """The cell under the pointer or the keyboard's cursor."""
    show_all: bool = False
    """Every blight shows its path, and not only one that is pointed at."""
    previewed_tick: int | None = None
    """A later tick, whose bridges, gate and arrivals are shown in place of the forecast."""

    def detailed(self) -> frozenset[int]:
        """The blight whose paths are shown. Pointing at the cell where one will stand is as good as pointing at it."""
        planned = intents(self.forecast).values() if self.forecast else ()
        standing = {each.unit for each in planned if self.show_all or each.start == self.hover}
        return frozenset(standing or (each.unit for each in planned if each.end == self.hover))


class PlateMarks(Data):
    held: Piece | None = None
    """The piece in hand, where it would land. A mineral shows its light, and on open glass its wedge."""
    held_fits: bool = True
    hover: int | None = None
    darkens: frozenset[int] = frozenset()
    spoils: frozenset[int] = frozenset()
    shaded: frozenset[int] | None = None
    """On open glass, the sectors whose wedges the tick will mask. With None, those of the blight on ring 1."""
