"""The lifts and the lays, for `legal_commands`. Each is built once and then shared."""

from functools import lru_cache
from itertools import chain
from operator import attrgetter

from components.commands import Command, Lay, Lift
from components.grid import CELL_NAMES, names_of, placements
from components.plate import Tray
from components.tables import CELLS, PieceKind
from systems.plate_orders import flaws, has_lays_left, in_stock, pieces_laid

_LIFTS, _BY_CELLS = tuple(map(Lift, CELL_NAMES)), attrgetter("cells")


def add_plate_orders(commands: list[Command], tray: Tray, payers: tuple[int | None, ...]) -> None:
    """A lift for each piece, and every lay, once for each payer."""
    laid = pieces_laid()
    if len(laid) > 1:
        laid.sort(key=_BY_CELLS)
    for piece in laid:
        commands.append(_LIFTS[piece.cells[0]])
    if not payers or not has_lays_left():
        return
    # Hundreds of lays are free and few are blocked, so all go in, and those few come out, the last first.
    kinds, flawed, first, count = in_stock(tray, laid), flaws(), len(commands), len(payers)
    commands += _lays(kinds, flawed, payers)
    if laid:
        by_cell = _numbers_by_cell(kinds, flawed)
        blocked = {number for piece in laid for cell in piece.cells for number in by_cell[cell]}
        for number in sorted(blocked, reverse=True):
            start = first + number * count
            del commands[start : start + count]


def _placements(kind: PieceKind, flawed: frozenset[int]) -> list[tuple[int, ...]]:
    return sorted(filter(flawed.isdisjoint, placements(kind)))


@lru_cache(maxsize=1024)
def _lays(kinds: tuple[PieceKind, ...], flawed: frozenset[int], payers: tuple[int | None, ...]) -> tuple[Lay, ...]:
    """On an empty plate: kind by kind, placement by placement, and payer by payer."""
    if len(kinds) != 1:
        return tuple(chain.from_iterable(_lays((kind,), flawed, payers) for kind in kinds))
    if len(payers) != 1:
        return tuple(chain.from_iterable(zip(*(_lays(kinds, flawed, (payer,)) for payer in payers), strict=True)))
    return tuple([Lay(kinds[0], names_of(cells), *payers) for cells in _placements(kinds[0], flawed)])


@lru_cache(maxsize=256)
def _numbers_by_cell(kinds: tuple[PieceKind, ...], flawed: frozenset[int]) -> list[list[int]]:
    """For each cell, which of the placements in `_lays` cover it."""
    by_cell: list[list[int]] = [[] for _ in range(CELLS)]
    for number, cells in enumerate(chain.from_iterable(_placements(kind, flawed) for kind in kinds)):
        for cell in cells:
            by_cell[cell].append(number)
    return by_cell
