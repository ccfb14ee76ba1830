"""Commands are data: the same records are given by a player, stored in a level and written to a log.

A command is validated as it is built. Searches build millions, so each first asks whether it is plainly right.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, get_args

from msgspec import Meta

from components.data import Data
from components.grid import CELL_INDEX, off_the_plate, wrong_names
from components.message import message
from components.mistakes import Mistake
from components.tables import SHAPES, STEP_MS, PieceKind
from components.validation import Check, validate

LONGEST_RUN_S = 3_600
LARGEST_PIECE = max(map(len, SHAPES.values()))


def whole_steps(seconds: float) -> int:
    """The 0.1 s steps in the seconds of a run or a phase."""
    return round(seconds * 1000 / STEP_MS)


def check_seconds(run: Any) -> list[Mistake]:
    """The check on a run or a phase. It allows for the noise of float arithmetic."""
    seconds = run.seconds
    if not 0 < seconds <= LONGEST_RUN_S:
        return [Mistake(message("seconds must be above 0 and at most {most}", most=LONGEST_RUN_S), ("seconds",))]
    steps = seconds * 1000 / STEP_MS
    if steps < 0.5 or abs(steps - round(steps)) > 1e-6:
        cause = message("seconds must be a multiple of 0.1, and {given} is not", given=str(seconds))
        return [Mistake(cause, ("seconds",))]
    return []


class Order(Data, tag_field="do", tag=str.lower, omit_defaults=True):
    """The base of every command."""

    checks: ClassVar[tuple[Check, ...]] = ()
    verb: ClassVar[str]
    """The command's name in files."""

    def __init_subclass__(cls, **options: Any) -> None:
        cls.verb = cls.__name__.lower()


def _are_plain_cells(cells: object) -> bool:
    if type(cells) is not tuple or len(cells) > LARGEST_PIECE:
        return False
    for cell in cells:  # noqa: SIM110 - `all` takes twice as long
        if type(cell) is not str or cell not in CELL_INDEX:
            return False
    return True


class Lay(Order):
    piece: PieceKind
    cells: Annotated[tuple[str, ...], Meta(max_length=LARGEST_PIECE)]
    unit: int | None = None

    if TYPE_CHECKING:
        # What a caller may pass is wider than what the fields then hold.
        def __init__(self, piece: str, cells: Iterable[str], unit: int | None = None) -> None: ...

    checks = (lambda lay: wrong_names(lay.cells, "cells"),)

    def __post_init__(self) -> None:
        plain_unit = self.unit is None or type(self.unit) is int
        if not (plain_unit and type(self.piece) is PieceKind and _are_plain_cells(self.cells)):
            validate(self)


class Lift(Order):
    cell: str

    checks = (lambda lift: [] if lift.cell in CELL_INDEX else [off_the_plate(lift.cell, ("cell",))],)

    def __post_init__(self) -> None:
        if type(self.cell) is not str or self.cell not in CELL_INDEX:
            validate(self)


class Run(Order):
    seconds: float

    checks = (check_seconds,)

    def __post_init__(self) -> None:
        if type(self.seconds) is not float or check_seconds(self):
            validate(self)


def run_of(steps: int) -> Run:
    """The inverse of `whole_steps`."""
    return Run(steps * STEP_MS / 1000)


class Step(Order):
    unit: int
    to: tuple[int, int]

    def __post_init__(self) -> None:
        to = self.to
        if not (type(to) is tuple and len(to) == 2 and type(self.unit) is type(to[0]) is type(to[1]) is int):
            validate(self)


class Act(Order):
    """An act of one automaton on another unit."""

    unit: int
    target: int

    def __post_init__(self) -> None:
        if not type(self.unit) is type(self.target) is int:
            validate(self)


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
            validate(self)


class Tick(Order): ...


class Undo(Order): ...


class Redo(Order): ...


class Restart(Order): ...


AnyAct = Strike | Wind | Smash | Thrust | Shove | Crank
Command = Lay | Lift | Run | Step | AnyAct | Slew | Tick | Undo | Redo | Restart
ACT_COMMANDS: dict[str, type[AnyAct]] = {kind.verb: kind for kind in get_args(AnyAct)}
