"""The forecast: what some orders, and then the end of the tick, would do. It runs the real systems on a copy."""

from collections.abc import Iterable

from components.argument_checks import expect
from components.commands import Command, Tick
from components.data import Data
from components.events import Event
from components.level import Level
from components.position import Position
from components.tables import CLEAR, DARK
from ecs.world import World


class Forecast(Data):
    before: Position
    """After the orders, and before the tick."""
    order_events: tuple[Event, ...]
    after: Position
    events: tuple[Event, ...]
    """The events of the tick. Darkroom and an ended game have none."""
    darkens: frozenset[int]
    spoils: frozenset[int]


class Forecaster:
    def __init__(self, level: Level) -> None:
        self._level, self._world = level, World(level)
        self._wanted = level.plate.wanted if level.plate else ()

    def __call__(self, position: Position, orders: Iterable[Command] = ()) -> Forecast:
        """Raises `Refused` if one of the orders would be."""
        expect(position, Position, "position")
        world = self._world
        with world:
            world.restore(position)
            order_events = tuple(event for order in orders for event in world.apply(order))
            before = world.snapshot() if order_events else position
            events = () if before.ended else self._end_tick()
            after = world.snapshot() if events else before
        changed = enumerate(zip(self._wanted, before.exposure, after.exposure, strict=True))
        cells = list(changed) if before.exposure != after.exposure else []
        darkens = frozenset(cell for cell, (dark, old, new) in cells if dark and old < DARK <= new)
        spoils = frozenset(cell for cell, (dark, old, new) in cells if not dark and old <= CLEAR < new)
        return Forecast(before, order_events, after, events, darkens, spoils)

    def _end_tick(self) -> tuple[Event, ...]:
        return tuple(self._world.apply(Tick())) if self._level.machine else ()
