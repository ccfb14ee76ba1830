"""Fitting stays into the night, with a tray that holds only so many pieces.

Each piece of the tray makes its stays one after another. Where a stay is shared by two pieces it costs one more lay, so
a group of n pieces that share their stays costs n - 1 more, and has n nights to fill.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from betafite.solver.plate.one_schedule import Schedule
from components.plate import Piece
from components.tables import PieceKind

Indices = tuple[tuple[int, ...], ...]
"""For each group, the indices of its stays."""

MOST_TRIES = 2_000


class Group(NamedTuple):
    """So many pieces of the tray, and the placements whose stays they are known to share."""

    kind: PieceKind
    size: int
    pieces: frozenset[Piece] = frozenset()


class TooHard(Exception):
    """Neither a packing nor a proof that there is none came soon."""


def packed(
    stays: Mapping[Piece, int], tray: Mapping[PieceKind, int], night: int, spare_lays: int
) -> list[list[Piece]] | None:
    """The pieces of each group, or None if more lays are needed than are spare. Raises `TooHard`."""
    found = []
    for kind, count in tray.items():
        pieces = sorted((piece for piece in stays if piece.kind is kind), key=lambda piece: -stays[piece])
        lengths, count = tuple(stays[piece] for piece in pieces), min(count, len(pieces))
        for shared in range(min(count, spare_lays + 1)):
            if groups := _grouped(lengths, count, shared, night):
                found += [[pieces[each] for each in group] for group in groups]
                spare_lays -= shared
                break
        else:
            if pieces:
                return None
    return found


def next_groupings(
    groups: tuple[Group, ...], stays: Mapping[Piece, int], tray: Mapping[PieceKind, int], spare_lays: int
) -> list[tuple[Group, ...]]:
    """Cases of which one holds in any win that makes all these stays, however long. There are none if all is settled.

    First comes how a kind's pieces are grouped, and then the group of each stay, the longest first.
    """
    for piece in sorted(stays, key=lambda piece: -stays[piece]):
        kind, count = piece.kind, tray[piece.kind]
        own = [group for group in groups if group.kind is kind]
        if count <= spare_lays + 1 or count >= sum(other.kind is kind for other in stays):
            continue
        if len(own) < count - spare_lays:
            others = tuple(group for group in groups if group.kind is not kind)
            sizes = _partitions(count, count - spare_lays, count)
            return [(*others, *(Group(kind, size) for size in each)) for each in sizes]
        if not any(piece in group.pieces for group in own):
            places = map(groups.index, dict.fromkeys(own))
            return [
                (*groups[:at], groups[at]._replace(pieces=groups[at].pieces | {piece}), *groups[at + 1 :])
                for at in places
            ]
    return []


def schedule_of(groups: Sequence[Sequence[Piece]], stays: Mapping[Piece, int], night: int, unit: int) -> Schedule:
    """A stay that would outlast the night begins the night too. Pieces of two cells may overlap in the result."""
    spans = []
    for group in groups:
        start = 0
        for piece in group:
            end = start + stays[piece]
            spans += [(piece, start, min(end, night)), (piece, 0, max(0, end - night))]
            start = end % night
    times = list(pairwise(sorted({time for _, *span in spans for time in span})))
    boards = (frozenset(piece for piece, start, end in spans if start <= time < end) for time, _ in times)
    return Schedule(tuple(boards), tuple((end - start) * unit for start, end in times))


@lru_cache(maxsize=4096)
def _grouped(lengths: tuple[int, ...], count: int, shared: int, night: int) -> Indices | None:
    """`lengths` has the longest first."""
    failed: set[tuple[int, ...]] = set()

    def place(index: int, rooms: list[int]) -> list[int] | None:
        if index == len(lengths):
            return []
        usable = sorted(room for room in rooms if room >= lengths[-1])
        if sum(usable) < sum(lengths[index:]) or (key := (index, *usable)) in failed:
            return None
        for group, room in enumerate(rooms):
            after = [*rooms[:group], room - lengths[index], *rooms[group + 1 :]]
            if after[group] >= 0 and (rest := place(index + 1, after)) is not None:
                return [group, *rest]
        failed.add(key)
        if len(failed) > MOST_TRIES:
            raise TooHard
        return None

    for sizes in _partitions(count, count - shared, count):
        if (homes := place(0, [size * night for size in sizes])) is not None:
            return tuple(tuple(each for each, home in enumerate(homes) if home == group) for group in set(homes))
    return None


def _partitions(total: int, parts: int, largest: int) -> Iterator[tuple[int, ...]]:
    if total == parts:
        yield (1,) * parts
    elif parts:
        for first in range(min(largest, total - parts + 1), 1, -1):
            yield from ((first, *rest) for rest in _partitions(total - first, parts - 1, first))
