"""Opens the music's stream when it is wanted, and closes it when it is not, so that silence costs nothing."""

from collections.abc import Callable

from betafite.audio.music.cues import MusicCue
from betafite.audio.music.instruments import RATE
from betafite.audio.music.mixer import Mixer

CLOSE_AFTER_S = 1.5
"""By then the device has played what it held, and the fade."""


class MusicSwitch:
    def __init__(self, stream: Callable[[Callable[[int], bytes], int], Callable[[], None]]) -> None:
        """`stream` plays what a function reads, at a rate, and returns the function that frees its player."""
        self._stream = stream
        self._open: tuple[Mixer, Callable[[], None]] | None = None
        self._cued_at = 0.0

    def cue(self, cue: MusicCue, now: float) -> None:
        self._cued_at = now
        if self._open:
            self._open[0].cue = cue
        elif cue.volume:
            mixer = Mixer(cue)
            self._open = mixer, self._stream(mixer.read, RATE)

    def advance(self, now: float) -> float | None:
        """Returns the seconds until there is more to do, if ever."""
        if not self._open or self._open[0].cue.volume:
            return None
        if now < self._cued_at + CLOSE_AFTER_S:
            return self._cued_at + CLOSE_AFTER_S - now
        self._open[1]()
        self._open = None
        return None
