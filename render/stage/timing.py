"""When each event's motion starts and ends."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from components import events as e

LONGEST_S = 1.7

# The seconds that an event's motion lasts, and those before the next may start. Any other event has no motion.
TIMING: dict[type[e.Event], tuple[float, float]] = {
    e.Laid: (0.2, 0),
    e.Lifted: (0.16, 0),
    e.Exposed: (0.35, 0),
    e.Stepped: (0.3, 0.26),
    e.Acted: (0.36, 0.15),
    e.WindingChanged: (0.3, 0),
    e.Chipped: (0.4, 0.03),
    e.Thrown: (0.28, 0.2),
    e.Beamed: (0.45, 0.05),
    e.Ground: (0.4, 0.05),
    e.Burst: (0.45, 0.22),
    e.Barged: (0.3, 0.28),
    e.Pricked: (0.26, 0.1),
    e.Budded: (0.4, 0.15),
    e.Bit: (0.3, 0.14),
    e.Climbed: (0.32, 0.2),
    e.Ticked: (0.42, 0.04),
    e.Turned: (0.42, 0),
    e.Arrived: (0.34, 0.06),
    e.Ended: (0.7, 0),
}


class TimedEvent(NamedTuple):
    event: e.Event
    start: float
    end: float


def schedule(events: Sequence[e.Event]) -> list[TimedEvent]:
    """One after another, overlapping a little, and all sped up alike if they would take too long."""
    if any(isinstance(event, e.Jumped) for event in events):
        return []
    timeline: list[TimedEvent] = []
    clock = 0.0
    for event in (each for each in events if type(each) in TIMING):
        length, wait = TIMING[type(event)]
        clock = max([clock, *(timed.end for timed in timeline[-16:] if _waits_for(event, timed.event))])
        timeline.append(TimedEvent(event, clock, clock + length))
        clock += wait
    pace = min(1, LONGEST_S / max((timed.end for timed in timeline), default=1))
    return [TimedEvent(event, start * pace, end * pace) for event, start, end in timeline]


def started(timeline: Iterable[TimedEvent], elapsed: float) -> Iterator[tuple[e.Event, float]]:
    """The events whose motion has started, each with its progress from 0 to 1."""
    for event, start, end in timeline:
        if start <= elapsed:
            yield event, min(1, (elapsed - start) / (end - start))


def eased(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def there_and_back(progress: float) -> float:
    return 4 * progress * (1 - progress)


def _waits_for(event: e.Event, earlier: e.Event) -> bool:
    """Nothing walks, or comes out of a vent, on a ring that is turning, and nothing bursts in mid-air."""
    if isinstance(event, e.Ticked | e.Turned):
        return isinstance(earlier, e.Climbed | e.Stepped | e.Thrown | e.Barged | e.Burst)
    if isinstance(event, e.Burst):
        return isinstance(earlier, e.Thrown | e.Barged)
    return isinstance(event, e.Arrived | e.Climbed | e.Stepped) and isinstance(earlier, e.Turned)
