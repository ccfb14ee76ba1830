"""The plate's side of a Vigil: the boards that may lie on it next tick, so that the picture can still be finished.

Each `Stage` holds a plan that would finish it. Another tick of any board only adds exposure, so the plan that is left
still darkens every `#`. It is trimmed to what is now needed, and kept if it spoils nothing and fits the budgets.
That lets the fight reorder phases, lay a piece early or late, and wait.

A board is a set of bits, one for each piece. The 70 exposures are lanes of one integer, so a plate adds in one step.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from betafite.solver.effort import Effort
from betafite.solver.fight.stages import Stage, ticks_of
from components.level import Phase, Plate
from components.plate import Piece
from components.position import Position
from components.tables import CLEAR, DARK, TICK_MS, PieceKind
from systems.exposure import rates
from systems.timing import steps_of_night

PHASES_TRIED_FOR_EACH_WORK = 30
LANE = 40
TOP = 1 << (LANE - 1)

Plan = list[tuple[int, int]]
"""Boards, each with the ticks for which it is held."""


@dataclass(slots=True)
class Reckoning:
    """What a `Printer` knows of a stage. The budgets are what is left, the dose in crystal-ticks."""

    board: int
    exposure: int
    ticks: int
    dose: int
    lays: int
    plan: Plan


def _packed(lanes: Iterable[int]) -> int:
    return sum(value << (LANE * cell) for cell, value in enumerate(lanes))


def _bits(board: int) -> list[int]:
    return [1 << index for index in range(board.bit_length()) if board >> index & 1]


class Printer:
    """Varies one schedule. `start` is the stage of the position that the schedule was made for."""

    def __init__(
        self, plate: Plate, position: Position, schedule: Sequence[Phase], effort: Effort, may_lift: bool
    ) -> None:
        self._pieces = list(dict.fromkeys([*position.pieces, *(each for phase in schedule for each in phase.pieces)]))
        self._crystals = self._board(piece for piece in self._pieces if piece.kind is PieceKind.CRYSTAL)
        self._tray = Counter(plate.tray) | Counter(piece.kind for piece in position.pieces)
        self._may_lift = may_lift
        # Adding the bias sets a lane's top bit just when a `#` is dark, or a `.` is spoiled.
        self._bias = _packed(TOP - (DARK if dark else CLEAR + 1) for dark in plate.wanted)
        self._dark = _packed(TOP * dark for dark in plate.wanted)
        self._clear = _packed(TOP * (not dark) for dark in plate.wanted)
        self._gains: dict[int, int | None] = {}
        self._stages: dict[tuple[int, ...], Stage] = {}
        self._effort = effort
        budget, used = plate.budget, position.ledger
        left = (steps_of_night(used, budget, TICK_MS), (budget.dose - used.dose) // TICK_MS, budget.lays - used.lays)
        plan = [(self._board(phase.pieces), ticks_of(phase)) for phase in schedule]
        exposure = _packed(position.exposure) + self._bias
        reckoning = Reckoning(self._board(position.pieces), exposure, *left, plan)
        self.start = Stage(position.pieces, onward=partial(self._after, reckoning))

    def _after(self, reckoning: Reckoning) -> list[Stage]:
        found: dict[int, Stage] = {}
        tried = 0
        for board, plan in self._candidates(reckoning):
            gain = None if board in found or (reckoning.board & ~board and not self._may_lift) else self._gain(board)
            if gain is None or (reckoning.exposure + gain) & self._clear:
                continue
            laid, dose = (board & ~reckoning.board).bit_count(), (board & self._crystals).bit_count()
            left = (board, reckoning.exposure + gain, reckoning.ticks - 1, reckoning.dose - dose, reckoning.lays - laid)
            stage = self._stages.get((laid, *left)) or self._stage(Reckoning(*left, plan), laid)
            tried += len(plan) + 2
            if stage:
                found[board] = self._stages[laid, *left] = stage
        self._effort.spend(1 + tried // PHASES_TRIED_FOR_EACH_WORK)
        return list(found.values())

    def _candidates(self, reckoning: Reckoning) -> Iterator[tuple[int, Plan]]:
        """Boards to try, each with the order of phases that suits it."""
        plan, now = reckoning.plan, reckoning.board
        planned = 0
        for board, _ in plan:
            planned |= board
        orders = [[phase, *plan[:index], *plan[index + 1 :]] for index, phase in enumerate(plan)]
        orders[1:1] = [plan[::-1]] if len(plan) > 2 else []
        for order in orders:
            board = order[0][0]
            new = _bits(board & ~now)
            for size in sorted({0, 1, 2, len(new) - 1, len(new)} - {-1}, reverse=True):
                for chosen in combinations(new, size):
                    for kept in dict.fromkeys((now & board, now & planned)):
                        yield kept | sum(chosen), order
        for early in _bits(planned & ~now):
            yield plan[0][0] | now & planned | early, plan
            yield now & planned & ~self._crystals | early, plan
        for waiting in (now, now & planned & ~self._crystals):
            yield waiting, plan

    def _stage(self, reckoning: Reckoning, laid: int) -> Stage | None:
        for plan in (reckoning.plan, self._carrying(reckoning.board, reckoning.plan)):
            trimmed = self._trimmed(reckoning, plan) if plan is not None else None
            if trimmed is None:
                continue
            lays = dose = ticks = 0
            before = reckoning.board
            for board, held in trimmed:
                lays += (board & ~before).bit_count()
                dose += (board & self._crystals).bit_count() * held
                ticks, before = ticks + held, board
            if lays <= reckoning.lays and dose <= reckoning.dose and ticks <= reckoning.ticks:
                reckoning.plan = trimmed
                return Stage(self._on(reckoning.board), laid, lays, ticks, not trimmed, partial(self._after, reckoning))
        return None

    def _carrying(self, now: int, plan: Plan) -> Plan | None:
        """The plan with each piece that was laid early left lying until its phase comes. None if there is none."""
        carried, later = [], 0
        for board, _ in plan:
            later |= board
        early = now & later
        for board, held in plan:
            early &= ~board
            carried.append((board | early, held))
        return carried if carried != plan else None

    def _trimmed(self, reckoning: Reckoning, plan: Plan) -> Plan | None:
        """The plan less the ticks that the picture no longer needs, or None if it does not print the picture."""
        dark, total, gains = self._dark, reckoning.exposure, []
        for board, held in plan:
            gain = self._gain(board)
            if gain is None:
                return None
            gains.append(gain)
            total += gain * held
        if total & dark != dark:
            return None
        kept = []
        for (board, held), gain in zip(plan, gains, strict=True):
            while held and (total - gain) & dark == dark:
                held, total = held - 1, total - gain
            if held:
                kept.append((board, held))
        for crystal in _bits(reckoning.board & self._crystals):
            total = self._lift_early(crystal, kept, total)
        return None if total & self._clear else self._merged(kept)

    def _lift_early(self, crystal: int, plan: Plan, total: int) -> int:
        """Takes a crystal out of the plan's last ticks while the picture can spare it. Returns the exposure left."""
        for index in reversed(range(len(plan))):
            board, held = plan[index]
            if board & crystal:
                share, spared = (self._gain(board) or 0) - (self._gain(board ^ crystal) or 0), 0
                while spared < held and (total - share) & self._dark == self._dark:
                    spared, total = spared + 1, total - share
                if spared:
                    plan[index : index + 1] = [(board, held - spared), (board ^ crystal, spared)]
                if spared < held:
                    break
        return total

    def _merged(self, plan: Plan) -> Plan:
        merged: Plan = []
        for board, held in plan:
            if held and board & self._crystals:
                earlier = merged.pop()[1] if merged and merged[-1][0] == board else 0
                merged.append((board, earlier + held))
        return merged

    def _gain(self, board: int) -> int | None:
        """What a tick of this board deposits, or None if its pieces overlap or are more than the tray holds."""
        if board not in self._gains:
            pieces = self._on(board)
            cells = [cell for piece in pieces for cell in piece.cells]
            fits = len(set(cells)) == len(cells) and Counter(piece.kind for piece in pieces) <= self._tray
            crystals = frozenset(piece.cells[0] for piece in self._on(board & self._crystals))
            open_cells = (
                (cell, rate) for cell, rate in rates(crystals).items() if cell in crystals or cell not in cells
            )
            self._gains[board] = sum(rate * TICK_MS << (LANE * cell) for cell, rate in open_cells) if fits else None
        return self._gains[board]

    def _board(self, pieces: Iterable[Piece]) -> int:
        return sum(1 << self._pieces.index(piece) for piece in pieces)

    def _on(self, board: int) -> list[Piece]:
        return [piece for index, piece in enumerate(self._pieces) if board >> index & 1]
