"""The plate's side of a Vigil: the boards that may lie on it next tick, so that the picture can still be finished.

Each state holds a plan that would finish it. Another tick of any board only adds exposure, so the plan that is left
still darkens every `#`. It is trimmed to what is now needed, and kept if it spoils nothing and fits the budgets.
That lets the fight reorder phases, lay a piece early or late, and wait.

A board is a set of bits, one for each piece. The 70 exposures are lanes of one integer, so a plate adds in one step.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from itertools import combinations
from operator import or_

from betafite.solver.effort import Effort
from betafite.solver.fight.plate_states import PlateState, ticks_of
from components.level import Phase, Plate
from components.plate import Piece
from components.position import Position
from components.tables import CLEAR, DARK, TICK_MS, PieceKind
from systems.exposure import rates
from systems.plate_countdowns import steps_of_night

PHASES_TRIED_FOR_EACH_WORK = 30
LANE = 40
TOP = 1 << (LANE - 1)

Plan = list[tuple[int, int]]
"""Boards, each with the ticks for which it is held."""


@dataclass(slots=True)
class Progress:
    """What a `PlatePlanner` knows of a plate state. The budgets are what is left, the dose in crystal-ticks."""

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


def _all_pieces(plan: Plan) -> int:
    return reduce(or_, [board for board, _ in plan], 0)


def _ways_to_follow(plan: Plan, now: int) -> Iterator[Plan]:
    """The plan as it is, and then with each piece that was laid early left lying until its phase comes."""
    yield plan
    carried, early = [], now & _all_pieces(plan)
    for board, held in plan:
        early &= ~board
        carried.append((board | early, held))
    if carried != plan:
        yield carried


class PlatePlanner:
    """Varies one schedule. `start` is the state of the position that the schedule was made for."""

    def __init__(
        self, plate: Plate, position: Position, schedule: Sequence[Phase], effort: Effort, may_lift: bool
    ) -> None:
        self._pieces = list(dict.fromkeys([*position.pieces, *(each for phase in schedule for each in phase.pieces)]))
        self._crystals = self._board(piece for piece in self._pieces if piece.kind is PieceKind.CRYSTAL)
        self._tray = Counter(plate.tray) | Counter(piece.kind for piece in position.pieces)
        self._effort, self._may_lift = effort, may_lift
        # Adding the bias sets a lane's top bit just when a `#` is dark, or a `.` is spoiled.
        bias = _packed(TOP - (DARK if dark else CLEAR + 1) for dark in plate.wanted)
        self._dark = _packed(TOP * dark for dark in plate.wanted)
        self._clear = _packed(TOP * (not dark) for dark in plate.wanted)
        self._deposit = cache(self._find_deposit)
        self._states: dict[tuple[int, ...], PlateState] = {}
        budget, used = plate.budget, position.ledger
        left = (steps_of_night(used, budget, TICK_MS), (budget.dose - used.dose) // TICK_MS, budget.lays - used.lays)
        plan = [(self._board(phase.pieces), ticks_of(phase)) for phase in schedule]
        progress = Progress(self._board(position.pieces), _packed(position.exposure) + bias, *left, plan)
        self.start = PlateState(position.pieces, successors=partial(self._successors, progress))

    def _successors(self, progress: Progress) -> list[PlateState]:
        found: dict[int, PlateState] = {}
        tried = 0
        for board, plan in self._candidates(progress):
            if board in found or (progress.board & ~board and not self._may_lift):
                continue
            if (deposit := self._deposit(board)) is None or (progress.exposure + deposit) & self._clear:
                continue
            laid, dose = (board & ~progress.board).bit_count(), (board & self._crystals).bit_count()
            left = (board, progress.exposure + deposit, progress.ticks - 1, progress.dose - dose, progress.lays - laid)
            state = self._states.get((laid, *left)) or self._state(Progress(*left, plan), laid)
            tried += len(plan) + 2
            if state:
                found[board] = self._states[laid, *left] = state
        self._effort.spend(1 + tried // PHASES_TRIED_FOR_EACH_WORK)
        return list(found.values())

    def _candidates(self, progress: Progress) -> Iterator[tuple[int, Plan]]:
        """Boards to try, each with the order of phases that suits it."""
        plan, now = progress.plan, progress.board
        planned = _all_pieces(plan)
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

    def _state(self, progress: Progress, laid: int) -> PlateState | None:
        """The state, if what is left of its plan still prints the picture within the budgets."""
        for plan in _ways_to_follow(progress.plan, progress.board):
            if (trimmed := self._trimmed(progress, plan)) is None:
                continue
            lays = dose = ticks = 0
            before = progress.board
            for board, held in trimmed:
                lays += (board & ~before).bit_count()
                dose += (board & self._crystals).bit_count() * held
                ticks, before = ticks + held, board
            if lays <= progress.lays and dose <= progress.dose and ticks <= progress.ticks:
                progress.plan = trimmed
                successors = partial(self._successors, progress)
                return PlateState(self._pieces_on(progress.board), laid, lays, ticks, not trimmed, successors)
        return None

    def _trimmed(self, progress: Progress, plan: Plan) -> Plan | None:
        """The plan less the ticks that the picture no longer needs, or None if it does not print the picture."""
        dark, total, deposits = self._dark, progress.exposure, []
        for board, held in plan:
            if (deposit := self._deposit(board)) is None:
                return None
            deposits.append(deposit)
            total += deposit * held
        if total & dark != dark:
            return None
        kept = []
        for (board, held), deposit in zip(plan, deposits, strict=True):
            while held and (total - deposit) & dark == dark:
                held, total = held - 1, total - deposit
            if held:
                kept.append((board, held))
        for crystal in _bits(progress.board & self._crystals):
            total = self._lift_early(crystal, kept, total)
        return None if total & self._clear else self._merged(kept)

    def _lift_early(self, crystal: int, plan: Plan, total: int) -> int:
        """Takes a crystal out of the plan's last ticks while the picture can spare it. Returns the exposure left."""
        for index in reversed(range(len(plan))):
            board, held = plan[index]
            if board & crystal:
                share, spared = (self._deposit(board) or 0) - (self._deposit(board ^ crystal) or 0), 0
                while spared < held and (total - share) & self._dark == self._dark:
                    spared, total = spared + 1, total - share
                if spared:
                    plan[index : index + 1] = [(board, held - spared), (board ^ crystal, spared)]
                if spared < held:
                    break
        return total

    def _merged(self, plan: Plan) -> Plan:
        """Drops the phases that expose nothing, and joins neighbours that have the same board."""
        merged: Plan = []
        for board, held in plan:
            if held and board & self._crystals:
                earlier = merged.pop()[1] if merged and merged[-1][0] == board else 0
                merged.append((board, earlier + held))
        return merged

    def _find_deposit(self, board: int) -> int | None:
        """What a tick of this board deposits, or None if its pieces overlap or are more than the tray holds."""
        pieces = self._pieces_on(board)
        cells = [cell for piece in pieces for cell in piece.cells]
        if len(set(cells)) < len(cells) or not Counter(piece.kind for piece in pieces) <= self._tray:
            return None
        crystals = frozenset(piece.cells[0] for piece in self._pieces_on(board & self._crystals))
        masked = set(cells) - crystals
        return sum(
            rate * TICK_MS << (LANE * cell)
            for cell, rate in rates(frozenset(Piece(PieceKind.CRYSTAL, (each,)) for each in crystals)).items()
            if cell not in masked
        )

    def _board(self, pieces: Iterable[Piece]) -> int:
        return sum(1 << self._pieces.index(piece) for piece in pieces)

    def _pieces_on(self, board: int) -> list[Piece]:
        return [piece for index, piece in enumerate(self._pieces) if board >> index & 1]
