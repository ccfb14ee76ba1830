"""Commands are data: the same records are given by a player, stored in a level and written to a log.

A command makes its fields plain as it is built. Searches build millions, so each first asks whether they already are.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, get_args

from msgspec.structs import force_setattr

from components.coercion import plain_cell, plain_cells, plain_float, plain_int, plain_tuple
from components.data import Data
from components.grid import CELL_INDEX
from components.tables import SHAPES, STEP_MS, PieceKind

LONGEST_RUN_S = 3_600
LARGEST_PIECE = max(map(len, SHAPES.values()))


def whole_steps(seconds: float) -> int:
    """The 0.1 s steps in a span of seconds, allowing for the noise of float arithmetic."""
    if type(seconds) is not float:
        seconds = plain_float(seconds, "seconds")
    if not 0 < seconds <= LONGEST_RUN_S:
        raise ValueError(f"seconds must be above 0 and at most {LONGEST_RUN_S}")
    steps = seconds * 1000 / STEP_MS
    if round(steps) < 1 or abs(steps - round(steps)) > 1e-6:
        raise ValueError(f"seconds must be a multiple of 0.1, and {seconds} is not")
    return round(steps)


class Order(Data, tag_field="do", tag=str.lower, omit_defaults=True):
    verb: ClassVar[str]
    """The command's name in files."""

    def __init_subclass__(cls, **options: Any) -> None:
        cls.verb = cls.__name__.lower()


def _make_whole(order: Order, *fields: str) -> None:
    for field in fields:
        force_setattr(order, field, plain_int(getattr(order, field), field))


def _are_plain_cells(cells: object) -> bool:
    if type(cells) is not tuple:
        return False
    for cell in cells:  # noqa: SIM110 - `all` takes twice as long
        if type(cell) is not str or cell not in CELL_INDEX:
            return False
    return True


class Lay(Order):
    piece: PieceKind
    cells: tuple[str, ...]
    unit: int | None = None

    if TYPE_CHECKING:
        # What a caller may pass is wider than what the fields then hold.
        def __init__(self, piece: str, cells: Iterable[str], unit: int | None = None) -> None: ...

    def __post_init__(self) -> None:
        if type(self.piece) is not PieceKind:
            force_setattr(self, "piece", PieceKind(self.piece))
        if not _are_plain_cells(self.cells):
            force_setattr(self, "cells", plain_cells(self.cells, "cells"))
        if self.unit is not None and type(self.unit) is not int:
            _make_whole(self, "unit")
        if len(self.cells) > LARGEST_PIECE:
            raise ValueError(f"no piece covers more than {LARGEST_PIECE} cells")


class Lift(Order):
    cell: str

    def __post_init__(self) -> None:
        if type(self.cell) is not str or self.cell not in CELL_INDEX:
            force_setattr(self, "cell", plain_cell(self.cell))


class Run(Order):
    seconds: float

    def __post_init__(self) -> None:
        if type(self.seconds) is not float:
            force_setattr(self, "seconds", plain_float(self.seconds, "seconds"))
        whole_steps(self.seconds)


def run_of(steps: int) -> Run:
    """The inverse of `whole_steps`."""
    return Run(steps * STEP_MS / 1000)


class Step(Order):
    unit: int
    to: tuple[int, int]

    def __post_init__(self) -> None:
        to = self.to
        if type(to) is tuple and len(to) == 2 and type(self.unit) is type(to[0]) is type(to[1]) is int:
            return
        place = tuple(plain_int(each, "a ring or a sector") for each in plain_tuple(to, "to"))
        if len(place) != 2:
            raise ValueError(f"to must be a ring and a sector, and {place!r:.40} is not")
        force_setattr(self, "to", place)
        _make_whole(self, "unit")


class Act(Order):
    """An act of one automaton on another unit."""

    unit: int
    target: int

    def __post_init__(self) -> None:
        if not type(self.unit) is type(self.target) is int:
            _make_whole(self, "unit", "target")


class Strike(Act): ...


class Wind(Act): ...


class Smash(Act): ...


class Thrust(Act): ...


class Shove(Act): ...


class Crank(Act): ...


class Slew(Order):
    unit: int
    by: int

    def __post_init__(self) -> None:
        if not type(self.unit) is type(self.by) is int:
            _make_whole(self, "unit", "by")


class Tick(Order): ...


class Undo(Order): ...


class Redo(Order): ...


class Restart(Order): ...


AnyAct = Strike | Wind | Smash | Thrust | Shove | Crank
Command = Lay | Lift | Run | Step | AnyAct | Slew | Tick | Undo | Redo | Restart
ACT_COMMANDS: dict[str, type[AnyAct]] = {kind.verb: kind for kind in get_args(AnyAct)}
