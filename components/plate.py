"""Components of the plate, its cells and its pieces."""

from components.data import Data
from components.tables import MINERALS, SHINING, PieceKind
from components.traits import Components


class Exposure(Data):
    units: int


class Target(Data):
    """Whether the cell must end dark, or else stay clear."""

    dark: bool


class CellComponent(Data):
    """The base of whatever else a cell may have. Snapshots look on cells for each class that derives from it."""


class Masked(CellComponent):
    """Tags a cell that lies under a frisket."""


class Flaw(CellComponent):
    """Tags a cell on which no piece may lie."""


class Piece(Data, cache_hash=True):
    kind: PieceKind
    cells: tuple[int, ...]


class Mineral(Data):
    """Tags a piece that exposes or bleaches the plate."""


class Shines(Data):
    """Tags a mineral that adds to the dose, and throws a beam on open glass."""


class Frisket(Data):
    """Tags a piece that masks the cells under it."""


def tags_of(kind: PieceKind) -> Components:
    if kind not in MINERALS:
        return (Frisket(),)
    return (Mineral(), Shines()) if kind in SHINING else (Mineral(),)


class OpenGlass(Data):
    """Tags a game whose plate burns rust, and is shaded by it."""


class Glass(Data):
    """The 70 cell entities, row by row."""

    cells: tuple[int, ...]
    dark: tuple[int, ...] = ()
    """Those that must end dark. They are read first, since a wrong picture is nearly always wrong there."""


class BudgetUsed(Data):
    """What has been used of the budgets. The dose is in crystal-milliseconds."""

    ms: int = 0
    dose: int = 0
    lays: int = 0


class Budget(Data):
    """The night, the dose and the lays that the level allows, in the units of `BudgetUsed`."""

    ms: int
    dose: int
    lays: int


class Tray(Data, cache_hash=True):
    """How many of each piece may lie on the plate at one time."""

    counts: tuple[tuple[PieceKind, int], ...]
