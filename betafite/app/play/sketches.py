"""What the pencil's sketches come to: which are still to be given, and the plate at each tick if they are.

Giving a sketch doesn't erase it. It only counts as done while the game's history holds its command, so undo and
restart bring it back. One that was not given in its tick is late, and counts as due until it is given or erased.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from components.commands import Command, Lay, Lift, Tick
from components.grid import CELL_INDEX, indices
from components.level import Plate
from components.plate import Piece
from components.position import Position
from components.refusals import Refused
from ecs.forecast import Forecast
from systems.cells import reads_right
from systems.open_glass import beam_sectors

Sketch = tuple[int, Lay | Lift]
"""A tick, and a lift or a lay that names no unit."""
PlateForecast = Callable[[Position, tuple[Command, ...]], Forecast]


class PendingSketch(NamedTuple):
    sketch: Sketch
    tick: int
    """When it would be given: its own tick, or the present one if it is late."""
    piece: Piece | None
    """What it lays or lifts. None for a lift that finds nothing."""
    refused: Refused | None

    @property
    def command(self) -> Lay | Lift:
        return self.sketch[1]

    @property
    def lays(self) -> bool:
        return isinstance(self.command, Lay)

    def beams(self, plate: Plate) -> list[int]:
        """On open glass, the sectors that the piece laid throws a beam down."""
        return beam_sectors(self.piece) if plate.open and self.lays and self.piece else []

    @property
    def cell(self) -> int:
        return CELL_INDEX[self.command.cell] if isinstance(self.command, Lift) else indices(self.command.cells)[0]


class Projection(NamedTuple):
    pending: tuple[PendingSketch, ...]
    ticks: tuple[Forecast, ...]
    """From the present tick to the one that ends the game. Each `before` has that tick's sketches given."""

    @property
    def end(self) -> Position:
        return self.ticks[-1].after

    def first_loss(self, plate: Plate) -> tuple[Forecast, frozenset[int]] | None:
        """The first tick that puts cells wrong which no later one mends, and those cells."""
        wanted, lasting, found = plate.wanted, set[int](), None
        for tick in reversed(self.ticks):
            cells = frozenset(
                cell for cell in tick.spoils - lasting if not reads_right(wanted[cell], self.end.exposure[cell])
            )
            lasting |= cells
            found = (tick, cells) if cells else found
        return found

    def position_at(self, tick: int) -> Position:
        ahead = tick - self.ticks[0].before.tick
        return self.ticks[ahead].before if ahead < len(self.ticks) else self.end

    def pending_at(self, tick: int) -> list[PendingSketch]:
        return [each for each in self.pending if each.tick == tick]


class GivenOrder(NamedTuple):
    tick: int
    verb: str
    piece: Piece

    def does(self, command: Lay | Lift) -> bool:
        return self.verb == command.verb and _names(command, self.piece)


def piece_laid(lay: Lay) -> Piece:
    return Piece(lay.piece, indices(lay.cells))


def project(
    sketches: Iterable[Sketch], position: Position, history: Sequence[Command], forecast: PlateForecast
) -> Projection:
    """`history` is the commands that led to `position`. A sketch that the rules refuse is left out of the result."""
    given = _plate_orders(history)
    # Within a tick the lifts go first, as they free the cells and the tray.
    in_order = sorted(sketches, key=lambda sketch: (sketch[0], isinstance(sketch[1], Lay)))
    waiting = [each for each in in_order if not _take(given, each[1], since=each[0])]
    pending, ticks = list[PendingSketch](), list[Forecast]()
    while not (ticks and position.ended):
        while waiting and waiting[0][0] <= position.tick:
            sketch = waiting.pop(0)
            if not (_is_so_already(sketch[1], position) and _take(given, sketch[1], since=0)):
                position = _try(sketch, position, forecast, pending)
        ticks.append(forecast(position, ()))
        position = ticks[-1].after
    for sketch in waiting:
        _try(sketch, position, forecast, pending)
    return Projection(tuple(pending), tuple(ticks))


def _try(sketch: Sketch, position: Position, forecast: PlateForecast, pending: list[PendingSketch]) -> Position:
    (tick, command), refused = sketch, None
    laid = piece_laid(command) if isinstance(command, Lay) else None
    piece = position.piece_at(CELL_INDEX[command.cell]) if isinstance(command, Lift) else laid
    try:
        position = forecast(position, (command,)).before
    except Refused as error:
        refused = error
    pending.append(PendingSketch(sketch, max(tick, position.tick), piece, refused))
    return position


def _plate_orders(history: Sequence[Command]) -> list[GivenOrder]:
    tick, given = 0, list[GivenOrder]()
    for command in history:
        tick += isinstance(command, Tick)
        if isinstance(command, Lay):
            given.append(GivenOrder(tick, command.verb, piece_laid(command)))
        elif isinstance(command, Lift):
            lifted = next(
                each.piece for each in reversed(given) if each.verb == Lay.verb and _names(command, each.piece)
            )
            given.append(GivenOrder(tick, command.verb, lifted))
    return given


def _take(given: list[GivenOrder], command: Lay | Lift, since: int) -> bool:
    """Removes the first order that did what a sketch says, in or after a tick. Returns whether there was one."""
    found = next((each for each in given if each.tick >= since and each.does(command)), None)
    if found:
        given.remove(found)
    return found is not None


def _names(command: Lay | Lift, piece: Piece) -> bool:
    if isinstance(command, Lift):
        return CELL_INDEX[command.cell] in piece.cells
    return piece_laid(command) == piece


def _is_so_already(command: Lay | Lift, position: Position) -> bool:
    """As when the player gave it ahead of its tick."""
    return any(_names(command, piece) for piece in position.pieces) == isinstance(command, Lay)
