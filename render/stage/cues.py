"""When each event's motion starts and ends."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from components.events import (
    Acted,
    Arrived,
    Bit,
    Chipped,
    Climbed,
    Ended,
    Event,
    Exposed,
    Jumped,
    Laid,
    Lifted,
    Stepped,
    Thrown,
    Ticked,
    Turned,
    WindingChanged,
)

LONGEST_S = 1.7
USUAL_TIMING = 0.3, 0

# For each event: the seconds that its motion lasts, and those before the next one may start.
TIMING: dict[type[Event], tuple[float, float]] = {
    Laid: (0.2, 0),
    Lifted: (0.16, 0),
    Exposed: (0.35, 0),
    Stepped: (0.3, 0.26),
    Acted: (0.36, 0.15),
    WindingChanged: (0.3, 0),
    Chipped: (0.4, 0.03),
    Thrown: (0.28, 0.2),
    Bit: (0.3, 0.14),
    Climbed: (0.32, 0.2),
    Ticked: (0.42, 0.04),
    Turned: (0.42, 0),
    Arrived: (0.34, 0.06),
    Ended: (0.7, 0),
}


class Cue(NamedTuple):
    event: Event
    start: float
    end: float


def cues_for(events: Sequence[Event]) -> list[Cue]:
    """One after another, overlapping a little, and all hurried alike if they would take too long."""
    if any(isinstance(event, Jumped) for event in events):
        return []
    cues: list[Cue] = []
    clock = 0.0
    for event in events:
        length, wait = TIMING.get(type(event), USUAL_TIMING)
        clock = max([clock, *(cue.end for cue in cues[-16:] if _waits_for(event, cue.event))])
        cues.append(Cue(event, clock, clock + length))
        clock += wait
    pace = min(1, LONGEST_S / max((cue.end for cue in cues), default=1))
    return [Cue(event, start * pace, end * pace) for event, start, end in cues]


def begun(cues: Iterable[Cue], elapsed: float) -> Iterator[tuple[Event, float]]:
    """The events whose motion has started, each with its progress from 0 to 1."""
    for event, start, end in cues:
        if start <= elapsed:
            yield event, min(1, (elapsed - start) / (end - start))


def eased(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def there_and_back(progress: float) -> float:
    return 4 * progress * (1 - progress)


def _waits_for(event: Event, earlier: Event) -> bool:
    """Nothing walks, or comes out of a vent, on a ring that is turning."""
    if isinstance(event, Ticked | Turned):
        return isinstance(earlier, Climbed | Stepped | Thrown)
    return isinstance(event, Arrived | Climbed | Stepped) and isinstance(earlier, Turned)
