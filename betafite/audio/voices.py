"""Every sound of the game. Brass rings, iron clanks and rust crackles. All that is tuned is in D major pentatonic."""

import random
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from betafite.audio.synthesis import BRASS, CHIME, GLASS, IRON, WOOD, Bench, Wave, mix

D3, A3, B3, D4, E4, FS4, A4, B4, D5, E5, FS5, A5, D6 = (
    440 * 2 ** (semitones / 12) for semitones in (-19, -12, -10, -7, -5, -3, 0, 2, 5, 7, 9, 12, 17)
)
DETUNES = (1.0, 0.97, 1.03, 0.985)
"""The takes of an untuned voice, since the very same step or bite again and again tires the ear."""


class Voice(NamedTuple):
    peak: float
    make: Callable[[Bench], Wave]
    tuned: bool = False


def _chimes(bench: Bench, gap: float, seconds: float, *notes: float) -> Wave:
    return mix(*((index * gap, 1, bench.ring(note, seconds, CHIME)) for index, note in enumerate(notes)))


def _twice(first: Wave, gap: float, gain: float, second: Wave) -> Wave:
    return mix((0, 1, first), (gap, gain, second))


VOICES = {
    # The interface.
    "click": Voice(0.14, lambda b: b.knock(780, 0.04)),
    "select": Voice(0.15, lambda b: _twice(b.knock(620, 0.04), 0.03, 0.7, b.ring(A5, 0.16, GLASS)), tuned=True),
    "refuse": Voice(0.26, lambda b: _twice(b.knock(210, 0.09), 0.085, 0.8, b.knock(175, 0.12))),
    "warn": Voice(0.22, lambda b: _twice(b.ring(B4, 0.3, BRASS), 0.13, 1, b.ring(B4, 0.5, BRASS)), tuned=True),
    "hint": Voice(0.18, lambda b: _chimes(b, 0.1, 0.7, E5, A5), tuned=True),
    "undo": Voice(0.15, lambda b: _twice(b.ratchet(760, 460, 3, 0.028), 0, 0.4, b.breath(1200, 500, 0.12))),
    "medal": Voice(0.22, lambda b: _twice(b.ring(A5, 0.8, BRASS), 0.07, 0.7, b.ring(D6, 1.1, CHIME)), tuned=True),
    "develop": Voice(
        0.18,
        lambda b: mix((0, 0.5, b.breath(400, 1100, 1.3)), (0, 0.6, b.hum(D4, 1.7)), (0.25, 0.5, b.hum(A4, 1.5))),
        tuned=True,
    ),
    # The plate.
    "crystal": Voice(0.22, lambda b: _twice(b.ring(D6, 0.35, GLASS), 0, 0.8, b.knock(420, 0.05)), tuned=True),
    "frisket": Voice(0.22, lambda b: _twice(b.knock(260, 0.08), 0, 0.5, b.breath(1800, 900, 0.09))),
    "lift": Voice(0.13, lambda b: _twice(b.breath(800, 1900, 0.11), 0, 0.6, b.knock(560, 0.04))),
    "expose": Voice(0.06, lambda b: b.hum(A3, 0.32), tuned=True),
    "counter": Voice(0.13, lambda b: b.knock(1500, 0.016)),
    # The automata. An act's voice is named by its verb.
    "step": Voice(0.2, lambda b: _twice(b.knock(330, 0.07, IRON), 0.075, 0.75, b.knock(390, 0.08, IRON))),
    "strike": Voice(0.32, lambda b: _twice(b.ring(D5, 0.6, BRASS), 0, 0.7, b.knock(300, 0.06)), tuned=True),
    "smash": Voice(0.42, lambda b: _twice(b.ring(150, 0.3, WOOD, bend=0.55), 0, 0.8, b.knock(A3, 0.7, IRON))),
    "thrust": Voice(0.28, lambda b: _twice(b.breath(900, 2400, 0.08), 0.05, 1.2, b.ring(A5, 0.45, BRASS)), tuned=True),
    "shove": Voice(0.34, lambda b: _twice(b.knock(165, 0.16), 0.02, 0.45, b.breath(600, 300, 0.22))),
    "wind": Voice(0.22, lambda b: b.ratchet(620, 860, 5, 0.045)),
    "crank": Voice(0.26, lambda b: b.ratchet(380, 820, 9, 0.052, slowing=0.93)),
    "slew": Voice(0.28, lambda b: _twice(b.knock(190, 0.25, IRON), 0.05, 0.6, b.ratchet(340, 300, 4, 0.06))),
    "tighten": Voice(0.08, lambda b: b.ring(E5, 0.14, CHIME, bend=1.12)),
    "slacken": Voice(0.06, lambda b: b.ring(E4, 0.12, CHIME, bend=0.88)),
    "wake": Voice(
        0.22, lambda b: _twice(b.ratchet(500, 900, 3, 0.03), 0.07, 1, _chimes(b, 0.08, 0.5, A4, D5)), tuned=True
    ),
    "seize": Voice(0.3, lambda b: _twice(b.ratchet(620, 260, 5, 0.03, 1.4), 0.24, 1.2, b.knock(130, 0.35, IRON))),
    # The blight.
    "chip": Voice(0.22, lambda b: b.crackle(1900, 0.09, 6)),
    "crumble": Voice(0.28, lambda b: _twice(b.crackle(1400, 0.38, 24), 0, 0.3, b.breath(700, 300, 0.35))),
    "throw": Voice(0.18, lambda b: _twice(b.breath(1000, 450, 0.15), 0.13, 0.9, b.knock(200, 0.09))),
    "bite": Voice(0.3, lambda b: _twice(b.crackle(1100, 0.13, 13), 0, 0.6, b.ring(190, 0.16, IRON, bend=0.8))),
    "climb": Voice(0.11, lambda b: b.crackle(800, 0.15, 7)),
    "arrive": Voice(0.16, lambda b: _twice(b.breath(260, 620, 0.3), 0.1, 0.7, b.crackle(1200, 0.2, 8))),
    # The clock.
    "tick": Voice(0.3, lambda b: _twice(b.knock(880, 0.05), 0.11, 0.9, b.knock(D5, 0.1))),
    "turn": Voice(0.16, lambda b: _twice(b.ratchet(230, 230, 6, 0.042), 0, 0.5, b.breath(170, 210, 0.3))),
    "won": Voice(0.3, lambda b: _chimes(b, 0.11, 1.7, D4, FS4, A4, D5, FS5), tuned=True),
    "lost": Voice(0.3, lambda b: _chimes(b, 0.26, 1.6, FS4, B3, D3), tuned=True),
}


@cache
def wave(name: str, take: int) -> Wave:
    voice = VOICES[name]
    return voice.peak * voice.make(Bench(take, DETUNES[take]))


def rehearse() -> None:
    """Makes the tuned voices ahead of need, as they are the long ones."""
    for name, voice in VOICES.items():
        if voice.tuned:
            wave(name, 0)


def pcm(name: str, volume: float) -> bytes:
    """Signed 16-bit samples. Squaring the volume makes its steps sound even."""
    name = name if name in VOICES else "strike"  # A new act needs no voice of its own.
    take = 0 if VOICES[name].tuned else random.randrange(len(DETUNES))
    return np.round(wave(name, take) * volume**2 * 32_767).astype(np.int16).tobytes()
