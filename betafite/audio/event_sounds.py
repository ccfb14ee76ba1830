"""Which sounds a command's events make, and when."""

from collections.abc import Iterable

from components import events as e
from components.data import Data
from components.tables import Outcome, PieceKind

TICK_S = 0.5
LONGEST_GAP_S = 0.09
MOST_REPEATS = 2
"""Of one effect for one command: eight blights that climb need not be heard eight times."""

EVENT_EFFECTS = {
    e.Lifted: "lift",
    e.Exposed: "expose",
    e.Stepped: "step",
    e.Thrown: "throw",
    e.Bit: "bite",
    e.Climbed: "climb",
    e.Ticked: "tick",
    e.Turned: "turn",
    e.Arrived: "arrive",
    e.Jumped: "undo",
}


class TimedSound(Data):
    """The name of an effect, and the seconds until it starts."""

    effect: str
    delay: float = 0.0


class SoundBatch(Data):
    """What the playback process is sent. `at` is on the wall clock, which both processes read alike."""

    sounds: tuple[TimedSound, ...]
    volume: float
    at: float
    interrupts: bool = False
    """It is a command's sounds, and so replaces those of the last command that have yet to start."""


def effect_of(event: e.Event) -> str | None:
    """An event that is not listed here is silent."""
    match event:
        case e.Laid(piece=piece):
            return "crystal" if piece.kind is PieceKind.CRYSTAL else "frisket"
        case e.Acted(verb=verb):
            return verb
        case e.WindingChanged(after=0):
            return "seize"
        case e.WindingChanged(before=0):
            return "wake"
        case e.WindingChanged(before=before, after=after):
            return "tighten" if after > before else "slacken"
        case e.Chipped(after=after):
            return "chip" if after else "crumble"
        case e.Ended(outcome=outcome):
            return "won" if outcome is Outcome.WON else "lost"
    return EVENT_EFFECTS.get(type(event))


def sounds_of(events: Iterable[e.Event]) -> tuple[TimedSound, ...]:
    """The events' sounds in their order: the first at once, and the last within the time of a tick."""
    effects: list[str] = []
    for effect in filter(None, map(effect_of, events)):
        if effects.count(effect) < MOST_REPEATS:
            effects.append(effect)
    gap = min(LONGEST_GAP_S, TICK_S / max(len(effects) - 1, 1))
    return tuple(TimedSound(effect, index * gap) for index, effect in enumerate(effects))
