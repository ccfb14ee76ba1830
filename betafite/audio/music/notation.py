"""How a theme is written down.

A pitch is a count of scale steps from the C or C sharp of middle C's octave, so a moved tune stays in its key.
Notes are written as in ABC notation: `C` to `B`, then `c` to `b`, `'` for an octave more, `z` for a rest, and then a
length in steps of the beat. Each bar starts with the root of its triad, as in `G: d4 B2`.
"""

import re
from typing import NamedTuple

LETTERS = "CDEFGAB"
OCTAVE = len(LETTERS)
NATURALS = (0, 2, 4, 5, 7, 9, 11)
MODES = ("ionian", "dorian", "phrygian", "lydian", "mixolydian", "aeolian")
MIDDLE_C = 60
NOTE = re.compile(r"([A-Ga-gz])('?)(\d*)")


class Tone(NamedTuple):
    """A note of a melody. Its start in the bar and its length are in steps of the beat."""

    start: int
    length: int
    pitch: int


class Bar(NamedTuple):
    root: int
    tones: tuple[Tone, ...]

    def in_chord(self, pitch: int) -> bool:
        return (pitch - self.root) % OCTAVE in (0, 2, 4)


Strain = tuple[Bar, ...]


class Theme(NamedTuple):
    key: str
    """A tonic and a mode, such as `F# phrygian`."""
    beats: int
    """In a bar. A beat is a second of the clock."""
    division: int
    """Steps in a beat."""
    lead: str
    second: str
    """The instrument that takes the tune in turn with the lead."""
    tune: str
    """Eight bars. The first is the motif."""
    middle: str
    """Four bars that lead back to the tune."""
    octave: int = 0
    """By how many octaves the melody sounds above what is written."""
    lift: int = 0
    """By how many scale steps the accompaniment lies above its usual range."""

    @property
    def steps(self) -> int:
        return self.beats * self.division

    def strain(self, text: str) -> Strain:
        return tuple(self._bar(*bar.split(":")) for bar in text.split("|"))

    def midi(self, pitch: int) -> int:
        tonic, mode = self.key.split()
        letter, first = LETTERS.index(tonic[0]), MODES.index(mode)
        octaves, degree = divmod(pitch - letter + first, OCTAVE)
        return MIDDLE_C + NATURALS[letter] + tonic.count("#") + 12 * octaves + NATURALS[degree] - NATURALS[first]

    def _bar(self, root: str, notes: str) -> Bar:
        tones, start = [], 0
        for letter, higher, digits in NOTE.findall(notes):
            length, octaves = int(digits or 1), self.octave + letter.islower() + len(higher)
            if letter != "z":
                tones.append(Tone(start, length, LETTERS.index(letter.upper()) + OCTAVE * octaves))
            start += length
        assert start == self.steps, f"{notes} is not one bar"
        return Bar(LETTERS.index(root.strip()), tuple(tones))
