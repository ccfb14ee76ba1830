"""The forecast: what some orders, and then the end of the tick, would do. It runs the real systems on a copy."""

from collections.abc import Iterable

from msgspec.structs import replace

from components.argument_checks import expect
from components.commands import Command, Tick
from components.data import Data
from components.events import Event
from components.level import Level
from components.position import Position
from ecs.world import World
from systems.cells import reads_right


class Forecast(Data):
    before: Position
    """After the orders, and before the tick."""
    order_events: tuple[Event, ...]
    after: Position
    events: tuple[Event, ...]
    """The events of the tick. Darkroom and an ended game have none."""
    darkens: frozenset[int]
    """The cells that come to read right: those that turn dark, and those that salt mends."""
    spoils: frozenset[int]
    """The cells that cease to read right."""
    if_stopped: "Forecast | None" = None
    """If a blight passes the gate, which cuts the tick short: the forecast with that blight gone."""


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
        flipped = [(cell, reads_right(dark, new)) for cell, (dark, old, new) in cells if _flips(dark, old, new)]
        darkens = frozenset(cell for cell, right in flipped if right)
        spoils = frozenset(cell for cell, right in flipped if not right)
        through = {unit.id for unit in after.blight if not unit.at.ring} if events else ()
        rest = tuple(unit for unit in before.blight if unit.id not in through)
        if_stopped = self(replace(before, blight=rest)) if through else None
        return Forecast(before, order_events, after, events, darkens, spoils, if_stopped)

    def _end_tick(self) -> tuple[Event, ...]:
        return tuple(self._world.apply(Tick())) if self._level.machine else ()


def _flips(dark: bool, old: int, new: int) -> bool:
    return old != new and reads_right(dark, old) != reads_right(dark, new)
