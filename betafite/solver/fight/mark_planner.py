"""The boards that may lie on open glass next tick, where the order of the marks decides whom the beams burn.

A schedule is taken apart into marks, which may be made in any order and side by side. A state knows for how long each
has yet to lie, and one that was shaded lies longer. What is left of the budgets is held only against lower bounds, so
a state may prove to be a dead end. Whether the picture is finished is exact.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from betafite.solver.effort import Effort
from betafite.solver.fight.boards import Boards, Progress, bits, light_alone
from betafite.solver.fight.plate_states import Choice, PlateState, Sectors, ticks_of
from components.grid import placements
from components.level import Phase
from components.plate import Piece
from components.tables import FRISKETS, MINERALS, SHINING, PieceKind
from systems.exposure import light_of
from systems.open_glass import beam_sectors

BOARDS_FOR_EACH_WORK, OUTCOMES_FOR_EACH_WORK = 60, 12
SHADE_IS_RARE = 8
"""A tick of a mark that needs shade counts as this many, so that a chance of it is taken."""

Held = tuple[int, ...]
"""For each mark, the ticks for which it has yet to lie."""


class Mark(NamedTuple):
    """A mineral with the friskets that it needs, or a whole phase that has salt."""

    pieces: tuple[Piece, ...]
    ticks: int
    shade: Sectors = 0
    """The wedges that rust must mask for it."""


def marks_of(schedule: Sequence[Phase]) -> list[Mark]:
    """Light adds up in any order, so like marks are joined, but never across a phase that has salt."""
    marks: list[Mark] = []
    since_salt = Counter[tuple[Piece, ...]]()
    for phase in schedule:
        pieces = phase.pieces
        if phase.salts:
            marks += [*map(Mark, since_salt, since_salt.values()), Mark(tuple(pieces), ticks_of(phase))]
            since_salt.clear()
            continue
        for mineral in (piece for piece in pieces if piece.kind in MINERALS):
            masks = (each for each in pieces if each.kind in FRISKETS and light_of(mineral).keys() & each.cells)
            since_salt[mineral, *masks] += ticks_of(phase)
    return [*marks, *map(Mark, since_salt, since_salt.values())]


class MarkPlanner:
    """`start` is the state of the position that the marks were made for. No piece is laid on one of `flaws`."""

    def __init__(self, boards: Boards, marks: Sequence[Mark], flaws: frozenset[int], effort: Effort) -> None:
        self._boards, self._marks, self._effort = boards, list(marks), effort
        self._parts = [boards.board(mark.pieces) for mark in marks]
        lights = zip(map(boards.light, self._parts), marks, strict=True)
        self._lights = [light.under(mark.shade) for light, mark in lights if light]
        self._states: dict[Progress, PlateState | None] = {}
        self._estimates: dict[Held, tuple[int, int, int, int, Sectors]] = {}
        self._outcomes = 0
        held = [mark.ticks for mark in marks]
        boards.trim(boards.start.exposure, self._lights, held, range(len(held)))
        self._mended_by: dict[int, int] = {}
        self._shots = self._find_shots(held, flaws)
        choices = partial(self._choices, boards.start, tuple(held))
        self.start = PlateState(boards.pieces_on(boards.start.board), choices=choices)

    def _find_shots(self, held: list[int], flaws: frozenset[int]) -> list[int]:
        """For each sector, a piece that can burn it for a tick at no harm to the picture.

        Failing that it is one that salt can undo, with a mark added for the salt, or else one that is safe in shade.
        """
        boards, shots = self._boards, dict[int, Piece]()
        pieces = [Piece(kind, cells) for kind in SHINING if boards.tray[kind] for cells in sorted(placements(kind))]
        for salted, shaded in ((False, False), (True, False), (False, True)):
            for piece in pieces:
                sectors = beam_sectors(piece)
                if not flaws.isdisjoint(piece.cells) or shots.keys() >= set(sectors):
                    continue
                light = light_alone(piece).under(shaded * sum(1 << sector for sector in sectors))
                exposure, salt = light.after(boards.start.exposure), Piece(PieceKind.SALT, piece.cells[:1])
                if salted and boards.tray[salt.kind]:
                    exposure = light_alone(salt).after(exposure)
                if not boards.wrong_after(exposure, self._lights, held):
                    shots = dict.fromkeys(sectors, piece) | shots
                    if salted:
                        self._add_mend(piece, salt, held)
        return [boards.board([piece]) for piece in dict.fromkeys(shots.values())]

    def _add_mend(self, shot: Piece, salt: Piece, held: list[int]) -> None:
        """A mark of no ticks, which gains one for each tick that the shot lies."""
        self._mended_by[self._boards.board([shot])] = len(held)
        self._marks.append(Mark((salt,), 0))
        self._parts.append(self._boards.board([salt]))
        self._lights.append(light_alone(salt))
        held.append(0)

    def _choices(self, progress: Progress, held: Held) -> list[Choice]:
        boards, found = self._boards, []
        candidates = dict.fromkeys(self._candidates(progress, held))
        for board in candidates:
            lays = (board & ~progress.board).bit_count()
            if lays <= progress.lays and boards.light(board):
                outcome = partial(self._outcome, progress, held, board)
                found.append(Choice(lays, outcome, boards.beams(board), boards.lit(board)))
        work, self._outcomes = divmod(self._outcomes, OUTCOMES_FOR_EACH_WORK)
        self._effort.spend(1 + work + len(candidates) // BOARDS_FOR_EACH_WORK)
        return found

    def _candidates(self, progress: Progress, held: Held) -> Iterator[int]:
        """Some of what lies there, and beside it up to two new marks or shots, or as many marks as fit."""
        boards, now = self._boards, progress.board
        planned = self._estimate(held)[0]
        new = [part for part, ticks in zip(self._parts, held, strict=True) if ticks and part & ~now]
        spare = progress.lays > (planned & ~now).bit_count()
        shots = [shot for shot in self._shots if not shot & (now | planned)] if spare else []
        additions = [*new, *shots, *(one | other for one, other in combinations(new, 2))]
        additions += [part | shot for part in new for shot in shots]
        additions += bits(planned & ~now & ~boards.minerals)
        needed, masks = now & planned, now & planned & ~boards.minerals
        keeps = [needed, *(needed | each for each in bits(now & ~planned)), now, masks, 0]
        for kept in dict.fromkeys([*keeps, *(needed ^ each for each in bits(needed))]):
            yield kept
            if room := sum(boards.tray.values()) - kept.bit_count():
                yield from (kept | each for each in additions if (each & ~kept).bit_count() <= room)
        for first in range(len(new)):
            board = needed
            for part in new[first:] + new[:first]:
                if boards.light(board | part):
                    yield (board := board | part)

    def _outcome(self, before: Progress, held: Held, board: int, shade: Sectors) -> PlateState | None:
        if (progress := self._boards.tick(before, board, shade)) is None:
            return None
        if progress not in self._states:
            self._states[progress] = self._state(progress, list(held))
        return self._states[progress]

    def _state(self, progress: Progress, held: list[int]) -> PlateState | None:
        boards, board = self._boards, progress.board
        self._outcomes += 1
        if not boards.wrong(progress.exposure):
            return PlateState(boards.pieces_on(board), finished=True)
        lying = board & boards.minerals
        made = [index for index, part in enumerate(self._parts) if part & lying]
        for shot, index in self._mended_by.items():
            if shot & board:
                held[index] += 1
                made.append(index)
        if boards.trim(progress.exposure, self._lights, held, made):
            return None
        planned, ticks, dose, total, shade = self._estimate(left := tuple(held))
        lays = (planned & ~board).bit_count()
        if lays > progress.lays or ticks > progress.ticks or dose > progress.dose:
            return None
        choices = partial(self._choices, progress, left)
        return PlateState(boards.pieces_on(board), lays, ticks, False, choices, total, shade)

    def _estimate(self, held: Held) -> tuple[int, int, int, int, Sectors]:
        """The pieces still to be used, the least ticks and dose, the ticks of all the marks, and the shade needed."""
        if (found := self._estimates.get(held)) is None:
            boards, planned, shade, total = self._boards, 0, 0, 0
            by_kind = Counter[PieceKind]()
            for mark, part, ticks in zip(self._marks, self._parts, held, strict=True):
                if ticks:
                    planned, shade = planned | part, shade | mark.shade
                    total += ticks * (part & boards.minerals).bit_count() * (SHADE_IS_RARE if mark.shade else 1)
                    for piece in mark.pieces:
                        by_kind[piece.kind] += ticks * (piece.kind in MINERALS)
            least = max([*held, *(-(-ticks // boards.tray[kind]) for kind, ticks in by_kind.items())], default=0)
            dose = sum(by_kind[kind] for kind in SHINING)
            found = self._estimates[held] = planned, least, dose, total, shade
        return found
