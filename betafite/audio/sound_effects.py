"""The sound effects. Brass rings, iron clanks and rust crackles. All that is tuned is in D major pentatonic."""

import random
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from betafite.audio.synthesis import BRASS, CHIME, GLASS, HORN, IRON, PURE, WOOD, Synth, Wave, mix

D3, A3, B3, D4, E4, FS4, A4, B4, D5, E5, FS5, A5, D6 = (
    440 * 2 ** (semitones / 12) for semitones in (-19, -12, -10, -7, -5, -3, 0, 2, 5, 7, 9, 12, 17)
)
DETUNES = (1.0, 0.97, 1.03, 0.985)
"""The pitches of an untuned effect's variants, since one sound repeated exactly is tiring."""


class Effect(NamedTuple):
    """How loud it is, and how to make it. A `tuned` one is musical notes, so its pitch never varies."""

    peak: float
    make: Callable[[Synth], Wave]
    tuned: bool = False


def _chimes(synth: Synth, gap: float, seconds: float, *notes: float) -> Wave:
    return mix(*((index * gap, 1, synth.ring(note, seconds, CHIME)) for index, note in enumerate(notes)))


def _pair(first: Wave, gap: float, gain: float, second: Wave) -> Wave:
    return mix((0, 1, first), (gap, gain, second))


def _develop(s: Synth) -> Wave:
    return mix((0, 0.5, s.breath(400, 1100, 1.3)), (0, 0.6, s.hum(D4, 1.7)), (0.25, 0.5, s.hum(A4, 1.5)))


def _burst(s: Synth) -> Wave:
    return mix(
        (0, 1, s.ring(330, 0.2, WOOD, bend=0.25)),
        (0, 0.55, s.breath(1700, 400, 0.3)),
        (0.08, 0.45, s.crackle(2000, 0.35, 16)),
    )


def _flaw(s: Synth) -> Wave:
    """Cracked glass does not ring: two dull notes that grate."""
    return mix(
        (0, 1, s.knock(1320, 0.07, GLASS)), (0, 0.8, s.ring(1410, 0.07, GLASS)), (0.06, 0.7, s.crackle(2500, 0.12, 5))
    )


def _cleared(s: Synth) -> Wave:
    """A sweep of air, and a peal that falls where that of any other win rises."""
    return mix(
        (0, 0.3, s.breath(400, 2200, 0.4)),
        (0.25, 1, _chimes(s, 0.13, 1.7, D6, A5, FS5, E5, D5)),
        (0.77, 0.7, s.ring(D4, 1.8, BRASS)),
    )


