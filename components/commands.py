"""Commands are data: the same records are given by a player, stored in a level and written to a log."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, ClassVar, cast

from msgspec import defstruct

from components.data import Data
from components.grid import check_names
from components.tables import ACTS, SHAPES, STEP_MS, PieceKind

LONGEST_RUN_S = 3_600
LARGEST_PIECE = max(map(len, SHAPES.values()))


class Refused(Exception):
    """A command breaks a rule, which the message names. Nothing has changed."""


def whole_steps(seconds: float) -> int:
    """The 0.1 s steps in a span of seconds, allowing for the noise of float arithmetic."""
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


class Lay(Order):
    piece: PieceKind
    cells: tuple[str, ...]
    unit: int | None = None

    def __post_init__(self) -> None:
        check_names(self.cells)
        if len(self.cells) > LARGEST_PIECE:
            raise ValueError(f"no piece covers more than {LARGEST_PIECE} cells")


class Lift(Order):
    cell: str

    def __post_init__(self) -> None:
        check_names((self.cell,))


class Run(Order):
    seconds: float

    def __post_init__(self) -> None:
        whole_steps(self.seconds)


def run_of(steps: int) -> Run:
    """The inverse of `whole_steps`."""
    return Run(steps * STEP_MS / 1000)


class Step(Order):
    unit: int
    to: tuple[int, int]


class Act(Order):
    """An act of one automaton on another unit."""

    unit: int
    target: int


class Slew(Order):
    unit: int
    by: int


class Tick(Order): ...


class Undo(Order): ...


class Redo(Order): ...


class Restart(Order): ...


ACT_COMMANDS = {
    verb: cast(type[Act], defstruct(verb.capitalize(), (), bases=(Act,), module=__name__))
    for verb in ACTS
    if verb != Slew.verb
}
"""`Strike`, `Smash` and the rest: a command for each row of the table of acts that takes a target."""
globals().update({kind.__name__: kind for kind in ACT_COMMANDS.values()})  # Import and pickle find them by name.

if TYPE_CHECKING:
    Command = Lay | Lift | Run | Step | Act | Slew | Tick | Undo | Redo | Restart
else:
    Command = reduce(or_, (Lay, Lift, Run, Step, *ACT_COMMANDS.values(), Slew, Tick, Undo, Redo, Restart))
