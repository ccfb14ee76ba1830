"""What is left to do on a plate, in the search's own units.

Time is counted in steps of 0.1 s, and exposure in what a kernel weight of 1 deposits in a step. A cell's *excess* is
how far it is on the wrong side of its threshold, so the picture is right when no excess is above 0.
"""

import numpy as np
from numpy.typing import NDArray

from components.level import Plate
from components.plate import BudgetUsed
from components.position import Position
from components.tables import CELLS, CLEAR, DARK, STEP_MS
from systems.exposure import kernel
from systems.plate_countdowns import steps_of_night

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

KERNELS = np.array([[kernel(crystal).get(cell, 0) for cell in range(CELLS)] for crystal in range(CELLS)], np.int64)
"""What a crystal on each cell gives each cell in a step."""
*_, DIAGONAL, SIDE, OWN = np.unique(KERNELS).tolist()


class PlateProblem:
    """The picture, the tray, the pieces that lie on the plate, and what is left of each budget."""

    def __init__(self, plate: Plate, position: Position | None, step_ms: int) -> None:
        used, budget = position.ledger if position else BudgetUsed(), plate.budget
        self.tray = plate.tray
        self.lying = frozenset(position.pieces if position else ())
        self.time_unit = step_ms // STEP_MS
        """Every phase's length is a multiple of this."""

        self.lays = budget.lays - used.lays
        self.night = steps_of_night(used, budget, step_ms) * self.time_unit
        self.dose = (budget.dose - used.dose) // step_ms * self.time_unit

        exposure = np.array(position.exposure if position else (0,) * CELLS, np.int64)
        self.wanted = np.array(plate.wanted)
        self.signs = np.where(self.wanted, -1, 1)
        """Whether exposure raises or lowers each cell's excess."""
        self.start = -np.where(self.wanted, (exposure - DARK) // STEP_MS, (CLEAR - exposure) // STEP_MS)
        """Each cell's excess before the first phase."""

    def clear_sites(self) -> Bools:
        """The `.` cells on which a crystal would help the picture, and could stand for a step. None can for a tick."""
        helps = KERNELS[self.wanted & (self.start > 0)].any(axis=0)
        sites: Bools = ~self.wanted & helps & (self.start + OWN * self.time_unit <= 0)
        return sites
