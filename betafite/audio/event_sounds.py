"""Which sounds a command's events make, and when."""

from collections.abc import Iterable, Mapping
from itertools import chain, pairwise

from components import events as e
from components.data import Data
from components.position import Blight
from components.tables import MINERALS, BlightKind, Outcome, PieceKind, Reason

TICK_S = 0.5
LONGEST_GAP_S = 0.09
MOST_REPEATS = 2
"""Of one effect for one command: eight blights that climb need not be heard eight times."""
MOST_SOUNDS = 10
"""For one command. Past it the repeats are left out, and then the most routine effects."""
ROUTINE = ("beam", "slacken", "tighten", "expose", "climb", "chip", "arrive", "turn", "shade", "crumble")
UNCROWDED = 4
OWN_VOICES = (BlightKind.SCALE, BlightKind.BLISTER, BlightKind.SEEP, BlightKind.GALL, BlightKind.NEST)
"""Each has an effect of its name, for when it arrives or climbs. A nest never climbs, so it answers a blow."""

EVENT_EFFECTS = {
    e.Lifted: "lift",
    e.Exposed: "expose",
    e.Stepped: "step",
    e.Thrown: "throw",
    e.Bit: "bite",
    e.Barged: "barge",
    e.Pricked: "barbs",
    e.Burst: "burst",
    e.Ground: "grind",
    e.Shaded: "shade",
    e.Ticked: "tick",
    e.Turned: "turn",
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


def effect_of(event: e.Event, previous: e.Event | None = None, kinds: Mapping[int, str] = {}) -> str | None:
    """An event that is not listed here is silent. `kinds` are those of the blight, by id."""
    match event:
        case e.Laid(piece=piece):
            return lay_effect(piece.kind)
        case e.Acted(verb=verb):
            return verb
        case e.WindingChanged():
            return _winding_effect(event, previous)
        case e.Chipped(after=0):
            return "crumble"
        case e.Chipped(unit=unit, before=before, after=after):
            return "glance" if after == before else "nest" if kinds.get(unit) == BlightKind.NEST else "chip"
        case e.Beamed(targets=targets):
            return "burn" if targets else "beam"
        case e.Budded():
            return "bud"
        case e.Arrived(kind=kind):
            return kind if kind in OWN_VOICES else "arrive"
        case e.Climbed(unit=unit):
            return kinds[unit] if kinds.get(unit) in OWN_VOICES else "climb"
        case e.Ended(reason=Reason.CLEARED):
            return "cleared"
        case e.Ended(outcome=outcome):
            return "won" if outcome is Outcome.WON else "lost"
    return EVENT_EFFECTS.get(type(event))


def lay_effect(kind: PieceKind) -> str:
    return kind if kind in MINERALS else "frisket"


def _winding_effect(change: e.WindingChanged, previous: e.Event | None) -> str:
    if change.after < change.before:
        return "slacken" if change.after else "seize"
    if isinstance(previous, e.Chipped) and not previous.after:
        return "ratchet"  # Nothing else gives winding straight after a blight is gone.
    return "tighten" if change.before else "wake"


def sounds_of(events: Iterable[e.Event], blight: Iterable[Blight] = ()) -> tuple[TimedSound, ...]:
    """The events' sounds in their order: the first at once, and the last within the time of a tick."""
    kinds, effects = {each.id: each.kind for each in blight}, list[str]()
    for previous, event in pairwise([None, *events]):
        if event and (effect := effect_of(event, previous, kinds)) and effects.count(effect) < MOST_REPEATS:
            effects.append(effect)
    while len(effects) > MOST_SOUNDS:
        del effects[_least_missed(effects)]
    gap = min(LONGEST_GAP_S, TICK_S / max(len(effects) - 1, 1))
    return tuple(TimedSound(effect, index * gap) for index, effect in enumerate(effects))


def _least_missed(effects: list[str]) -> int:
    """The index of a repeat, or of a routine effect, or else of the first, since how a tick ends matters most."""
    repeats = (index for index, effect in enumerate(effects) if effect in effects[:index])
    routine = (effects.index(effect) for effect in ROUTINE if effect in effects)
    return next(chain(repeats, routine), 0)


def crowd_volume(count: int) -> float:
    """The share of the volume at which so many sounds have no more power than a few. Amplitude is its square."""
    return float((UNCROWDED / max(count, UNCROWDED)) ** 0.25)
