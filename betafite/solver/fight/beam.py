"""The beam search itself: one pass from a position, tick by tick, at one width."""

import gc
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from heapq import nlargest
from itertools import pairwise
from operator import attrgetter, itemgetter

from msgspec import Struct, structs

from betafite.solver.effort import Effort
from betafite.solver.fight.evaluation import LOST, WINDING_SCORE, Weights, evaluate
from betafite.solver.fight.plate_states import PlateState
from betafite.solver.fight.simulator import TICK, Move, Payment, Simulator
from components.commands import Command, Lay, Step
from components.data import Data
from components.machine import MedalCounts
from components.position import Position
from components.refusals import Refused
from components.tables import Reason
from plates.authoring import rearrange

SLACK = WINDING_SCORE
"""How far below those that go on to the next tick a candidate may score, and still be given more orders."""
CHOICES_FOR_EACH_COUNT_OF_LAYS = 3
UNITS_MOVED_FOR_EACH_WORK = 26

Allowed = Callable[[Command, int], bool]
"""Whether an order may be given in a tick."""
MovePath = tuple["MovePath", Move | PlateState] | None
"""The moves so far, as a linked list, last first. A plate state stands for the start, and for each end of a tick."""


class Node(Struct, eq=False, gc=False):
    """A position that this run has reached. Each move tried from it is an edge, to a node and at a cost."""

    position: Position
    score: int | None = None
    edges: dict[Move, tuple["Node", int]] = {}


class Candidate(Data):
    """One entry in the beam. `payments` counts the lays that it has paid for in this tick."""

    score: int
    node: Node
    plate: PlateState
    payments: int
    cost: int
    path: MovePath


class BeamSettings(Data):
    width: int
    """The candidates kept from one tick to the next."""
    breadth: int
    """The candidates kept, within a tick, from one automaton's orders to the next."""
    weights: Weights = Weights()
    cost: Callable[[MedalCounts], int] = lambda _: 0
    cost_limit: float = 1
    """A candidate that costs this much is dropped. Until then, each point of cost takes `cost_price` off its score."""
    cost_price: int = 0


GREEDY = BeamSettings(width=1, breadth=2)


