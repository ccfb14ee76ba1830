"""Starts each sound when it is due, and frees its player when it has ended."""

from collections.abc import Callable
from typing import NamedTuple

from betafite.audio.event_sounds import SoundBatch

STALE_S = 0.25
"""A sound as late as this would seem to belong to something else."""
SAME_SOUND_S = 0.02
DRAIN_S = 0.4
"""How long a device may take to play out what it was given."""
MOST_PLAYERS = 32

Start = Callable[[str, float], tuple[float, Callable[[], None]]]
"""Plays an effect at a volume. Returns its length in seconds, and the function that frees its player."""


class QueuedSound(NamedTuple):
    at: float
    effect: str
    volume: float
    interruptible: bool


class SoundQueue:
    def __init__(self, start: Start) -> None:
        self._start = start
        self._queued: list[QueuedSound] = []
        self._playing: dict[Callable[[], None], float] = {}
        """The function that frees each player, and when to call it."""
        self._last_started: dict[str, float] = {}

    def add(self, batch: SoundBatch) -> None:
        sounds, volume, at, interrupts = batch.sounds, batch.volume, batch.at, batch.interrupts
        if interrupts:
            self._queued = [each for each in self._queued if not each.interruptible or each.at <= at]
        self._queued += [QueuedSound(at + sound.delay, sound.effect, volume, interrupts) for sound in sounds]
        self._queued.sort()

    def advance(self, now: float) -> float | None:
        """Starts what is due and frees what has ended. Returns the seconds until there is more to do, if ever."""
        for free in [free for free, until in self._playing.items() if until <= now]:
            del self._playing[free]
            free()
        while self._queued and self._queued[0].at <= now:
            at, effect, volume, _ = self._queued.pop(0)
            doubled = abs(at - self._last_started.get(effect, -1)) < SAME_SOUND_S
            if now - at < STALE_S and not doubled and len(self._playing) < MOST_PLAYERS:
                self._last_started[effect] = at
                seconds, free = self._start(effect, volume)
                self._playing[free] = now + seconds + DRAIN_S
        times = [*(each.at for each in self._queued), *self._playing.values()]
        return min(times) - now if times else None
