"""Where a controller's stick or D-pad takes the cursor. Both go by what the screen shows, wherever the camera is."""

from math import atan2, degrees

from betafite.app.play.machine_input import MachineInput
from components.commands import Step
from components.machine import Place
from components.position import Position
from components.tables import SECTORS
from render.stage.machine import MachineStage

HOLDS_SECTOR_DEGREES = 3
"""So that a stick held between two sectors does not flicker."""


def sector_toward(stage: MachineStage, rings: int, toward: tuple[float, float], current: int) -> int:
    """The sector that runs from the hub in this direction on the screen."""

    def astray(sector: int) -> float:
        (x, y), (far_x, far_y) = stage.locate((1, sector)), stage.locate((rings + 1, sector))
        turn = degrees(atan2(far_y - y, far_x - x) - atan2(toward[1], toward[0]))
        return abs((turn + 180) % 360 - 180) - HOLDS_SECTOR_DEGREES * (sector == current)

    return min(range(1, SECTORS + 1), key=astray)


def place_in(sector: int, orders: MachineInput, position: Position, is_new_push: bool) -> Place:
    """The cell of a sector that is most likely meant: a target, a step, an automaton, rust, or else the same ring.

    A new push at the cursor's own sector goes on to the next of those.
    """
    ranks = {each.at: 3 for each in position.blight} | {each.at: 2 for each in position.automata}
    ranks |= {place: int(isinstance(legal[0], Step)) for place, legal in orders.legal().items()}
    marked = sorted((place for place in ranks if place.sector == sector), key=lambda place: (ranks[place], place.ring))
    cursor = orders.cursor
    if sector != cursor.sector:
        same_ring = Place(cursor.ring, sector)
        return min(marked, key=lambda place: (ranks[place], abs(place.ring - cursor.ring)), default=same_ring)
    if not (is_new_push and marked):
        return cursor
    return marked[(marked.index(cursor) + 1) % len(marked) if cursor in marked else 0]


def on_the_plate(across: int, down: int, bearing: float) -> tuple[int, int]:
    """A step on the screen, as one along the rows or columns of a plate that is seen from this bearing."""
    for _quarter in range(round(bearing / 90) % 4):
        across, down = -down, across
    return across, down
