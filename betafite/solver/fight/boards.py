"""Boards and what a tick of each prints, in a form that is quick to search.

A board is a set of bits, one for each piece. The 70 exposures are lanes of one integer, so a plate adds in one step.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from betafite.solver.fight.plate_states import Beams, Sectors
from components.level import Plate
from components.plate import Piece
from components.position import Position
from components.tables import CELLS, CLEAR, DARK, MINERALS, SHINING, TICK_MS, WEDGES, PieceKind
from systems.exposure import light_of
from systems.open_glass import beam_sectors
from systems.plate_countdowns import steps_of_night

LANE = 40
TOP = 1 << (LANE - 1)


def packed(lanes: Iterable[int]) -> int:
    return sum(value << (LANE * cell) for cell, value in enumerate(lanes))


TOPS = packed([TOP] * CELLS)


class Light(NamedTuple):
    """What each cell gains, and what it loses, in a tick."""

    gain: int
    loss: int

    def after(self, exposure: int, ticks: int = 1) -> int:
        exposure += self.gain * ticks
        if not self.loss:
            return exposure
        # A lane that goes below 0 borrows its top bit, and is then wiped.
        exposure = (exposure | TOPS) - self.loss * ticks
        kept = exposure & TOPS
        return exposure & (kept - (kept >> (LANE - 1)))

    def under(self, shade: Sectors) -> "Light":
        return Light(self.gain & _unshaded(shade), self.loss & _unshaded(shade)) if shade else self


class Progress(NamedTuple):
    """The plate between two ticks. The budgets are what is left, the dose in crystal-ticks."""

    board: int
    exposure: int
    ticks: int
    dose: int
    lays: int


def bits(board: int) -> list[int]:
    return [1 << index for index in range(board.bit_length()) if board >> index & 1]


class Boards:
    """The boards of one plate, from one position. A piece gets its bit when it is first seen."""

    def __init__(self, plate: Plate, position: Position) -> None:
        self.open = plate.open
        self.tray = Counter(plate.tray) | Counter(piece.kind for piece in position.pieces)
        self.of_kind = defaultdict[PieceKind, int](int)
        self.shining = self.minerals = 0
        self._bits: dict[Piece, int] = {}
        # Adding the bias sets a lane's top bit just when a `#` is dark, or a `.` is spoiled.
        self.bias = packed(TOP - (DARK if dark else CLEAR + 1) for dark in plate.wanted)
        self.dark = packed(TOP * dark for dark in plate.wanted)
        self.light, self.pieces_on = cache(self._light), cache(self._pieces_on)
        self.beams, self.lit = cache(self._beams), cache(self._lit)
        budget, used = plate.budget, position.ledger
        left = (steps_of_night(used, budget, TICK_MS), (budget.dose - used.dose) // TICK_MS, budget.lays - used.lays)
        self.start = Progress(self.board(position.pieces), packed(position.exposure), *left)

    def board(self, pieces: Iterable[Piece]) -> int:
        board = 0
        for piece in pieces:
            bit = self._bits.setdefault(piece, 1 << len(self._bits))
            self.of_kind[piece.kind] |= bit
            self.shining |= bit * (piece.kind in SHINING)
            self.minerals |= bit * (piece.kind in MINERALS)
            board |= bit
        return board

    def wrong(self, exposure: int) -> int:
        """The top bit of each cell that does not read right."""
        return (exposure + self.bias) & TOPS ^ self.dark

    def wrong_after(self, exposure: int, lights: Sequence[Light], held: Sequence[int]) -> int:
        """What is `wrong` once each light in turn has been held for its ticks."""
        for light, ticks in zip(lights, held, strict=True):
            if ticks:
                exposure = light.after(exposure, ticks)
        return self.wrong(exposure)

    def trim(self, exposure: int, lights: Sequence[Light], held: list[int], indices: Iterable[int]) -> int:
        """Shortens some of `held` while no more cells go wrong for it, and returns those that are still wrong."""
        wrong = self.wrong_after(exposure, lights, held)
        for index in indices:
            while held[index]:
                held[index] -= 1
                if (now := self.wrong_after(exposure, lights, held)) & ~wrong:
                    held[index] += 1
                    break
                wrong = now
        return wrong

    def tick(self, before: Progress, board: int, shade: Sectors) -> Progress | None:
        """The plate after one tick of a board, or None if the tray or a budget does not allow it."""
        dose = before.dose - (board & self.shining).bit_count()
        lays = before.lays - (board & ~before.board).bit_count()
        if dose < 0 or lays < 0 or before.ticks < 1 or (light := self.light(board)) is None:
            return None
        return Progress(board, light.under(shade).after(before.exposure), before.ticks - 1, dose, lays)

    def _pieces_on(self, board: int) -> list[Piece]:
        return [piece for piece, bit in self._bits.items() if board & bit]

    def _light(self, board: int) -> Light | None:
        """None if the pieces overlap, or are more than the tray holds."""
        if any((board & of_kind).bit_count() > self.tray[kind] for kind, of_kind in self.of_kind.items()):
            return None
        pieces = self.pieces_on(board)
        cells = [cell for piece in pieces for cell in piece.cells]
        if len(set(cells)) < len(cells):
            return None
        gain = loss = masked = 0
        for piece in pieces:
            if piece.kind in MINERALS:
                light = light_alone(piece)
                gain, loss = gain + light.gain, loss + light.loss
            else:
                masked |= _lanes(piece.cells)
        return Light(gain & ~masked, loss & ~masked)

    def _beams(self, board: int) -> Beams:
        if not self.open:
            return None
        return tuple(sorted(sector for piece in self.pieces_on(board) for sector in beam_sectors(piece)))

    def _lit(self, board: int) -> Sectors:
        minerals = self.pieces_on(board & self.minerals) if self.open else ()
        return sum({1 << WEDGES[cell] for piece in minerals for cell in light_of(piece)})


@cache
def light_alone(mineral: Piece) -> Light:
    lanes = [rate * TICK_MS << (LANE * cell) for cell, rate in light_of(mineral).items()]
    return Light(sum(lane for lane in lanes if lane > 0), -sum(lane for lane in lanes if lane < 0))


@cache
def _lanes(cells: tuple[int, ...]) -> int:
    return sum((TOP - 1) << (LANE * cell) for cell in cells)


@cache
def _unshaded(shade: Sectors) -> int:
    return _lanes(tuple(cell for cell, wedge in enumerate(WEDGES) if not shade >> wedge & 1))
