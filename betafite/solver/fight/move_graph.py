"""The positions of a fight and the moves between them, worked out by the real systems and cached.

The plate is left out. All that it asks of the machine is winding for its lays, which is a `Payment` here.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import structs

from components.commands import Command, Lay, Lift, Tick
from components.data import Data
from components.level import FORMAT, LARGEST_NUMBER, Level, Machine
from components.machine import MedalCounts
from components.plate import Budget, BudgetUsed, Piece, Tray
from components.position import Position
from components.tables import PieceKind
from components.traits import maybe_among
from ecs.world import World
from systems.lookup import put, the

TICK = Tick()
NO_COUNTS, NOTHING_USED = MedalCounts(), BudgetUsed()


class Payment(Data):
    """An automaton pays for a lay. Which piece is laid is settled when the tick ends."""

    unit: int


Move = Command | Payment
Allowed = Callable[[Command, int], bool]
"""Whether an order may be given in a tick."""
Edge = tuple["Node", int]
"""Where a move leads, and what it costs."""


@dataclass(slots=True, eq=False)
class Node:
    """A position with its measures at zero, so that all the ways to it meet, and what has been worked out about it."""

    position: Position
    score: int | None = None
    after_tick: Edge | None = None
    orders: dict[int, list[Command]] = field(default_factory=dict)
    edges: dict[Move, Edge] = field(default_factory=dict)


def machine_world(machine: Machine) -> World:
    """The machine, with a tray to pay for lays from, but no glass. Where the picture decides, the hour never comes."""
    alone = structs.replace(machine, hour=machine.hour or LARGEST_NUMBER, proof=())
    world = World(Level(format=FORMAT, title="", machine=alone))
    with world:
        put(Tray(((PieceKind.CRYSTAL, 1),)))
        put(Budget(ms=0, dose=0, lays=LARGEST_NUMBER))
    return world


class MoveGraph:
    """Use it inside `with graph.world`. A move costs what it adds to `counter`, a field of `MedalCounts`, if any."""

    def __init__(self, machine: Machine, allowed: Allowed, counter: str) -> None:
        self.world = machine_world(machine)
        self.nodes: dict[Position, Node] = {}
        self.units_moved = 0
        """Grows with the time spent in the systems."""
        self._allowed, self._counter = allowed, counter
        self._current: Position | None = None

    def root(self, position: Position) -> Node:
        """The node for a position of the whole game, plate and all."""
        others = tuple(each for each in position.others if maybe_among(each, Piece) is None)
        self._go_to(structs.replace(position, others=others))
        return Node(self._snapshot())

    def orders(self, node: Node, unit: int) -> list[Command]:
        if unit not in node.orders:
            self._go_to(node.position)
            tick = node.position.tick
            node.orders[unit] = [each for each in self.world.legal_orders(unit) if self._allowed(each, tick)]
        return node.orders[unit]

    def follow(self, node: Node, move: Move, unit: int) -> Edge:
        if (edge := node.edges.get(move)) is None:
            edge = node.edges[move] = self._play(node, move)
            # Both are nearly always wanted, and the world already stands in the right position for them.
            self.orders(edge[0], unit)
            self.end_tick(edge[0])
        return edge

    def end_tick(self, node: Node) -> Edge:
        node.after_tick = node.after_tick or self._play(node, TICK)
        return node.after_tick

    def _go_to(self, position: Position) -> None:
        if position is not self._current:
            self.world.restore(position)
            self._current = position

    def _play(self, node: Node, move: Move) -> Edge:
        self._go_to(node.position)
        if isinstance(move, Payment):
            self.world.apply(Lay(PieceKind.CRYSTAL, ("a1",), move.unit))
            self.world.apply(Lift("a1"))
        else:
            self.world.apply(move)
        cost = getattr(the(MedalCounts), self._counter) if self._counter else 0
        after = self._snapshot()
        self.units_moved += len(after.automata) + len(after.blight) + 4
        if (reached := self.nodes.get(after)) is None:
            reached = self.nodes[after] = Node(after)
        self._current = reached.position
        return reached, cost

    def _snapshot(self) -> Position:
        put(NO_COUNTS)
        put(NOTHING_USED)
        self._current = self.world.snapshot()
        return self._current
