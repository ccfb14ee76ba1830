"""The plate's 70 cells: their names, and the ways that a piece can lie on them.

Inside the game a cell is its index, counted row by row from 0. Files and commands name it, `a1` to `g10`.
"""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache

from components.message import message
from components.mistakes import Key, Mistake, nearest
from components.tables import CELLS, COLUMNS, FRISKETS, ROWS, SHAPES, PieceKind

CELL_NAMES = tuple(f"{'abcdefg'[cell % COLUMNS]}{cell // COLUMNS + 1}" for cell in range(CELLS))
CELL_INDEX = {name: cell for cell, name in enumerate(CELL_NAMES)}


def wrong_names(names: Iterable[str], *key: str | int) -> Iterator[Mistake]:
    """The mistakes in the list of cells at `key`."""
    return (off_the_plate(name, (*key, at)) for at, name in enumerate(names) if name not in CELL_INDEX)


def off_the_plate(name: str, key: Key) -> Mistake:
    cause = message("{name} is not on the plate, whose cells run from a1 to g10", name=repr(name[:20]))
    return Mistake(cause, key, nearest_cell(name))


def nearest_cell(name: str) -> str | None:
    """The cell that was most likely meant: `b3` for `3b` or `b03`, and `g1` for `h1`, which is just off the edge."""
    letter, digits = re.search("[a-z]", name[:20].lower()), re.search("[0-9]+", name[:20])
    if not letter or not digits:
        return None
    if letter[0] > "i" or int(digits[0]) > ROWS + 2:
        return nearest(name, CELL_NAMES) if len(name) > 2 else None
    return clamped_cell(letter[0], int(digits[0]))


def clamped_cell(column: str, row: int) -> str:
    """The cell of the plate that is closest to a column's letter and a row's number."""
    return f"{min(column, 'g')}{min(max(row, 1), ROWS)}"


def indices(names: Iterable[str]) -> tuple[int, ...]:
    """The named cells, row by row."""
    return tuple(sorted(map(CELL_INDEX.__getitem__, names)))


def names_of(cells: Iterable[int]) -> tuple[str, ...]:
    return tuple(CELL_NAMES[cell] for cell in cells)


def rows_of(marks: str) -> list[str]:
    """Cuts 70 characters into the plate's ten rows."""
    return [marks[start : start + COLUMNS] for start in range(0, CELLS, COLUMNS)]


def target_rows(target: str) -> list[str]:
    """The rows of a target, without blank lines or padding."""
    return [row for line in target.splitlines() if (row := line.strip())]


def target_of(dark: Container[int]) -> str:
    """The target, as a level spells it, in which just these cells must end dark."""
    return "\n".join(rows_of("".join("#" if cell in dark else "." for cell in range(CELLS))))


def footprint(kind: PieceKind, anchor: int, quarter_turns: int = 0) -> tuple[int, ...] | None:
    """The cells that a piece covers when held at `anchor`, or None where it would hang off the plate."""
    cells = []
    for across, down in SHAPES[kind]:
        for _ in range(quarter_turns % 4):
            across, down = -down, across
        column, row = anchor % COLUMNS + across, anchor // COLUMNS + down
        if not (0 <= column < COLUMNS and 0 <= row < ROWS):
            return None
        cells.append(row * COLUMNS + column)
    return tuple(sorted(cells))


@cache
def placements(kind: PieceKind) -> frozenset[tuple[int, ...]]:
    """Every way that a piece can lie on an empty plate."""
    found = (footprint(kind, anchor, turns) for anchor in range(CELLS) for turns in range(4))
    return frozenset(cells for cells in found if cells)


def frisket_kind(cells: tuple[int, ...]) -> PieceKind | None:
    """The frisket that covers just these cells, if any does."""
    return next((kind for kind in FRISKETS if cells in placements(kind)), None)


@cache
def can_turn(kind: PieceKind) -> bool:
    """Whether turning a piece gives it a way to lie that sliding does not."""
    return placements(kind) != {footprint(kind, anchor) for anchor in range(CELLS)} - {None}
