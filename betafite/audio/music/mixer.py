"""Makes the music's samples, a second at a time, following the latest cue."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from betafite.audio.music.arrangement import Note, sections
from betafite.audio.music.cues import MusicCue
from betafite.audio.music.instruments import RATE, Samples, ease, note
from betafite.audio.music.themes import THEMES

LEVEL = 0.12
"""Of one note of the melody. It leaves the effects in front, and room for the loudest of them."""
RISE, FALL = 0.12, 0.06
"""The most by which the danger that is heard changes in a second."""
JOINS_OVER = 0.2
"""The rise in danger over which a layer comes to its full strength."""
FADE_S = 2
AHEAD_S = 9
"""Room for the longest note."""
ROOM_S, WET = 1.9, 0.4
FFT_SIZE = 1 << 16


class Mixer:
    def __init__(self, cue: MusicCue) -> None:
        self.cue = cue
        """Another thread may replace it at any time."""
        self._theme, self._danger, self._gain = cue.scene.theme, 0.0, 0.0
        self._scores: dict[int, Iterator[list[list[Note]]]] = {}
        """A theme that comes back goes on from its next section."""
        self._beats: deque[list[Note]] = deque()
        self._ahead = np.zeros((2, AHEAD_S * RATE), np.float32)
        self._unread = self._ahead[:, :0]
        self._room = np.fft.rfft(_room_response(), FFT_SIZE)
        self._tail: Samples = np.zeros((2, FFT_SIZE - RATE), np.float32)

    def read(self, frames: int) -> bytes:
        """Signed 16-bit stereo samples. A new volume is reached by their end."""
        while self._unread.shape[1] < frames:
            self._unread = np.hstack((self._unread, self.next_second()))
        block, self._unread = self._unread[:, :frames], self._unread[:, frames:]
        before, self._gain = self._gain, self.cue.volume**2
        gains = np.linspace(before, self._gain, frames, dtype=np.float32)
        return np.round(block * gains * 32_767).T.astype(np.int16).tobytes()

    def next_second(self) -> Samples:
        """The left and the right channel of the next beat, at full volume."""
        scene, ahead = self.cue.scene, self._ahead
        self._danger += min(max(scene.danger - self._danger, -FALL), RISE)
        if scene.theme != self._theme:
            self._theme, self._beats = scene.theme, deque([[]] * FADE_S)
            ahead[:, : FADE_S * RATE] *= ease(FADE_S * RATE)[::-1]
            ahead[:, FADE_S * RATE :] = 0
        if not self._beats:
            self._beats.extend(next(self._scores.setdefault(self._theme, sections(THEMES[self._theme]))))
        for each in self._beats.popleft():
            self._add(each)
        second = ahead[:, :RATE].copy()
        ahead[:, :-RATE], ahead[:, -RATE:] = ahead[:, RATE:], 0
        return second + self._reverberate(second)

    def _add(self, each: Note) -> None:
        presence = min((self._danger - each.joins_at) / JOINS_OVER, 1)
        if presence > 0:
            wave, start = note(each.instrument, each.midi, each.length), round(each.start * RATE)
            for channel, side in zip(self._ahead, (1 - each.pan, 1 + each.pan), strict=True):
                channel[start : start + len(wave)] += wave * (LEVEL * each.gain * presence * side**0.5)

    def _reverberate(self, dry: Samples) -> Samples:
        """What the room adds to this second. The rest of its answer is kept for the next."""
        wet = np.fft.irfft(np.fft.rfft(dry.mean(axis=0), FFT_SIZE) * self._room, FFT_SIZE)
        wet[:, :-RATE] += self._tail
        self._tail = wet[:, RATE:]
        return wet[:, :RATE]


def _room_response() -> Samples:
    """A stone room: noise that dies away, the high part soonest, and that differs between the ears."""
    time, hertz = np.arange(round(ROOM_S * RATE)) / RATE, np.fft.rfftfreq(round(ROOM_S * RATE), 1 / RATE)
    noise = np.fft.rfft(np.random.default_rng(0).standard_normal((2, len(time))))
    low = 1 / (1 + (hertz / 1500) ** 2)
    response = sum(
        np.fft.irfft(noise * band, len(time)) * np.exp(-time / seconds)
        for band, seconds in ((low, 0.3), (0.5 * (1 - low), 0.12))
    ) * np.clip((time - 0.015) / 0.03, 0, 1)
    at_middle = np.abs(np.fft.rfft(response)[:, (hertz > 200) & (hertz < 1000)])
    return np.asarray(response * WET / np.sqrt(np.mean(at_middle**2)), np.float32)
