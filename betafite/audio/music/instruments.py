"""The music's instruments. Every note starts and ends at rest, and all are about equally loud."""

from functools import lru_cache
from math import pi, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RATE = 22_050
"""Half the effects' rate, and so half the work. No partial is above `HIGHEST_HZ`."""
HIGHEST_HZ = 7_000
TABLE = 4096

Samples = NDArray[np.floating]
Partials = tuple[tuple[float, float, float], ...]
"""Each is a multiple of the pitch, a strength, and the seconds in which it falls to 1/e at A4."""


class Struck(NamedTuple):
    partials: Partials
    attack: float
    rings_on: float
    """The seconds over which it is damped once its written length is over."""


class Bowed(NamedTuple):
    harmonics: tuple[float, ...]
    attack: float
    rings_on: float
    vibrato: float
    """Its depth, as a share of the pitch."""
    detunes: tuple[float, ...] = (1.0,)
    """One for each player."""


def _string(pluck_at: float, slope: float, seconds: float, sharp: float = 1.0) -> Partials:
    """A string lacks the harmonics that have a node where it is plucked."""
    return tuple((n * sharp, abs(sin(pi * n * pluck_at)) / n**slope, seconds / n**0.8) for n in range(1, 9))


TINE = ((1, 1, 1.1), (1.0015, 0.35, 1.4), (2, 0.1, 0.6), (3, 0.05, 0.3), (6.27, 0.3, 0.09))
"""A comb has two tines to a note, and a tine's second mode is at 6.27 times its first."""
BELL_HUM = ((0.5, 0.3, 2.4), (1, 1, 1.7), (1.003, 0.3, 1.7), (2, 0.55, 1.1))
BELL_STRIKE = ((2.38, 0.14, 0.3), (3, 0.25, 0.6), (4.16, 0.16, 0.3), (5.43, 0.08, 0.15))
"""Its minor third is faint and brief, or it would sour a major chord."""

INSTRUMENTS: dict[str, Struck | Bowed] = {
    "music box": Struck(TINE, 0.002, 1.2),
    "celesta": Struck(((1, 1, 0.9), (2, 0.22, 0.5), (2.76, 0.06, 0.08), (4, 0.1, 0.25)), 0.005, 0.9),
    "bell": Struck(BELL_HUM + BELL_STRIKE, 0.003, 1.8),
    "harp": Struck(_string(0.23, 1.45, 0.8), 0.006, 0.7),
    "dulcimer": Struck(_string(0.14, 1.3, 1.4) + _string(0.14, 1.6, 0.9, sharp=1.002)[:4], 0.003, 0.9),
    "marimba": Struck(((1, 1, 0.4), (3.98, 0.3, 0.1), (9.2, 0.06, 0.03)), 0.003, 0.8),
    "escapement": Struck(((1, 1, 0.025), (2.57, 0.5, 0.012), (4.64, 0.2, 0.008)), 0.001, 0.05),
    "viol": Bowed((1, 0.62, 0.48, 0.24, 0.26, 0.13, 0.1, 0.06, 0.045, 0.03, 0.02), 0.22, 0.35, 0.0045),
    "strings": Bowed((1, 0.55, 0.3, 0.17, 0.11, 0.06, 0.04, 0.02), 0.9, 0.8, 0.002, (1.0, 1.0028, 0.9981)),
    "glass": Bowed((1, 0.1, 0.05, 0.012), 0.35, 0.8, 0.0006, (1.0, 1.002)),
    "pipe": Bowed((1, 0.1, 0.3, 0.04, 0.08, 0.01, 0.02), 0.12, 0.25, 0.002),
}
BOWED_LEVEL = 0.6
"""A note that is held seems louder than one that dies away."""


@lru_cache(maxsize=64)
def note(instrument: str, midi: int, length: float) -> Samples:
    body, hertz = INSTRUMENTS[instrument], 440 * 2 ** ((midi - 69) / 12)
    time = np.arange(round((length + body.rings_on) * RATE), dtype=np.float32) / RATE
    wave = _struck(body, hertz, time) if isinstance(body, Struck) else _bowed(body, hertz, time)
    attack, release = round(min(body.attack, length) * RATE), round(body.rings_on * RATE)
    wave[:attack] *= ease(attack)
    wave[-release:] *= ease(release)[::-1]
    return wave


def ease(samples: int) -> Samples:
    """A smooth rise from 0 to 1."""
    return np.sin(np.linspace(0, np.pi / 2, samples, dtype=np.float32)) ** 2


def _struck(body: Struck, hertz: float, time: Samples) -> Samples:
    """Low notes ring for longer."""
    wave, stretch = np.zeros_like(time), (440 / hertz) ** 0.35
    partials = [partial for partial in body.partials if partial[0] * hertz < HIGHEST_HZ]
    for ratio, strength, seconds in partials:
        heard = time[: round(9 * seconds * stretch * RATE)]
        wave[: len(heard)] += (
            strength * np.sin(2 * np.pi * ratio * hertz * heard) * np.exp(heard / -(seconds * stretch))
        )
    wave /= np.abs(wave).max()
    return wave


def _bowed(body: Bowed, hertz: float, time: Samples) -> Samples:
    """One cycle is read round and round, with a vibrato that sets in late and a bow that swells."""
    turn = np.arange(TABLE, dtype=np.float32) * (2 * np.pi / TABLE)
    cycle = np.zeros_like(turn)
    for number, strength in enumerate(body.harmonics[: int(HIGHEST_HZ / hertz)], 1):
        cycle += strength * np.sin(number * turn + number**2)  # Scattered phases keep the peak low.
    wave = np.zeros_like(time)
    for player, detune in enumerate(body.detunes):
        speed = 2 * np.pi * (4.9 + 0.45 * player)
        wobble = body.vibrato / speed * np.minimum(time, 1) * np.sin(speed * time + np.sin(1.7 * time + hertz))
        cycles = (time.astype(np.float64) + wobble) * (hertz * detune)
        wave += cycle[(cycles * TABLE).astype(np.int64) % TABLE] / (1 + 2.5 * player)
    wave *= 0.75 + 0.25 * np.sin(time * (np.pi / time[-1]))
    wave *= BOWED_LEVEL / np.abs(wave).max()
    return wave