class Beam:
    """The search of one position. Each `run` starts from it afresh."""

    def __init__(self, simulator: Simulator, position: Position, effort: Effort, allowed: Allowed) -> None:
        self.tried_all = False
        """Whether the last run dropped no candidate."""
        self.most_nodes = 0
        self.simulator, self._start, self._effort, self.allowed = simulator, position, effort, allowed
        self._settings, self._units_moved = GREEDY, 0
        # These are of one tick: its nodes, the plate's choices, the least cost of each node, and where it can end.
        self._nodes: dict[Position, Node] = {}
        self._choices: dict[PlateState, dict[int, list[tuple[int, PlateState]]]] = {}
        self._seen: dict[tuple[Node, PlateState, int], int] = {}
        self._ends: dict[tuple[Node, PlateState], Candidate] = {}

    def run(self, plates: Iterable[PlateState], settings: BeamSettings) -> Candidate | None:
        """The cheapest of the first wins that it comes to, if it comes to any."""
        self._settings, self.tried_all = settings, True
        with self.simulator.world, _gc_paused():
            root = Node(self.simulator.without_plate(self._start))
            beam = [Candidate(0, root, plate, 0, 0, (None, plate)) for plate in plates]
            while beam and not self._effort.exhausted:
                self._nodes, self._choices, self._seen, self._ends = {}, {}, {}, {}
                self._search_tick(beam)
                self.most_nodes = max(self.most_nodes, len(self._nodes))
                ends = list(self._ends.values())
                if wins := [each for each in ends if each.plate.finished or each.node.position.won]:
                    return min(wins, key=lambda win: (win.cost, -win.score))
                beam = self._best(ends, settings.width, _features_between_ticks)
        self.tried_all &= not beam
        return None

    def _search_tick(self, beam: list[Candidate]) -> None:
        width = self._settings.width
        for each in beam:
            self._end_tick(each.node, each.plate, 0, each.cost, each.path)
        while beam:
            children: list[Candidate] = []
            for each in beam:
                for automaton in each.node.position.automata:
                    if automaton.winding:
                        children += self._expand(each, automaton.id)
                work, self._units_moved = divmod(self._units_moved, UNITS_MOVED_FOR_EACH_WORK)
                if not self._effort.spend(work + 1):
                    self.tried_all = False
                    return
            if len(self._ends) > width:
                cutoff = nlargest(width, [each.score for each in self._ends.values()])[-1] - SLACK
                self.tried_all &= all(each.score >= cutoff for each in children)
                children = [each for each in children if each.score >= cutoff]
            beam = self._best(children, self._settings.breadth, _features_within_tick)

    def _expand(self, parent: Candidate, unit: int, orders_too: bool = True) -> Iterator[Candidate]:
        """Tries each move of one automaton. A step or a payment gains little alone, so what follows is tried too."""
        plate, position = parent.plate, parent.node.position
        orders = self.simulator.orders(position, unit) if orders_too else ()
        moves: list[Move] = [order for order in orders if self.allowed(order, position.tick)]
        lay_wanted = parent.payments < max(self._plate_choices(plate), default=0)
        if lay_wanted and any(each.id == unit and each.can_pay_for_lay for each in position.automata):
            moves.append(Payment(unit))
        for move in moves:
            try:
                node, cost = self._follow(parent.node, move)
            except Refused:  # Orders are legal, but the rules have the last word on a payment.
                continue
            paying = isinstance(move, Payment)
            cost, payments = parent.cost + cost, parent.payments + paying
            if cost >= self._seen.get((node, plate, payments), self._settings.cost_limit):
                continue
            self._seen[node, plate, payments] = cost
            path = (parent.path, move)
            child = Candidate(self._end_tick(node, plate, payments, cost, path), node, plate, payments, cost, path)
            yield child
            if paying or isinstance(move, Step):
                yield from self._expand(child, unit, orders_too=not paying)

    def _follow(self, node: Node, move: Move) -> tuple[Node, int]:
        if (edge := node.edges.get(move)) is None:
            after, counts = self.simulator.play(node.position, move)
            self._units_moved += len(after.automata) + len(after.blight) + 4
            edge = node.edges[move] = self._nodes.setdefault(after, Node(after)), self._settings.cost(counts)
            # These will be wanted, and the simulator already stands in the right position for them.
            if type(move) is Step:
                self.simulator.orders(after, move.unit)
            if move is not TICK:
                self._follow(edge[0], TICK)
        return edge

    def _end_tick(self, node: Node, plate: PlateState, payments: int, cost: int, path: MovePath) -> int:
        """Notes where the tick can end if no more orders are given, and returns the best score of those ends."""
        settings, (after, tick_cost) = self._settings, self._follow(node, TICK)
        if after.score is None:
            after.score = evaluate(self.simulator, after.position, settings.weights)
        cost += tick_cost
        score = after.score - settings.cost_price * cost
        if cost >= settings.cost_limit:
            return score - LOST
        choices = self._plate_choices(plate)
        if payments not in choices:
            owed = ((lays - payments, best[0][0]) for lays, best in choices.items() if lays > payments)
            return score + max((worth - 2 * settings.weights.lay * lays for lays, worth in owed), default=-LOST)
        reason = after.position.reason
        for worth, onward in choices[payments] if reason is not Reason.GATE else ():
            rival = self._ends.get((after, onward))
            # The picture is judged first, so the tick that finishes it may leave every automaton seized.
            if (reason is not Reason.SEIZED or onward.finished) and (rival is None or cost < rival.cost):
                self._ends[after, onward] = Candidate(score + worth, after, onward, 0, cost, (path, onward))
        return score + choices[payments][0][0]

    def _plate_choices(self, plate: PlateState) -> dict[int, list[tuple[int, PlateState]]]:
        """For each count of lays, the best plate states that it leads to, with their scores."""
        if (found := self._choices.get(plate)) is None:
            found = self._choices[plate] = {}
            lay, tick = self._settings.weights.lay, self._settings.weights.tick
            scored = [(-lay * each.lays_to_go - tick * each.ticks_to_go, each) for each in plate.successors()]
            for worth, onward in sorted(scored, key=itemgetter(0), reverse=True):
                if len(found.setdefault(onward.laid, [])) < CHOICES_FOR_EACH_COUNT_OF_LAYS:
                    found[onward.laid].append((worth, onward))
        return found

    def _best(
        self, candidates: list[Candidate], count: int, features: Callable[[Candidate], Sequence[Hashable]]
    ) -> list[Candidate]:
        """The best few, each marked down for every better one that shares a feature, so that the beam stays diverse."""
        if len(candidates) <= count:
            return candidates
        self.tried_all = False
        seen, marked = Counter[Hashable](), []
        for candidate in nlargest(8 * count, candidates, key=attrgetter("score")):
            model_picture = 0
            for feature in features(candidate):
                model_picture += seen[feature].bit_length()
                seen[feature] += 1
            marked.append((candidate.score - self._settings.weights.model_picture * model_picture, candidate))
        return [candidate for _, candidate in nlargest(count, marked, key=itemgetter(0))]


@contextmanager
def _gc_paused() -> Iterator[None]:
    """A run makes a great many objects, and none of them garbage in a cycle, so collecting would only slow it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _features_between_ticks(candidate: Candidate) -> Sequence[Hashable]:
    position = candidate.node.position
    return position.blight, tuple([automaton.at for automaton in position.automata]), candidate.plate


def _features_within_tick(candidate: Candidate) -> Sequence[Hashable]:
    return (candidate.node.edges[TICK][0].position.blight,)


def commands_along(path: MovePath) -> list[Command]:
    """Each tick's lifts come first, and a lay takes the place of each payment."""
    ticks: list[tuple[PlateState, list[Move]]] = []
    while path:
        path, move = path
        if isinstance(move, PlateState):
            ticks.append((move, []))
        else:
            ticks[-1][1].insert(0, move)
    commands: list[Command] = []
    for (before, _), (after, moves) in pairwise(reversed(ticks)):
        changes = rearrange(before.pieces, after.pieces)
        lays = (change for change in changes if isinstance(change, Lay))
        commands += [change for change in changes if not isinstance(change, Lay)]
        for move in (*moves, TICK):
            commands.append(structs.replace(next(lays), unit=move.unit) if isinstance(move, Payment) else move)
    return commands
