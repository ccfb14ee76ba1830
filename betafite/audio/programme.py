"""The speaker's timetable: cues that are yet to start, and players that are yet to be let go."""

from collections.abc import Callable
from typing import NamedTuple

from betafite.audio.score import SoundBatch

STALE_S = 0.25
"""A sound as late as this would seem to belong to something else."""
SAME_SOUND_S = 0.02
DRAIN_S = 0.4
"""How long a device may take to play out what it was given."""
MOST_PLAYERS = 32


class Due(NamedTuple):
    at: float
    voice: str
    volume: float
    of_events: bool


class Playing(NamedTuple):
    seconds: float
    release: Callable[[], None]


class SoundQueue:
    def __init__(self, start: Callable[[str, float], Playing]) -> None:
        """`start` plays a voice at a volume."""
        self._start = start
        self._due: list[Due] = []
        self._playing: list[tuple[float, Playing]] = []
        self._last_started: dict[str, float] = {}

    def add(self, passage: SoundBatch) -> None:
        if passage.cuts_short:
            self._due = [due for due in self._due if not due.of_events or due.at <= passage.at]
        self._due += [
            Due(passage.at + cue.delay, cue.voice, passage.volume, passage.cuts_short) for cue in passage.cues
        ]
        self._due.sort()

    def advance(self, now: float) -> float | None:
        """Starts what is due and lets go of what has ended. Gives the seconds until there is more to do, if ever."""
        for until, playing in self._playing:
            if until <= now:
                playing.release()
        self._playing = [each for each in self._playing if each[0] > now]
        while self._due and self._due[0].at <= now:
            at, voice, volume, _ = self._due.pop(0)
            doubled = abs(at - self._last_started.get(voice, -1)) < SAME_SOUND_S
            if now - at < STALE_S and not doubled and len(self._playing) < MOST_PLAYERS:
                self._last_started[voice] = at
                playing = self._start(voice, volume)
                self._playing.append((now + playing.seconds + DRAIN_S, playing))
        times = [due.at for due in self._due] + [until for until, _ in self._playing]
        return min(times) - now if times else None
