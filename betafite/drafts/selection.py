"""Moving all that lies in a part of the plate: the picture, the old one, the flaws and every solution's pieces."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from msgspec import structs

from betafite.drafts.draft import Draft
from components.commands import Command, Lay, Lift
from components.grid import CELL_INDEX, CELL_NAMES, indices, names_of, target_of
from components.level import Phase
from components.plate import Piece
from components.tables import COLUMNS, ROWS
from plates.authoring import phase_of

Offset = tuple[int, int]
"""Across and down."""


class NoRoom(Exception):
    """Something would leave the plate, or a piece would land on another."""


def cells_between(corner: int, other: int) -> frozenset[int]:
    (top, bottom), (left, right) = map(sorted, zip(divmod(corner, COLUMNS), divmod(other, COLUMNS), strict=True))
    return frozenset(row * COLUMNS + column for row in range(top, bottom + 1) for column in range(left, right + 1))


def offset_between(start: int, goal: int) -> Offset:
    return goal % COLUMNS - start % COLUMNS, goal // COLUMNS - start // COLUMNS


def slid(cells: Iterable[int], by: Offset) -> list[int]:
    """Those that would leave the plate are left out."""
    places = ((cell % COLUMNS + by[0], cell // COLUMNS + by[1]) for cell in cells)
    return [row * COLUMNS + column for column, row in places if 0 <= column < COLUMNS and 0 <= row < ROWS]


def moved(draft: Draft, area: frozenset[int], by: Offset) -> Draft:
    """A piece goes whole if any of it is in the area. Raises `NoRoom`."""

    def marks(cells: Iterable[int]) -> frozenset[int]:
        return frozenset(cell for each in cells for cell in _carried([each], area, by))

    return structs.replace(
        draft,
        painted=None if draft.painted is None else marks(draft.painted),
        old=target_of(marks(draft.old_picture)) if draft.old_picture else draft.old,
        flaws=tuple(dict.fromkeys(CELL_NAMES[_carried([CELL_INDEX[name]], area, by)[0]] for name in draft.flaws)),
        phases=tuple(_moved_phase(phase, area, by) for phase in draft.phases),
        proof=_moved_win(draft.proof, area, by),
        alternatives=tuple(_moved_win(each, area, by) for each in draft.alternatives),
    )


def _carried(cells: Sequence[int], area: frozenset[int], by: Offset) -> tuple[int, ...]:
    if area.isdisjoint(cells):
        return tuple(cells)
    if len(there := slid(cells, by)) < len(cells):
        raise NoRoom
    return tuple(there)


def _moved_phase(phase: Phase, area: frozenset[int], by: Offset) -> Phase:
    before = dict.fromkeys(phase.pieces)
    after = [Piece(piece.kind, _carried(piece.cells, area, by)) for piece in before]
    if any(set(one.cells) & set(other.cells) for one, other in combinations(after, 2)):
        raise NoRoom
    return phase if after == list(before) else phase_of(after, phase.seconds)


def _moved_win(commands: tuple[Command, ...], area: frozenset[int], by: Offset) -> tuple[Command, ...]:
    """One that has no room stays as it was, and the review says that it no longer wins."""
    with suppress(NoRoom):
        return tuple(_moved_commands(commands, area, by))
    return commands


def _moved_commands(commands: Iterable[Command], area: frozenset[int], by: Offset) -> Iterator[Command]:
    now_at: dict[str, str] = {}
    for command in commands:
        if isinstance(command, Lay):
            cells = indices(command.cells)
            there = names_of(_carried(cells, area, by))
            now_at.update(zip(names_of(cells), there, strict=True))
            yield command if area.isdisjoint(cells) else structs.replace(command, cells=there)
        else:
            yield Lift(now_at.get(command.cell, command.cell)) if isinstance(command, Lift) else command
