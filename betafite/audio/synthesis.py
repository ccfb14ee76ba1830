"""The few instruments that every sound is made of. Each gives samples that start and end at rest."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
DIES_AWAY = 6.0
"""A struck thing falls by this many powers of e over its length, which is 52 dB."""

Wave = NDArray[np.float64]
Partials = Sequence[tuple[float, float]]
"""The partials of a body: each a multiple of the pitch, and a strength."""

WOOD: Partials = ((1, 1), (2.57, 0.4), (4.64, 0.15))
BRASS: Partials = ((1, 1), (1.004, 0.5), (2.76, 0.45), (5.4, 0.12))
IRON: Partials = ((1, 1), (1.59, 0.7), (2.14, 0.5), (2.65, 0.35), (3.9, 0.2))
GLASS: Partials = ((1, 1), (2.32, 0.25), (4.25, 0.06))
CHIME: Partials = ((1, 1), (2, 0.3), (3.01, 0.1), (4.07, 0.04))
HORN: Partials = ((1, 1), (2, 0.9), (3, 0.8), (4, 0.55), (5, 0.4), (6, 0.25))
PURE: Partials = ((1, 1),)


class Synth:
    """Makes one variant of a sound, with its own noise and a pitch that may be a little off."""

    def __init__(self, seed: int, detune: float) -> None:
        self._random = np.random.default_rng(seed)
        self._detune = detune

    def ring(self, hertz: float, seconds: float, partials: Partials, bend: float = 1.0) -> Wave:
        """A struck body, whose higher partials die first. Its pitch slides to `bend` times itself."""
        progress = _ramp(seconds)
        phase = 2 * np.pi * np.cumsum(hertz * self._detune * bend**progress) / RATE
        partials = [
            gain * np.sin(ratio * phase) * np.exp(-DIES_AWAY * ratio**0.6 * progress) for ratio, gain in partials
        ]
        return _faded(np.sum(partials, axis=0), attack=0.0012)

    def knock(self, hertz: float, seconds: float, partials: Partials = WOOD) -> Wave:
        """A ring with the noise of the contact."""
        contact = self._noise(min(hertz * 3, 2600), 0.012) * np.exp(-DIES_AWAY * _ramp(0.012))
        return mix((0, 1, self.ring(hertz, seconds, partials)), (0, 0.35, _faded(contact, attack=0.0005)))

    def breath(self, start: float, end: float, seconds: float) -> Wave:
        """Air or paper: noise that swells and fades, passing from one band to another."""
        progress = _ramp(seconds)
        noise = self._noise(start, seconds) * (1 - progress) + self._noise(end, seconds) * progress
        return _faded(noise * np.sin(np.pi * progress**0.6) ** 2)

    def hum(self, hertz: float, seconds: float) -> Wave:
        """A tone that swells and fades, with a slow beat in it."""
        progress = _ramp(seconds)
        phase = 2 * np.pi * hertz * seconds * progress
        tone = np.sin(phase) + 0.5 * np.sin(1.006 * phase) + 0.25 * np.sin(2 * phase)
        return _faded(tone * np.sin(np.pi * progress**0.7) ** 2)

    def ratchet(self, start: float, end: float, teeth: int, gap: float, slowing: float = 1.0) -> Wave:
        """A pawl over teeth, from one pitch to another. Each gap is `slowing` times the last."""
        times = np.cumsum([0, *(gap * slowing**tooth for tooth in range(teeth - 1))])
        clicks = [self.knock(hertz, 0.035, IRON) for hertz in np.geomspace(start, end, teeth)]
        return mix(*zip(times, self._random.uniform(0.7, 1, teeth), clicks, strict=True))

    def crackle(self, hertz: float, seconds: float, grains: int) -> Wave:
        """Dry rust: grains of noise, thick at first and thinning out."""
        times = seconds * np.linspace(0, 1, grains) ** 1.6 * self._random.uniform(0.8, 1, grains)
        gains = self._random.uniform(0.35, 1, grains) * np.linspace(1, 0.3, grains)
        fall = np.exp(-DIES_AWAY * _ramp(0.014))
        bands = hertz * self._random.uniform(0.6, 1.5, grains)
        snaps = [_faded(self._noise(band, 0.014) * fall, attack=0.0005) for band in bands]
        return mix(*zip(times, gains, snaps, strict=True))

    def _noise(self, hertz: float, seconds: float) -> Wave:
        """Noise in a band about an octave wide."""
        count = len(_ramp(seconds))
        octaves = np.log2(np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1) / (hertz * self._detune))
        return np.fft.irfft(np.fft.rfft(self._random.standard_normal(count)) * np.exp(-2.5 * octaves**2), count)


def mix(*parts: tuple[float, float, Wave]) -> Wave:
    """Adds up waves, each from a time in seconds and at a gain, and brings the peak to 1."""
    placed = [(round(start * RATE), gain * wave) for start, gain, wave in parts]
    total = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        total[start : start + len(wave)] += wave
    return _normalised(total)


def _ramp(seconds: float) -> Wave:
    return np.linspace(0, 1, round(seconds * RATE))


def _faded(wave: Wave, attack: float = 0.002) -> Wave:
    """Eases both ends, where a step would be heard as a click."""
    rise, fall = _ramp(attack), np.linspace(1, 0, len(wave) // 5)
    wave[: len(rise)] *= np.sin(rise * np.pi / 2) ** 2
    wave[-len(fall) :] *= np.sin(fall * np.pi / 2) ** 2
    return _normalised(wave)


def _normalised(wave: Wave) -> Wave:
    return wave / float(np.abs(wave).max())