EFFECTS = {
    # The interface.
    "click": Effect(0.14, lambda s: s.knock(780, 0.04)),
    "select": Effect(0.15, lambda s: _pair(s.knock(620, 0.04), 0.03, 0.7, s.ring(A5, 0.16, GLASS)), tuned=True),
    "refuse": Effect(0.26, lambda s: _pair(s.knock(210, 0.09), 0.085, 0.8, s.knock(175, 0.12))),
    "flaw": Effect(0.24, _flaw),
    "warn": Effect(0.22, lambda s: _pair(s.ring(B4, 0.3, BRASS), 0.13, 1, s.ring(B4, 0.5, BRASS)), tuned=True),
    "hint": Effect(0.18, lambda s: _chimes(s, 0.1, 0.7, E5, A5), tuned=True),
    "undo": Effect(0.15, lambda s: _pair(s.ratchet(760, 460, 3, 0.028), 0, 0.4, s.breath(1200, 500, 0.12))),
    "medal": Effect(0.22, lambda s: _pair(s.ring(A5, 0.8, BRASS), 0.07, 0.7, s.ring(D6, 1.1, CHIME)), tuned=True),
    "develop": Effect(0.18, _develop, tuned=True),
    # The plate.
    "crystal": Effect(0.22, lambda s: _pair(s.ring(D6, 0.35, GLASS), 0, 0.8, s.knock(420, 0.05)), tuned=True),
    "prism": Effect(
        0.2,
        lambda s: mix(*((0.035 * n, 1, s.ring(note, 0.4, GLASS)) for n, note in enumerate((FS5, A5, 2 * E5, 2 * A5)))),
        tuned=True,
    ),
    "needle": Effect(
        0.17, lambda s: _pair(s.breath(1500, 2500, 0.06), 0.04, 1.6, s.ring(4 * B4, 0.55, GLASS)), tuned=True
    ),
    "salt": Effect(0.16, lambda s: _pair(s.breath(2700, 2200, 0.34), 0.02, 0.8, s.crackle(2600, 0.3, 40))),
    "frisket": Effect(0.22, lambda s: _pair(s.knock(260, 0.08), 0, 0.5, s.breath(1800, 900, 0.09))),
    "lift": Effect(0.13, lambda s: _pair(s.breath(800, 1900, 0.11), 0, 0.6, s.knock(560, 0.04))),
    "expose": Effect(0.06, lambda s: s.hum(A3, 0.32), tuned=True),
    "counter": Effect(0.13, lambda s: s.knock(1500, 0.016)),
    # The automata. An act's effect is named by its verb.
    "step": Effect(0.2, lambda s: _pair(s.knock(330, 0.07, IRON), 0.075, 0.75, s.knock(390, 0.08, IRON))),
    "strike": Effect(0.32, lambda s: _pair(s.ring(D5, 0.6, BRASS), 0, 0.7, s.knock(300, 0.06)), tuned=True),
    "smash": Effect(0.42, lambda s: _pair(s.ring(150, 0.3, WOOD, bend=0.55), 0, 0.8, s.knock(A3, 0.7, IRON))),
    "thrust": Effect(0.28, lambda s: _pair(s.breath(900, 2400, 0.08), 0.05, 1.2, s.ring(A5, 0.45, BRASS)), tuned=True),
    "shove": Effect(0.34, lambda s: _pair(s.knock(165, 0.16), 0.02, 0.45, s.breath(600, 300, 0.22))),
    "wind": Effect(0.22, lambda s: s.ratchet(620, 860, 5, 0.045)),
    "crank": Effect(0.26, lambda s: s.ratchet(380, 820, 9, 0.052, slowing=0.93)),
    "slew": Effect(0.28, lambda s: _pair(s.knock(190, 0.25, IRON), 0.05, 0.6, s.ratchet(340, 300, 4, 0.06))),
    "tighten": Effect(0.08, lambda s: s.ring(E5, 0.14, CHIME, bend=1.12)),
    "slacken": Effect(0.06, lambda s: s.ring(E4, 0.12, CHIME, bend=0.88)),
    "wake": Effect(
        0.22, lambda s: _pair(s.ratchet(500, 900, 3, 0.03), 0.07, 1, _chimes(s, 0.08, 0.5, A4, D5)), tuned=True
    ),
    "seize": Effect(0.3, lambda s: _pair(s.ratchet(620, 260, 5, 0.03, 1.4), 0.24, 1.2, s.knock(130, 0.35, IRON))),
    "ratchet": Effect(
        0.22, lambda s: _pair(s.ratchet(1000, 1400, 3, 0.03), 0.09, 1, s.ring(2 * B4, 0.35, BRASS)), tuned=True
    ),
    "barbs": Effect(
        0.2, lambda s: _pair(s.ring(1500, 0.09, IRON, bend=1.2), 0.04, 0.8, s.ring(1750, 0.12, IRON, bend=1.2))
    ),
    # The blight.
    "chip": Effect(0.22, lambda s: s.crackle(1900, 0.09, 6)),
    "crumble": Effect(0.28, lambda s: _pair(s.crackle(1400, 0.38, 24), 0, 0.3, s.breath(700, 300, 0.35))),
    "throw": Effect(0.18, lambda s: _pair(s.breath(1000, 450, 0.15), 0.13, 0.9, s.knock(200, 0.09))),
    "bite": Effect(0.3, lambda s: _pair(s.crackle(1100, 0.13, 13), 0, 0.6, s.ring(190, 0.16, IRON, bend=0.8))),
    "climb": Effect(0.11, lambda s: s.crackle(800, 0.15, 7)),
    "arrive": Effect(0.16, lambda s: _pair(s.breath(260, 620, 0.3), 0.1, 0.7, s.crackle(1200, 0.2, 8))),
    "scale": Effect(0.15, lambda s: s.ratchet(520, 440, 4, 0.035, 1.2)),
    "glance": Effect(0.26, lambda s: _pair(s.knock(480, 0.06, IRON), 0.02, 0.7, s.ring(1250, 0.28, IRON, bend=0.7))),
    "blister": Effect(0.12, lambda s: _pair(s.ring(380, 0.22, CHIME, bend=1.9), 0.03, 0.3, s.crackle(1500, 0.16, 9))),
    "burst": Effect(0.38, _burst),
    "seep": Effect(
        0.13, lambda s: _pair(s.ring(850, 0.07, PURE, bend=2.4), 0.12, 0.7, s.ring(640, 0.09, PURE, bend=2.4))
    ),
    "gall": Effect(0.17, lambda s: _pair(s.ring(165, 0.45, HORN, bend=1.15), 0, 0.35, s.crackle(600, 0.2, 8))),
    "barge": Effect(0.34, lambda s: _pair(s.knock(140, 0.24, HORN), 0.11, 0.8, s.ratchet(330, 210, 4, 0.04))),
    "nest": Effect(
        0.2,
        lambda s: mix(*((0.04 * n, 1, s.knock(hertz, 0.06)) for n, hertz in enumerate((250, 330, 275, 360, 240, 300)))),
    ),
    "bud": Effect(0.18, lambda s: _pair(s.crackle(700, 0.12, 10), 0.12, 1.5, s.ring(230, 0.09, PURE, bend=3.5))),
    # Open glass, and grinders.
    "beam": Effect(0.07, lambda s: s.hum(FS5, 0.3), tuned=True),
    "burn": Effect(0.2, lambda s: _pair(s.hum(FS5, 0.18), 0.05, 3.2, s.crackle(2400, 0.3, 44)), tuned=True),
    "shade": Effect(0.1, lambda s: _pair(s.breath(520, 150, 0.45), 0, 0.7, s.hum(B3 / 2, 0.45)), tuned=True),
    "grind": Effect(0.26, lambda s: _pair(s.ratchet(290, 240, 16, 0.019), 0, 0.9, s.crackle(1000, 0.3, 26))),
    # The clock.
    "tick": Effect(0.3, lambda s: _pair(s.knock(880, 0.05), 0.11, 0.9, s.knock(D5, 0.1))),
    "turn": Effect(0.16, lambda s: _pair(s.ratchet(230, 230, 6, 0.042), 0, 0.5, s.breath(170, 210, 0.3))),
    "won": Effect(0.3, lambda s: _chimes(s, 0.11, 1.7, D4, FS4, A4, D5, FS5), tuned=True),
    "cleared": Effect(0.3, _cleared, tuned=True),
    "lost": Effect(0.3, lambda s: _chimes(s, 0.26, 1.6, FS4, B3, D3), tuned=True),
}


@cache
def wave(name: str, variant: int) -> Wave:
    effect = EFFECTS[name]
    return effect.peak * effect.make(Synth(variant, DETUNES[variant]))


def preload() -> None:
    """Makes the tuned effects in advance, as they are the long ones."""
    for name, effect in EFFECTS.items():
        if effect.tuned:
            wave(name, 0)


def pcm(name: str, volume: float) -> bytes:
    """Signed 16-bit samples. Squaring the volume makes its steps sound even."""
    name = name if name in EFFECTS else "strike"  # A new act needs no effect of its own.
    variant = 0 if EFFECTS[name].tuned else random.randrange(len(DETUNES))
    return np.round(wave(name, variant) * volume**2 * 32_767).astype(np.int16).tobytes()
