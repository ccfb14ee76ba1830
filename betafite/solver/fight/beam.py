"""A beam over whole ticks. Within a tick it adds one automaton's orders at a time, and judges each by the real tick."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from heapq import nlargest
from operator import attrgetter

from betafite.solver.effort import Effort
from betafite.solver.fight.arena import Allowed, Arena, Link, Move, Payment, Spot, plateless
from betafite.solver.fight.score import COIL, LOST, Judge, Weights
from betafite.solver.fight.stages import Stage
from betafite.solver.fight.trails import Trail
from components.commands import Step
from components.data import Data
from components.level import Machine
from components.position import Position
from components.tables import Reason

# How far below the lines that go on to the next tick a line may score, and still be given more orders.
SLACK = COIL
CHOICES_FOR_EACH_COUNT_OF_LAYS = 3
UNITS_MOVED_FOR_EACH_WORK = 26


class Line(Data, gc=True):
    score: int
    spot: Spot
    stage: Stage
    payments: int
    cost: int
    trail: Trail


class Sweep(Data):
    width: int
    """The lines kept from one tick to the next."""
    breadth: int
    """The lines kept, within a tick, from one automaton's orders to the next."""
    weights: Weights = Weights()


GREEDY = Sweep(width=1, breadth=2)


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
        self._weights = Weights()
        # These three are of one tick: the plate's choices, the least cost of each position seen, and where it can end.
        self._choices: dict[Stage, dict[int, list[tuple[int, Stage]]]] = {}
        self._seen: dict[tuple[Spot, Stage, int], int] = {}
        self._ends: dict[tuple[Spot, Stage], Line] = {}

    def sweep(self, stages: Iterable[Stage], sweep: Sweep) -> Trail:
        """The cheapest of the first wins that it comes to, if it comes to any."""
        self._weights, self.tried_all = sweep.weights, True
        start = Spot(self._start)
        lines = [Line(0, start, stage, 0, 0, (None, stage)) for stage in stages]
        with self._arena.world:
            while lines and not self._effort.exhausted:
                self._choices, self._seen, self._ends, self._arena.spots = {}, {}, {}, {}
                self._play_tick(lines, sweep.width, sweep.breadth)
                self.most_spots = max(self.most_spots, len(self._arena.spots))
                ends = list(self._ends.values())
                wins = [line for line in ends if line.stage.finished or line.spot.position.won]
                if wins:
                    return min(wins, key=lambda line: (line.cost, -line.score)).trail
                lines = self._best(ends, sweep.width, _niches_between_ticks)
        self.tried_all &= not lines
        return None

    def _play_tick(self, lines: list[Line], width: int, breadth: int) -> None:
        for line in lines:
            self._end_tick(line.spot, line.stage, 0, line.cost, line.trail)
        while lines:
            longer: list[Line] = []
            for line in lines:
                for automaton in line.spot.position.automata:
                    if automaton.winding:
                        longer += self._longer(line, automaton.id, self._arena.orders(line.spot, automaton.id))
                work, self._arena.units_moved = divmod(self._arena.units_moved, UNITS_MOVED_FOR_EACH_WORK)
                if not self._effort.spend(work + 1):
                    self.tried_all = False
                    return
            if len(self._ends) > width:
                bar = nlargest(width, [line.score for line in self._ends.values()])[-1] - SLACK
                hopeful = [line for line in longer if line.score >= bar]
                self.tried_all &= len(hopeful) == len(longer)
                longer = hopeful
            lines = self._best(longer, breadth, _niches_within_tick)

    def _longer(self, line: Line, unit: int, orders: Sequence[Move]) -> Iterator[Line]:
        """Tries each move of one automaton. A step or a payment gains little alone, so what follows is tried too."""
        spot, stage = line.spot, line.stage
        lay_wanted = line.payments < max(self._choices_of(stage), default=0)
        if lay_wanted and spot.position.automata[unit - 1].can_pay_for_lay:
            orders = [*orders, Payment(unit)]
        for move in orders:
            link = self._arena.follow(spot, move, unit)
            paying = isinstance(move, Payment)
            cost, payments = line.cost + self.thrift.cost(link), line.payments + paying
            if cost >= self._seen.get((link.spot, stage, payments), self.thrift.limit):
                continue
            self._seen[link.spot, stage, payments] = cost
            trail = (line.trail, move)
            score = self._end_tick(link.spot, stage, payments, cost, trail)
            longer = Line(score, link.spot, stage, payments, cost, trail)
            yield longer
            if paying or isinstance(move, Step):
                yield from self._longer(longer, unit, () if paying else self._arena.orders(link.spot, unit))

    def _end_tick(self, spot: Spot, stage: Stage, payments: int, cost: int, trail: Trail) -> int:
        """Notes where the tick can end if no more orders are given, and returns the best score of those ends."""
        link = self._arena.forecast(spot)
        after, cost = link.spot, cost + self.thrift.cost(link)
        if after.score is None:
            after.score = self._judge.score(after.position, self._weights)
        score = after.score - self.thrift.price * cost
        if cost >= self.thrift.limit:
            return score - LOST
        choices = self._choices_of(stage)
        if payments not in choices:
            owed = ((lays - payments, best[0][0]) for lays, best in choices.items() if lays > payments)
            return score + max((worth - 2 * self._weights.lay * lays for lays, worth in owed), default=-LOST)
        reason = after.position.reason
        for worth, onward in choices[payments] if reason is not Reason.GATE else ():
            rival = self._ends.get((after, onward))
            # The picture is judged first, so the tick that finishes it may leave every automaton seized.
            if (reason is not Reason.SEIZED or onward.finished) and (rival is None or cost < rival.cost):
                self._ends[after, onward] = Line(score + worth, after, onward, 0, cost, (trail, onward))
        return score + choices[payments][0][0]

    def _choices_of(self, stage: Stage) -> dict[int, list[tuple[int, Stage]]]:
        """For each count of lays, the best stages that it leads to, with their scores."""
        found = self._choices.get(stage)
        if found is None:
            found = self._choices[stage] = {}
            weights = self._weights
            scored = [
                (-weights.lay * each.lays_to_go - weights.tick * each.ticks_to_go, each) for each in stage.onward()
            ]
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
            marked.append((line.score - self._weights.crowding * crowd, line))
        return [line for _, line in nlargest(count, marked, key=lambda pair: pair[0])]


def _niches_between_ticks(line: Line) -> Sequence[Hashable]:
    position = line.spot.position
    return position.blight, tuple([automaton.at for automaton in position.automata]), line.stage


def _niches_within_tick(line: Line) -> Sequence[Hashable]:
    return (line.spot.forecast and line.spot.forecast.spot.position.blight,)
