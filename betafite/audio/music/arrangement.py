"""Turns a theme into notes without end. Each note says at what danger it joins in."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from betafite.audio.music.harmony import Voicing, harmonise
from betafite.audio.music.notation import OCTAVE, Strain, Theme
from betafite.audio.music.variations import Variation, echo, mirrored, ornamented, outline, plain, sequence

ALWAYS, CHORDS, BROKEN_CHORDS, PULSE, ALARM = -1.0, 0.05, 0.25, 0.45, 0.7
"""The danger above which each layer is heard."""


class Note(NamedTuple):
    start: float
    """In seconds, as its length is."""
    length: float
    midi: int
    instrument: str
    gain: float
    pan: float
    joins_at: float


class Section(NamedTuple):
    strain: str
    vary: Variation
    player: str
    chords_from: float = CHORDS


FORM = (
    Section("tune", plain, "lead"),
    Section("middle", plain, "second", ALWAYS),
    Section("tune", ornamented, "lead", ALWAYS),
    Section("middle", echo, "lead"),
    Section("tune", outline, "second"),
    Section("middle", sequence, "lead", ALWAYS),
    Section("tune", plain, "second", ALWAYS),
    Section("middle", ornamented, "lead"),
    Section("tune", echo, "second", ALWAYS),
    Section("tune", mirrored, "lead"),
    Section("middle", outline, "second", ALWAYS),
    Section("tune", ornamented, "second"),
    Section("middle", mirrored, "lead", ALWAYS),
    Section("tune", sequence, "lead"),
    Section("middle", echo, "second"),
    Section("tune", outline, "lead", ALWAYS),
    Section("middle", sequence, "second"),
)
"""104 bars, which is over five minutes in the shortest metre. Ornaments and figures are new on each round."""


def sections(theme: Theme) -> Iterator[list[list[Note]]]:
    """Each section as a list of beats, and each beat as the notes that start in it, timed from the beat."""
    last = None
    for number in count():
        section, dice = FORM[number % len(FORM)], Random(f"{theme.key} {number}")
        strain = section.vary(theme, theme.strain(getattr(theme, section.strain)), dice)
        voicings = harmonise(strain, theme.lift, last)
        last = voicings[-1]
        beats: list[list[Note]] = [[] for _ in range(len(strain) * theme.beats)]
        for note in (
            *_melody(theme, strain, getattr(theme, section.player), dice),
            *_inner_voices(theme, voicings, section.chords_from, dice),
            *_bass(theme, voicings),
            *_figures(theme, voicings, dice),
        ):
            beats[int(note.start)].append(note._replace(start=note.start % 1))
        yield beats


def _melody(theme: Theme, strain: Strain, instrument: str, dice: Random) -> Iterator[Note]:
    """It swells towards the middle of the strain, and leans on the downbeats."""
    for index, bar in enumerate(strain):
        swell = 1 - 0.4 * abs(index / len(strain) - 0.55)
        for start, length, pitch in bar.tones:
            stress = 1 if start == 0 else 0.7 if start % theme.division else 0.85
            at, gain = index * theme.beats + start / theme.division, swell * stress * dice.uniform(0.9, 1)
            yield Note(at, length / theme.division, theme.midi(pitch), instrument, gain, 0.1, ALWAYS)


def _inner_voices(theme: Theme, voicings: list[Voicing], joins_at: float, dice: Random) -> Iterator[Note]:
    """A voice that falls by a step may do so a beat late, as a suspension, if no other voice has its new note."""
    for voice, pan in ((1, -0.5), (2, 0.5)):
        pitches, starts = [each.voices[voice] for each in voicings], [0]
        for index, voicing in enumerate(voicings[1:], 1):
            alone = sum((other - pitches[index]) % OCTAVE == 0 for other in voicing.voices) == 1
            suspended = alone and pitches[index - 1] == pitches[index] + 1 and dice.random() < 0.6
            starts.append(index * theme.beats + suspended)
        for pitch, start, end in zip(pitches, starts, [*starts[1:], len(voicings) * theme.beats], strict=True):
            yield Note(start, end - start, theme.midi(pitch), "strings", 0.27, pan, joins_at)


def _bass(theme: Theme, voicings: list[Voicing]) -> Iterator[Note]:
    """Plucked once a bar. With danger it is bowed too, then beats with the clock, and at last a bell tolls."""
    for index, voicing in enumerate(voicings):
        at, bass = index * theme.beats, theme.midi(voicing.voices[0])
        yield Note(at, theme.beats, bass, "harp", 0.55, -0.1, ALWAYS)
        yield Note(at, theme.beats, bass, "strings", 0.3, 0, BROKEN_CHORDS)
        yield Note(at, theme.beats, bass + 12, "bell", 0.45, -0.3, ALARM)
        for beat in range(theme.beats):
            yield Note(at + beat, 0.1, 81 if beat else 74, "escapement", 0.16, 0.4, PULSE)
            if beat:
                yield Note(at + beat, 0.3, bass, "harp", 0.45, -0.1, PULSE)


def _figures(theme: Theme, voicings: list[Voicing], dice: Random) -> Iterator[Note]:
    """The inner voices as broken chords: on the beats, and in the worst danger between them, an octave higher."""
    voice = dice.randrange(2)
    figure = [1 + (voice + beat) % 2 for beat in range(theme.beats)]
    for index, voicing in enumerate(voicings):
        for step in range(theme.division, theme.steps):
            beat, part = divmod(step, theme.division)
            at = index * theme.beats + step / theme.division
            if not part:
                yield Note(at, 1, theme.midi(voicing.voices[figure[beat]]), "harp", 0.4, -0.6, BROKEN_CHORDS)
            else:
                pitch = voicing.voices[1 + (figure[beat] + part + 1) % 2] + OCTAVE
                yield Note(at, 0.3, theme.midi(pitch), "dulcimer", 0.3, 0.6, ALARM)
