"""How long each cell of the plate has left at its present rate."""

from components.level import Plate
from components.position import Position
from systems.exposure import rates
from systems.timing import steps_to_change


def waits(plate: Plate, position: Position) -> dict[int, int]:
    """For each cell that is on its way, the steps until it is dark (a `#`) or spoiled (a `.`)."""
    wanted, masked = plate.wanted, position.masked
    lit = ((cell, rate) for cell, rate in rates(position.crystals).items() if cell not in masked)
    return {cell: wait for cell, rate in lit if (wait := steps_to_change(wanted[cell], position.exposure[cell], rate))}
