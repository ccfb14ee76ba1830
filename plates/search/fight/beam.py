"""A beam over whole ticks. Within a tick it adds one automaton's orders at a time, and judges each by the real tick."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from heapq import nlargest
from operator import attrgetter

from msgspec import structs

from components.commands import Command, Lay, Step
from components.data import Data
from components.level import Machine
from components.position import Position
from components.tables import Reason
from plates.authoring import rearrange
from plates.search.effort import Effort
from plates.search.fight.arena import TICK, Allowed, Arena, Link, Move, Payment, Spot, can_pay_for_lay, plateless
from plates.search.fight.score import LOST, Judge, Taste
from plates.search.fight.stages import Stage

# How far below the lines that go on to the next tick a line may score, and still be given more orders.
SLACK = 12
CHOICES_FOR_EACH_COUNT_OF_LAYS = 3
UNITS_MOVED_FOR_EACH_WORK = 26

Trail = tuple["Trail", Move | Stage] | None
"""The moves so far, last first. A stage stands for the end of a tick, and says what lay on the plate."""


class Line(Data, gc=True):
    score: int
    spot: Spot
    stage: Stage
    payments: int
    cost: int
    trail: Trail


class Thrift(Data):
    """A measure to keep down: what each link costs in it, the cost that is too much, and the score that one costs."""

    cost: Callable[[Link], int] = lambda _: 0
    limit: float = 1
    price: int = 0


class Beam:
    """The search of one position. Each `sweep` starts from it afresh."""

    def __init__(self, machine: Machine, position: Position, effort: Effort, allowed: Allowed) -> None:
        self.thrift = Thrift()
        self.tried_all = False
        """Whether the last sweep dropped no line."""
        self.most_spots = 0
        self._start = plateless(position)
        self._effort = effort
        self._arena = Arena(machine, allowed)
        self._judge = Judge(machine)
        self._taste = Taste()
        self._choices: dict[Stage, dict[int, list[tuple[int, Stage]]]] = {}

    def sweep(self, stages: Iterable[Stage], width: int, breadth: int, taste: Taste) -> list[Command] | None:
        """Keeps `width` lines from tick to tick, and `breadth` from order to order. Returns the cheapest win."""
        self._taste, self.tried_all = taste, True
        start = Spot(self._start)
        lines = [Line(0, start, stage, 0, 0, (None, stage)) for stage in stages]
        with self._arena.world:
            while lines and not self._effort.exhausted:
                ends = self._play_tick(lines, width, breadth)
                self.most_spots = max(self.most_spots, len(self._arena.spots))
                self._arena.spots.clear()
                self._choices.clear()
                wins = [line for line in ends if line.stage.finished or line.spot.position.won]
                if wins:
                    return _commands(min(wins, key=lambda line: (line.cost, -line.score)).trail)
                lines = self._best(ends, width, _niche_between_ticks)
        self.tried_all &= not lines
        return None

    def _play_tick(self, lines: list[Line], width: int, breadth: int) -> list[Line]:
        ends: dict[tuple[Spot, Stage], Line] = {}
        seen: dict[tuple[Spot, Stage, int], int] = {}
        for line in lines:
            self._end_tick(line.spot, line.stage, 0, line.cost, line.trail, ends)
        while lines:
            longer: list[Line] = []
            for line in lines:
                for automaton in line.spot.position.automata:
                    if automaton.winding:
                        self._give_orders(line, automaton.id, True, seen, longer, ends)
                work, self._arena.units_moved = divmod(self._arena.units_moved, UNITS_MOVED_FOR_EACH_WORK)
                if not self._effort.spend(work + 1):
                    self.tried_all = False
                    return list(ends.values())
            if len(ends) > width:
                bar = nlargest(width, [line.score for line in ends.values()])[-1] - SLACK
                hopeful = [line for line in longer if line.score >= bar]
                self.tried_all &= len(hopeful) == len(longer)
                longer = hopeful
            lines = self._best(longer, breadth, _niche_within_tick)
        return list(ends.values())

    def _give_orders(
        self,
        line: Line,
        unit: int,
        any_order: bool,
        seen: dict[tuple[Spot, Stage, int], int],
        longer: list[Line],
        ends: dict[tuple[Spot, Stage], Line],
    ) -> None:
        """Tries each move of one automaton. A step or a payment gains little alone, so what follows it is tried too."""
        spot, stage = line.spot, line.stage
        moves: list[Move] = list(self._arena.orders(spot, unit)) if any_order else []
        if line.payments < max(self._choices_of(stage), default=0) and can_pay_for_lay(
            spot.position.automata[unit - 1]
        ):
            moves.append(Payment(unit))
        for move in moves:
            link = self._arena.follow(spot, move, unit)
            paying = isinstance(move, Payment)
            cost, payments = line.cost + self.thrift.cost(link), line.payments + paying
            if cost >= seen.get((link.spot, stage, payments), self.thrift.limit):
                continue
            seen[link.spot, stage, payments] = cost
            trail = (line.trail, move)
            score = self._end_tick(link.spot, stage, payments, cost, trail, ends)
            longer.append(Line(score, link.spot, stage, payments, cost, trail))
            if paying or isinstance(move, Step):
                self._give_orders(longer[-1], unit, not paying, seen, longer, ends)

    def _end_tick(
        self, spot: Spot, stage: Stage, payments: int, cost: int, trail: Trail, ends: dict[tuple[Spot, Stage], Line]
    ) -> int:
        """Adds to `ends` what comes of giving no more orders, and returns the best score among that."""
        link = self._arena.forecast(spot)
        after, cost = link.spot, cost + self.thrift.cost(link)
        if after.score is None:
            after.score = self._judge.score(after.position, self._taste)
        score = after.score - self.thrift.price * cost
        if cost >= self.thrift.limit:
            return score - LOST
        choices = self._choices_of(stage)
        if payments not in choices:
            owed = [
                best[0][0] - 2 * self._taste.lay * (lays - payments)
                for lays, best in choices.items()
                if lays > payments
            ]
            return score + max(owed, default=-LOST)
        reason = after.position.reason
        for worth, onward in choices[payments] if reason is not Reason.GATE else ():
            rival = ends.get((after, onward))
            if (reason is not Reason.SEIZED or onward.finished) and (rival is None or cost < rival.cost):
                ends[after, onward] = Line(score + worth, after, onward, 0, cost, (trail, onward))
        return score + choices[payments][0][0]

    def _choices_of(self, stage: Stage) -> dict[int, list[tuple[int, Stage]]]:
        """For each count of lays, the best stages that it leads to, with their scores."""
        found = self._choices.get(stage)
        if found is None:
            found = self._choices[stage] = {}
            taste = self._taste
            scored = [(-taste.lay * each.lays_to_go - taste.tick * each.ticks_to_go, each) for each in stage.onward()]
            for worth, onward in sorted(scored, key=lambda pair: -pair[0]):
                if len(found.setdefault(onward.laid, [])) < CHOICES_FOR_EACH_COUNT_OF_LAYS:
                    found[onward.laid].append((worth, onward))
        return found

    def _best(self, lines: list[Line], count: int, niches: Callable[[Line], Sequence[Hashable]]) -> list[Line]:
        """The best lines, each marked down for every better one that is like it, so that the beam stays varied."""
        if len(lines) <= count:
            return lines
        self.tried_all = False
        crowds: Counter[Hashable] = Counter()
        marked = []
        for line in nlargest(8 * count, lines, key=attrgetter("score")):
            crowd = 0
            for niche in niches(line):
                crowd += crowds[niche].bit_length()
                crowds[niche] += 1
            marked.append((line.score - self._taste.crowding * crowd, line))
        return [line for _, line in nlargest(count, marked, key=lambda pair: pair[0])]


def _niche_between_ticks(line: Line) -> Sequence[Hashable]:
    position = line.spot.position
    return position.blight, tuple([automaton.at for automaton in position.automata]), line.stage


def _niche_within_tick(line: Line) -> Sequence[Hashable]:
    return (line.spot.forecast and line.spot.forecast.spot.position.blight,)


def _unwound(trail: Trail) -> Iterator[Move | Stage]:
    moves = []
    while trail:
        trail, move = trail
        moves.append(move)
    return reversed(moves)


def _commands(trail: Trail) -> list[Command]:
    """Writes a trail out, with each tick's lifts first and a lay in the place of each payment."""
    commands: list[Command] = []
    moves: list[Move] = []
    before: Stage | None = None
    for move in _unwound(trail):
        if not isinstance(move, Stage):
            moves.append(move)
            continue
        if before:
            changes = rearrange(before.pieces, move.pieces)
            lays = (change for change in changes if isinstance(change, Lay))
            commands += [change for change in changes if not isinstance(change, Lay)]
            commands += [
                structs.replace(next(lays), unit=each.unit) if isinstance(each, Payment) else each for each in moves
            ]
            commands.append(TICK)
        before, moves = move, []
    return commands
