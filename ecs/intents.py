"""What each blight will do in the coming tick, and what each unit will lose, read from a forecast."""

from collections.abc import Iterator

from components.data import Data
from components.events import Barged, Bit, Burst, Chipped, Climbed, Event, Shaded, WindingChanged
from components.machine import Place
from ecs.forecast import Forecast


class Intent(Data):
    unit: int
    start: Place
    end: Place
    """Where it stands once the tick is over, ring turns included, or where it perishes. Ring 0 is through the gate."""
    path: tuple[Place, ...] = ()
    """Its climb, which comes before any ring turns."""
    bite: Bit | None = None
    order: int = 0
    """Its place, from 1, among those that climb or bite. One that does neither has 0."""
    barge: Barged | None = None
    gone: bool = False
    """It loses the last of its crust in this tick, before it acts or after."""

    @property
    def _moved(self) -> tuple[Place, ...]:
        return _cells_moved(self.start, self.path, self.barge)

    @property
    def reached(self) -> Place:
        """Where it is before any ring turns."""
        return self._moved[-1]

    @property
    def carried(self) -> bool:
        return self.end != self.reached

    @property
    def way(self) -> tuple[Place, ...]:
        """The cells from its start to its end: its climb or barge, and then its ride."""
        return (*self._moved, self.end) if self.carried else self._moved


def _cells_moved(start: Place, climb: tuple[Place, ...], barge: Barged | None) -> tuple[Place, ...]:
    return barge.path if barge else climb or (start,)


def played_out(forecast: Forecast) -> Forecast:
    """A blight that passes the gate cuts the tick short. This is the whole tick, with any that would do so gone."""
    return played_out(forecast.if_stopped) if forecast.if_stopped else forecast


def intents(forecast: Forecast) -> dict[int, Intent]:
    """By unit id. Those that pass the gate come first, and the rest act as they would with those gone."""
    acts: list[Bit | Climbed] = []
    starts = {unit.id: unit.at for unit in forecast.before.blight}
    ends = {}
    while forecast.if_stopped:
        acts.append(through := [event for event in forecast.events if isinstance(event, Climbed)][-1])
        ends[through.unit], forecast = through.path[-1], forecast.if_stopped
    acts += [event for event in forecast.events if isinstance(event, Bit | Climbed)]
    ends |= {unit.id: unit.at for unit in forecast.after.blight}
    acted = {act.unit: (order, act) for order, act in enumerate(acts, 1)}
    barges = {event.unit: event for event in forecast.events if isinstance(event, Barged)}
    found = {}
    for unit, start in starts.items() if forecast.events else ():
        (order, act), barge = acted.get(unit, (0, None)), barges.get(unit)
        path, bite = act.path if isinstance(act, Climbed) else (), act if isinstance(act, Bit) else None
        end = ends.get(unit, _cells_moved(start, path, barge)[-1])
        found[unit] = Intent(unit, start, end, path, bite, order, barge, gone=unit not in ends)
    return found


def shaded_sectors(forecast: Forecast) -> frozenset[int]:
    """The wedges that rust will mask in this tick. A blight that a beam or a grinder destroys first masks none."""
    return frozenset(event.sector for event in forecast.events if isinstance(event, Shaded))


def losses(forecast: Forecast, with_orders: bool = True) -> dict[int, int]:
    """The crust or winding that each unit loses, by any cause but paying. One that is hit to no effect has 0."""
    whole = played_out(forecast)
    staying = {unit.id for unit in whole.before.units}
    events = [event for event in forecast.events if isinstance(event, Chipped) and event.unit not in staying]
    lost: dict[int, int] = {}
    for event in (*(_harm_of_orders(forecast) if with_orders else ()), *events, *whole.events):
        if isinstance(event, Chipped | WindingChanged) and event.after <= event.before:
            lost[event.unit] = lost.get(event.unit, 0) + event.before - event.after
        elif isinstance(event, Bit):
            lost.setdefault(event.target, 0)
    return lost


def _harm_of_orders(forecast: Forecast) -> Iterator[Event]:
    """Winding that goes before any burst is the order's price."""
    burst = False
    for event in forecast.order_events:
        burst = burst or isinstance(event, Burst)
        if burst or isinstance(event, Chipped):
            yield event
