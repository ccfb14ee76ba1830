"""The positions of a fight and the orders between them, worked out by the real systems and remembered for a tick.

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
from systems.lookup import put

TICK = Tick()
MEASURES = (MedalCounts, BudgetUsed)
"""Two positions that differ only in these have the same future here."""


class Payment(Data):
    """An automaton pays for a lay. Which piece is laid is settled when the tick ends."""

    unit: int


Move = Command | Payment
Allowed = Callable[[Command, int], bool]
"""Whether an order may be given in a tick."""


@dataclass(slots=True, eq=False)
class Spot:
    """A position, less its tally: the ways to it may differ in that, so each `Link` carries its own share."""

    position: Position
    score: int | None = None
    forecast: "Link | None" = None
    orders: dict[int, list[Command]] = field(default_factory=dict)
    links: dict[Move, "Link"] = field(default_factory=dict)


class Link(Data, gc=True):
    spot: Spot
    paid: int
    seizures: int


def machine_world(machine: Machine) -> World:
    """The machine, with a tray to pay for lays from, but no glass. Where the picture decides, the hour never comes."""
    alone = structs.replace(machine, hour=machine.hour or LARGEST_NUMBER, proof=())
    world = World(Level(format=FORMAT, title="", machine=alone))
    with world:
        put(Tray(((PieceKind.CRYSTAL, 1),)))
        put(Budget(ms=0, dose=0, lays=LARGEST_NUMBER))
    return world


def plateless(position: Position) -> Position:
    others = tuple(each for each in position.others if maybe_among(each, Piece) is None)
    return structs.replace(position.with_lays_used(0), exposure=(), on_cells=frozenset(), pieces=(), others=others)


class Arena:
    def __init__(self, machine: Machine, allowed: Allowed) -> None:
        self.world = machine_world(machine)
        self.spots: dict[object, Spot] = {}
        self.units_moved = 0
        """Grows with the time spent in the systems."""
        self._allowed = allowed
        self._showing: Position | None = None

    def orders(self, spot: Spot, unit: int) -> list[Command]:
        found = spot.orders.get(unit)
        if found is None:
            self._show(spot.position)
            tick = spot.position.tick
            found = spot.orders[unit] = [each for each in self.world.legal_orders(unit) if self._allowed(each, tick)]
        return found

    def follow(self, spot: Spot, move: Move, unit: int) -> Link:
        link = spot.links.get(move)
        if link is None:
            link = spot.links[move] = self._play(spot, move)
            # Both are nearly always wanted, and the world already stands in the right position for them.
            self.orders(link.spot, unit)
            self.forecast(link.spot)
        return link

    def forecast(self, spot: Spot) -> Link:
        if spot.forecast is None:
            spot.forecast = self._play(spot, TICK)
        return spot.forecast

    def _show(self, position: Position) -> None:
        if position is not self._showing:
            self.world.restore(position)
            self._showing = position

    def _play(self, spot: Spot, move: Move) -> Link:
        before = spot.position
        self._show(before)
        if isinstance(move, Payment):
            self.world.apply(Lay(PieceKind.CRYSTAL, ("a1",), move.unit))
            self.world.apply(Lift("a1"))
        else:
            self.world.apply(move)
        after = self._showing = self.world.snapshot()
        self.units_moved += len(after.automata) + len(after.blight) + 4
        state = tuple([each for each in after.singletons if type(each) not in MEASURES])
        reached = self.spots.setdefault((after.automata, after.blight, after.others, state), Spot(after))
        old, new = before.the(MedalCounts), after.the(MedalCounts)
        return Link(reached, new.paid - old.paid, new.seizures - old.seizures)
