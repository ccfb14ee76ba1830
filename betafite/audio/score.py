"""Which sounds a command's events make, and when."""

from collections.abc import Iterable

from components import events as e
from components.data import Data
from components.tables import Outcome, PieceKind

TICK_S = 0.5
LONGEST_GAP_S = 0.09
MOST_REPEATS = 2
"""Eight blights that climb are heard as a scuttle, not as eight sounds."""

PLAIN_VOICES = {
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


class Cue(Data):
    voice: str
    delay: float = 0.0


class SoundBatch(Data):
    """What the speaker is sent. `at` is on the wall clock, which both processes read alike."""

    cues: tuple[Cue, ...]
    volume: float
    at: float
    cuts_short: bool = False


def voice_of(event: e.Event) -> str:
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
    return PLAIN_VOICES.get(type(event), "click")


def cues_of(events: Iterable[e.Event]) -> tuple[Cue, ...]:
    """The events' sounds in their order: the first at once, and the last within the time of a tick."""
    voices: list[str] = []
    for voice in map(voice_of, events):
        if voices.count(voice) < MOST_REPEATS:
            voices.append(voice)
    gap = min(LONGEST_GAP_S, TICK_S / max(len(voices) - 1, 1))
    return tuple(Cue(voice, index * gap) for index, voice in enumerate(voices))
