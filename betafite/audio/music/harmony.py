"""Voice leading: a bass and two inner voices under a melody, by the cheapest path through all voicings."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from betafite.audio.music.notation import OCTAVE, Bar, Strain

BASS, INNER = range(-12, -3), range(-5, 6)
"""E2 to F3, and E3 to A4."""
UNISON, THIRD, FIFTH = 0, 2, 4
FORBIDDEN = 100


class Voicing(NamedTuple):
    voices: tuple[int, ...]
    """The bass, the tenor and the alto, and then the melody's downbeat if it has one."""
    perfect: frozenset[tuple[int, int, int]]
    """Each pair of voices that is a fifth or an octave apart, and which of the two."""
    cost: float


def harmonise(strain: Strain, lift: int, before: Voicing | None) -> list[Voicing]:
    """A voicing for each bar, which goes on from `before`. The first and the last are in root position if they can."""
    paths: list[tuple[float, list[Voicing]]] = [(0, [before] if before else [])]
    for index, bar in enumerate(strain):
        extended = []
        for voicing in _voicings(bar, lift, inversion_cost=12 if index in (0, len(strain) - 1) else 3):
            cost, path = min(
                ((cost + (_motion(path[-1], voicing) if path else 0), path) for cost, path in paths),
                key=lambda each: each[0],
            )
            extended.append((cost + voicing.cost, [*path, voicing]))
        paths = extended
    return min(paths, key=lambda each: each[0])[1][-len(strain) :]


def _voicings(bar: Bar, lift: int, inversion_cost: float) -> Iterator[Voicing]:
    melody = tuple(tone.pitch for tone in bar.tones[:1])
    inner = [pitch + lift for pitch in INNER if bar.in_chord(pitch + lift)]
    for bass in (pitch + lift for pitch in BASS if (pitch + lift - bar.root) % OCTAVE in (UNISON, THIRD)):
        for tenor, alto in combinations(inner, 2):
            voices = (bass, tenor, alto, *melody)
            members = [(pitch - bar.root) % OCTAVE for pitch in voices]
            if tenor <= bass or alto - tenor > OCTAVE or not {UNISON, THIRD} <= set(members):
                continue
            cost = inversion_cost * (members[0] == THIRD) + 2 * (FIFTH not in members) + 2 * (members.count(THIRD) > 1)
            cost += 6 * (tenor - bass < FIFTH)  # Low voices that lie close are muddy.
            cost += sum(2 * (alto >= pitch) for pitch in melody)
            pairs = (
                (low, high, (voices[high] - voices[low]) % OCTAVE) for low, high in combinations(range(len(voices)), 2)
            )
            yield Voicing(voices, frozenset(pair for pair in pairs if pair[2] in (UNISON, FIFTH)), cost)


def _motion(before: Voicing, after: Voicing) -> float:
    """Inner voices move as little as they can, the bass is freer, and no two move in fifths or octaves."""
    bass, tenor, alto = (abs(after.voices[voice] - before.voices[voice]) for voice in range(3))
    parallels = sum(before.voices[low] != after.voices[low] for low, _, _ in before.perfect & after.perfect)
    return 0.4 * bass + 4 * (bass > FIFTH) + (tenor**2 + alto**2) / 2 + FORBIDDEN * parallels
