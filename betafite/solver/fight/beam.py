"""The beam search itself: one pass from a position, tick by tick, at one width."""

import gc
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from heapq import nlargest
from itertools import pairwise
from operator import attrgetter, itemgetter

from msgspec import Struct, structs

from betafite.solver.effort import Effort
from betafite.solver.fight.evaluation import (
    ENDGAME_TICKS,
    LOST,
    WINDING_SCORE,
    Weights,
    beam_effects,
    closeness,
    endgame_relief,
    evaluate,
    shade_score,
)
from betafite.solver.fight.plate_states import Beams, Choice, PlateState, Sectors
from betafite.solver.fight.simulator import TICK, Move, Payment, Simulator
from components.commands import Command, Lay, Step
from components.data import Data
from components.machine import MedalCounts
from components.position import Blight, Position
from components.refusals import Refused
from components.tables import Outcome, Reason
from plates.authoring import rearrange

SLACK = WINDING_SCORE
"""How far below those that go on to the next tick a candidate may score, and still be given more orders."""
POOR_STEP, NARROW = WINDING_SCORE, 8
"""A step that loses more than this, whatever act follows it, is not tried again after another order.
That holds only in a narrow run, since a level that needs a wide one often turns on just such a step."""
FINALISTS = 3
"""On open glass, the candidates that get every board, for each that goes on to the next tick."""
UNITS_MOVED_FOR_EACH_WORK, CHOICES_AS_DEAR_AS_A_UNIT = 26, 3

Allowed = Callable[[Command, int], bool]
"""Whether an order may be given in a tick."""
MovePath = tuple["MovePath", Move | PlateState] | None
"""The moves so far, as a linked list, last first. A plate state stands for the start, and for each end of a tick."""


class Node(Struct, eq=False, gc=False):
    """A position that this run has reached. Each move tried from it is an edge, to a node and at a cost."""

    position: Position
    score: int = 0
    edges: dict[Move, tuple["Node", int]] = {}
    ticks: dict[Beams, tuple["Node", int, Sectors]] = {}
    """The edges that end the tick, by the beams that touch rust in it, each with the shade."""


class Candidate(Data):
    """One entry in the beam. `payments` counts the lays that it has paid for in this tick."""

    score: int
    node: Node
    plate: PlateState
    payments: int
    cost: int
    path: MovePath
    rust_left: tuple[Blight, ...] = ()
    """The blight after the tick, if no more orders are given."""
    poor_steps: Set[Move] = frozenset()
    """Steps that did badly before the last order, and are not tried again after it."""


class Option(Struct, gc=False):
    """A choice of the plate's, with a guess at its score, and those of its beams that touch rust."""

    guess: int
    choice: Choice
    beams: Beams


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
    choices: int = 3
    """The boards tried for each count of lays. On open glass, all but the first are kept for the best candidates."""
    guide: Mapping[int, Position] = {}
    """The position of a known win as each tick begins. Candidates that are like it score higher."""


GREEDY = BeamSettings(width=1, breadth=2)


