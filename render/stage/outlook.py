"""What the forecast puts on each unit's own gauge."""

from collections.abc import Mapping
from typing import NamedTuple

from components.machine import Place
from components.position import Automaton, Position
from ecs.forecast import Forecast
from ecs.intents import intents, losses


class Outlook(NamedTuple):
    stays: bool = False
    """A blight ends the tick on the cell where it is drawn."""
    loss: int | None = None
    winding: int = 0
    """What an automaton's loss comes out of. An order that is only pointed at may have changed that."""
    bitten_from: tuple[Place, ...] = ()


def outlooks(forecast: Forecast, position: Position) -> Mapping[int, Outlook]:
    """By unit id. `position` is the one that is drawn."""
    planned, lost, in_tick = intents(forecast), losses(forecast), losses(forecast, with_orders=False)
    found = {}
    for unit in position.units:
        loss, intent = lost.get(unit.id), planned.get(unit.id)
        if not isinstance(unit, Automaton):
            found[unit.id] = Outlook(bool(intent and not intent.gone and intent.end == unit.at), loss)
        elif loss is not None and isinstance(ordered := forecast.before.unit(unit.id), Automaton):
            biters = tuple(each.start for each in planned.values() if each.bite and each.bite.target == unit.id)
            found[unit.id] = Outlook(False, loss, ordered.winding + loss - in_tick.get(unit.id, 0), biters)
    return found
