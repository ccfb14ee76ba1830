"""The positions of a fight and the orders between them, worked out by the real systems and remembered for a tick.

The plate is left out. All that it asks of the machine is winding for its lays, which is a `Payment` here.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import structs

from components.beat import Beat
from components.commands import Command, Tick
from components.data import Data
from components.level import FORMAT, LARGEST_NUMBER, Level, Machine
from components.plate import Ledger
from components.position import Position
from components.tables import LAY_COST
from ecs.world import World
from systems.lookup import entity_of
from systems.referee import Referee

TICK = Tick()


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
    """The machine alone. Where the picture decides the game, the hour never comes."""
    alone = structs.replace(machine, hour=machine.hour or LARGEST_NUMBER, proof=())
    return World(Level(format=FORMAT, title="", machine=alone))


def plateless(position: Position) -> Position:
    return structs.replace(position, exposure=(), pieces=(), ledger=Ledger())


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
            with self.world:
                Referee(Beat()).pay(entity_of(move.unit) or 0, LAY_COST)
        else:
            self.world.apply(move)
        after = self._showing = self.world.snapshot()
        self.units_moved += len(after.automata) + len(after.blight) + 4
        reached = self.spots.setdefault((after.tick, after.automata, after.blight, after.roll), Spot(after))
        return Link(reached, after.tally.paid - before.tally.paid, after.tally.seizures - before.tally.seizures)
