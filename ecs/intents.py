"""What each blight will do in the coming tick, read from a forecast."""

from components.data import Data
from components.events import Bit, Climbed
from components.machine import Place
from ecs.forecast import Forecast


class Intent(Data):
    unit: int
    start: Place
    end: Place
    """Where it stands once the tick is over, ring turns included. Ring 0 is through the gate."""
    path: tuple[Place, ...] = ()
    """Its climb, which comes before any ring turns."""
    bite: Bit | None = None
    order: int = 0
    """Its place, from 1, among those that climb or bite. One that does neither has 0."""

    @property
    def carried(self) -> bool:
        return self.end != (self.path[-1] if self.path else self.start)


def played_out(forecast: Forecast) -> Forecast:
    """A blight that passes the gate cuts the tick short. This is the whole tick, with any that would do so gone."""
    return played_out(forecast.if_stopped) if forecast.if_stopped else forecast


def intents(forecast: Forecast) -> dict[int, Intent]:
    """By unit id. Those that pass the gate come first, and the rest act as they would with those gone."""
    acts: list[Bit | Climbed] = []
    while forecast.if_stopped:
        acts.append([event for event in forecast.events if isinstance(event, Climbed)][-1])
        forecast = forecast.if_stopped
    acts += [event for event in forecast.events if isinstance(event, Bit | Climbed)]
    starts, ends = ({unit.id: unit.at for unit in each.blight} for each in (forecast.before, forecast.after))
    found = {unit: Intent(unit, start, ends[unit]) for unit, start in starts.items() if forecast.events}
    for order, act in enumerate(acts, 1):
        if isinstance(act, Bit):
            found[act.unit] = Intent(act.unit, starts[act.unit], ends[act.unit], bite=act, order=order)
        else:
            found[act.unit] = Intent(act.unit, act.path[0], ends.get(act.unit, act.path[-1]), act.path, order=order)
    return found
