"""The boards that may lie on a Vigil's plate next tick, so that the picture can certainly still be finished.

Each state holds a plan that would finish it. After another tick of any board, the plan is trimmed to what is now
needed, and kept if it prints the picture and fits the budgets. That lets the fight reorder phases, lay a piece early
or late, and wait.
"""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import combinations
from operator import or_

from betafite.solver.effort import Effort
from betafite.solver.fight.boards import TOPS, Boards, Light, Progress, bits
from betafite.solver.fight.plate_states import Choice, PlateState, Sectors, ticks_of
from components.level import Phase

PHASES_TRIED_FOR_EACH_WORK = 30

Plan = list[tuple[int, int]]
"""Boards, each with the ticks for which it is held."""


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

    def __init__(self, boards: Boards, schedule: Sequence[Phase], effort: Effort, may_lift: bool) -> None:
        self._boards, self._effort, self._may_lift = boards, effort, may_lift
        self._states: dict[Progress, PlateState] = {}
        plan = [(boards.board(phase.pieces), ticks_of(phase)) for phase in schedule]
        self._salted = bool((_all_pieces(plan) | boards.start.board) & boards.minerals & ~boards.shining)
        self.start = PlateState(
            boards.pieces_on(boards.start.board), choices=partial(self._choices, boards.start, plan)
        )

    def _choices(self, progress: Progress, plan: Plan) -> list[Choice]:
        boards, tried = self._boards, 0
        found: dict[int, Choice] = {}
        for board, order in self._candidates(progress.board, plan):
            if board in found or (progress.board & ~board and not self._may_lift):
                continue
            tried += len(order) + 2
            if self._outcome(progress, board, order, 0):
                outcome, lays = partial(self._outcome, progress, board, order), (board & ~progress.board).bit_count()
                found[board] = Choice(lays, outcome, boards.beams(board), boards.lit(board))
        self._effort.spend(1 + tried // PHASES_TRIED_FOR_EACH_WORK)
        return list(found.values())

    def _candidates(self, now: int, plan: Plan) -> Iterator[tuple[int, Plan]]:
        """Boards to try, each with the order of phases that suits it."""
        planned = _all_pieces(plan)
        masks = now & planned & ~self._boards.minerals
        orders = [[phase, *plan[:index], *plan[index + 1 :]] for index, phase in enumerate(plan)]
        orders[1:1] = [plan[::-1]] if len(plan) > 2 else []
        for order in orders:
            board = order[0][0]
            new = bits(board & ~now)
            for size in sorted({0, 1, 2, len(new) - 1, len(new)} - {-1}, reverse=True):
                for chosen in combinations(new, size):
                    for kept in dict.fromkeys((now & board, now & planned)):
                        yield kept | sum(chosen), order
        for early in bits(planned & ~now):
            yield plan[0][0] | now & planned | early, plan
            yield masks | early, plan
        for waiting in (now, masks):
            yield waiting, plan

    def _outcome(self, before: Progress, board: int, plan: Plan, shade: Sectors) -> PlateState | None:
        """The state after a tick, if what is left of its plan still prints the picture within the budgets."""
        boards = self._boards
        if (progress := boards.tick(before, board, shade)) is None:
            return None
        if known := self._states.get(progress):
            return known
        if not self._salted and boards.wrong(progress.exposure) & ~boards.dark:
            return None
        for way in _ways_to_follow(plan, board):
            lights = [light for each, _ in way if (light := boards.light(each))]
            trim = self._trimmed_in_order if self._salted else self._trimmed
            if len(lights) < len(way) or (trimmed := trim(progress, way, lights)) is None:
                continue
            lays = dose = ticks = 0
            lying = board
            for each, held in trimmed:
                lays += (each & ~lying).bit_count()
                dose += (each & boards.shining).bit_count() * held
                ticks, lying = ticks + held, each
            if lays <= progress.lays and dose <= progress.dose and ticks <= progress.ticks:
                choices = partial(self._choices, progress, trimmed)
                state = self._states[progress] = PlateState(boards.pieces_on(board), lays, ticks, not trimmed, choices)
                return state
        return None

    def _trimmed(self, progress: Progress, plan: Plan, lights: list[Light]) -> Plan | None:
        """The plan less the ticks that the picture no longer needs, or None if it does not print the picture."""
        dark, total = self._boards.dark, progress.exposure + self._boards.bias
        for (_, held), (gain, _) in zip(plan, lights, strict=True):
            total += gain * held
        if total & dark != dark:
            return None
        kept = []
        for (board, held), (gain, _) in zip(plan, lights, strict=True):
            while held and (total - gain) & dark == dark:
                held, total = held - 1, total - gain
            if held:
                kept.append((board, held))
        for mineral in bits(progress.board & self._boards.shining):
            total = self._lift_early(mineral, kept, total)
        return self._merged(kept) if total & TOPS == dark else None

    def _trimmed_in_order(self, progress: Progress, plan: Plan, lights: list[Light]) -> Plan | None:
        """As `_trimmed`, with salt. Exposure then does not simply add up, so each try plays the whole plan."""
        if not self._boards.wrong(progress.exposure):
            return []
        held = [ticks for _, ticks in plan]
        if self._boards.trim(progress.exposure, lights, held, range(len(plan))):
            return None
        return self._merged([(board, ticks) for (board, _), ticks in zip(plan, held, strict=True)])

    def _lift_early(self, mineral: int, plan: Plan, total: int) -> int:
        """Takes a mineral out of the plan's last ticks while the picture can spare it. Returns the exposure left."""
        dark = self._boards.dark
        for index in reversed(range(len(plan))):
            board, held = plan[index]
            if board & mineral and (light := self._boards.light(board & ~self._boards.minerals | mineral)):
                spared = 0
                while spared < held and (total - light.gain) & dark == dark:
                    spared, total = spared + 1, total - light.gain
                if spared:
                    plan[index : index + 1] = [(board, held - spared), (board ^ mineral, spared)]
                if spared < held:
                    break
        return total

    def _merged(self, plan: Plan) -> Plan:
        """Drops the phases that expose nothing, and joins neighbours that have the same board."""
        merged: Plan = []
        for board, held in plan:
            if held and board & self._boards.minerals:
                earlier = merged.pop()[1] if merged and merged[-1][0] == board else 0
                merged.append((board, earlier + held))
        return merged