class Beam:
    """The search of one position. Each `run` starts from it afresh."""

    def __init__(self, simulator: Simulator, position: Position, effort: Effort, allowed: Allowed) -> None:
        self.tried_all = False
        """Whether the last run dropped no candidate."""
        self.tried_all_boards = False
        """Whether it dropped none of the plate's choices either."""
        self.most_nodes = 0
        self.simulator, self._start, self._effort, self.allowed = simulator, position, effort, allowed
        self._settings, self._units_moved, self._open = GREEDY, 0, False
        # These are of one tick: its nodes, the plate's choices, the least cost of each node, and where it can end.
        self._nodes: dict[Position, Node] = {}
        self._choices: dict[PlateState, dict[int, list[Choice]]] = {}
        self._options: dict[tuple[PlateState, int, tuple[Blight, ...]], list[Option]] = {}
        self._seen: dict[tuple[Node, PlateState, int], int] = {}
        self._ends: dict[tuple[Node, PlateState], Candidate] = {}

    def run(self, plates: Iterable[PlateState], settings: BeamSettings) -> Candidate | None:
        """The cheapest of the first wins that it comes to, if it comes to any."""
        self._settings, self.tried_all, self.tried_all_boards = settings, True, True
        with self.simulator.world, _gc_paused():
            root = Node(self.simulator.without_plate(self._start))
            beam = [Candidate(0, root, plate, 0, 0, (None, plate)) for plate in plates]
            while beam and not self._effort.exhausted:
                self._nodes, self._choices, self._options, self._seen, self._ends = {}, {}, {}, {}, {}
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
        beam = [self._end_tick(each.node, each.plate, 0, each.cost, each.path) for each in beam]
        tried = beam.copy()
        while beam:
            children: list[Candidate] = []
            for each in beam:
                children += self._children(each)
                work, self._units_moved = divmod(self._units_moved, UNITS_MOVED_FOR_EACH_WORK)
                if not self._effort.spend(work + 1):
                    self.tried_all = False
                    return
            tried += children
            if len(self._ends) > width:
                cutoff = nlargest(width, [each.score for each in self._ends.values()])[-1] - SLACK
                self.tried_all &= all(each.score >= cutoff for each in children)
                children = [each for each in children if each.score >= cutoff]
            beam = self._best(children, self._settings.breadth, _features_within_tick)
        if self._open:
            # Each board costs a real tick here, so the others are tried only where the orders are good.
            best = self._best(tried, FINALISTS * width, _features_within_tick)
            for each in best:
                if self._effort.exhausted:
                    self.tried_all = False
                    return
                self._end_tick(each.node, each.plate, each.payments, each.cost, each.path, every_board=True)

    def _children(self, parent: Candidate) -> list[Candidate]:
        children, poor = [], set(parent.poor_steps)
        for automaton in parent.node.position.automata:
            if automaton.winding:
                children += self._expand(parent, automaton.id, poor)
        return children

    def _expand(self, parent: Candidate, unit: int, poor: set[Move], orders_too: bool = True) -> list[Candidate]:
        """Tries each move of one automaton. A step or a payment gains little alone, so what follows is tried too."""
        plate, position = parent.plate, parent.node.position
        orders = self.simulator.orders(position, unit) if orders_too else ()
        moves: list[Move] = [order for order in orders if self.allowed(order, position.tick)]
        lay_wanted = parent.payments < max(self._choices_by_lays(plate), default=0)
        if lay_wanted and any(each.id == unit and each.can_pay_for_lay for each in position.automata):
            moves.append(Payment(unit))
        children: list[Candidate] = []
        for move in moves:
            # A run that has dropped nothing may yet be a proof.
            if move in parent.poor_steps and not self.tried_all and self._settings.width <= NARROW:
                continue
            try:
                node, cost = self._follow(parent.node, move)
            except Refused:  # Orders are legal, but the rules have the last word on a payment.
                continue
            paying = isinstance(move, Payment)
            cost, payments = parent.cost + cost, parent.payments + paying
            if cost >= self._seen.get((node, plate, payments), self._settings.cost_limit):
                continue
            self._seen[node, plate, payments] = cost
            family = [child := self._end_tick(node, plate, payments, cost, (parent.path, move), poor)]
            if paying or isinstance(move, Step):
                family += self._expand(child, unit, poor, orders_too=not paying)
            if isinstance(move, Step) and max([each.score for each in family]) < parent.score - POOR_STEP > -LOST // 2:
                poor.add(move)
            children += family
        return children

    def _follow(self, node: Node, move: Move) -> tuple[Node, int]:
        if (edge := node.edges.get(move)) is None:
            after, counts = self.simulator.play(node.position, move)
            self._units_moved += len(after.automata) + len(after.blight) + 4
            edge = node.edges[move] = self._nodes.setdefault(after, Node(after)), self._settings.cost(counts)
            # These will be wanted, and the simulator already stands in the right position for them.
            if type(move) is Step:
                self.simulator.orders(after, move.unit)
        return edge

    def _tick(self, node: Node, beams: Beams) -> tuple[Node, int, Sectors]:
        if (edge := node.ticks.get(beams)) is None:
            position, counts, shade = self.simulator.end_tick(node.position, beams)
            self._units_moved += len(position.automata) + len(position.blight) + 4
            if (after := self._nodes.get(position)) is None:
                score = evaluate(self.simulator, position, self._settings.weights)
                if guide := self._settings.guide.get(position.tick):
                    score += closeness(position, guide)
                after = self._nodes[position] = Node(position, score)
            edge = node.ticks[beams] = after, self._settings.cost(counts), shade
        return edge

    def _end_tick(
        self,
        node: Node,
        plate: PlateState,
        payments: int,
        cost: int,
        path: MovePath,
        poor: Set[Move] = frozenset(),
        every_board: bool = False,
    ) -> Candidate:
        """Notes where the tick can end if no more orders are given. The candidate scores as the best of those ends."""
        settings, options = self._settings, self._best_options(plate, payments, node.position)
        if not options:
            # Lays that are not yet paid for end no tick, but they show what the candidate is on its way to.
            more = (lays for lays in self._choices_by_lays(plate) if lays > payments)
            ahead = (option for lays in more for option in self._best_options(plate, lays, node.position)[:1])
            options = nlargest(1, ahead, key=lambda each: each.guess - 2 * settings.weights.lay * each.choice.lays)
        if not options:
            after = self._tick(node, None)[0]
            return Candidate(after.score - LOST, node, plate, payments, cost, path, after.position.blight)
        best, rust_left = -4 * LOST, node.position.blight
        for option in options[:1] if self._open and not every_board else options:
            after, tick_cost, shade = self._tick(node, option.beams)
            position, total, onward = after.position, cost + tick_cost, option.choice.under(shade)
            owed = option.choice.lays - payments
            score = after.score - settings.cost_price * total - 2 * settings.weights.lay * owed
            if onward is None or total >= settings.cost_limit:
                score -= LOST
            else:
                score += self._worth(onward)
                if 0 < onward.ticks_to_go <= ENDGAME_TICKS:
                    score += endgame_relief(self.simulator, position, onward.ticks_to_go, settings.weights)
                if onward.needs_shade:
                    score += shade_score(position, onward.needs_shade, settings.weights)
                # The picture is judged first, so the tick that finishes it may leave every automaton seized.
                alive = position.outcome is not Outcome.LOST or (onward.finished and position.reason is Reason.SEIZED)
                if alive and not owed and ((rival := self._ends.get((after, onward))) is None or total < rival.cost):
                    self._ends[after, onward] = Candidate(score, after, onward, 0, total, (path, onward))
            if score > best:
                best, rust_left = score, position.blight
        return Candidate(best, node, plate, payments, cost, path, rust_left, poor)

    def _worth(self, plate: PlateState) -> int:
        weights = self._settings.weights
        return -weights.lay * plate.lays_to_go - weights.tick * plate.ticks_to_go - weights.mark * plate.marks_to_go

    def _choices_by_lays(self, plate: PlateState) -> dict[int, list[Choice]]:
        if (found := self._choices.get(plate)) is None:
            found = self._choices[plate] = {}
            for choice in sorted(plate.choices(), key=attrgetter("lays")):
                found.setdefault(choice.lays, []).append(choice)
                self._open |= choice.beams is not None
        return found

    def _best_options(self, plate: PlateState, lays: int, position: Position) -> list[Option]:
        """The plate's best choices that take so many lays. On open glass that depends on where the rust stands."""
        choices = self._choices_by_lays(plate).get(lays, [])
        key = plate, lays, position.blight if self._open else ()
        if (found := self._options.get(key)) is None:
            found, weights = [], self._settings.weights
            rusty = {blight.at.sector for blight in position.blight}
            effects: dict[tuple[int, ...], tuple[int, Sectors]] = {}
            for choice in choices:
                beams, gain, shade = choice.beams, 0, 0
                if beams is not None:
                    if (beams := tuple(filter(rusty.__contains__, beams))) not in effects:
                        effects[beams] = beam_effects(self.simulator, position, beams, weights)
                    gain, shade = effects[beams]
                if onward := choice.under(shade):
                    found.append(Option(gain + self._worth(onward), choice, beams))
            self._units_moved += len(choices) // CHOICES_AS_DEAR_AS_A_UNIT
            self.tried_all_boards &= len(choices) <= self._settings.choices
            found = self._options[key] = nlargest(self._settings.choices, found, key=attrgetter("guess"))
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
            likeness = 0
            for feature in features(candidate):
                likeness += seen[feature].bit_length()
                seen[feature] += 1
            marked.append((candidate.score - self._settings.weights.likeness * likeness, candidate))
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
    return (candidate.rust_left,)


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
