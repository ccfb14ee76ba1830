"""Ways to vary a strain. Each keeps its chords, and keeps a note of the chord on each downbeat."""

from collections.abc import Callable
from random import Random

from betafite.audio.music.notation import OCTAVE, Bar, Strain, Theme, Tone

Variation = Callable[[Theme, Strain, Random], Strain]


def plain(theme: Theme, strain: Strain, dice: Random) -> Strain:
    return strain


def ornamented(theme: Theme, strain: Strain, dice: Random) -> Strain:
    """Some long notes give their last step to a note that leads by step into the next."""
    pitches = [tone.pitch for bar in strain for tone in bar.tones]
    following, bars = iter([*pitches[1:], pitches[-1]]), []
    for bar in strain:
        tones = []
        for start, length, pitch in bar.tones:
            goal = next(following)
            passing = goal + (1 if pitch >= goal else -1)
            if length > 1 and abs(goal - pitch) > 1 and dice.random() < 0.6:
                tones += [Tone(start, length - 1, pitch), Tone(start + length - 1, 1, passing)]
            elif length >= 4 and dice.random() < 0.5 and bar is not strain[-1]:
                turn = start + length - 2
                tones += [Tone(start, length - 2, pitch), Tone(turn, 1, pitch + 1), Tone(turn + 1, 1, pitch)]
            else:
                tones.append(Tone(start, length, pitch))
        bars.append(Bar(bar.root, tuple(tones)))
    return tuple(bars)


def outline(theme: Theme, strain: Strain, dice: Random) -> Strain:
    """The first note of each bar, held."""
    return tuple(Bar(bar.root, (Tone(0, theme.steps - theme.division, bar.tones[0].pitch),)) for bar in strain)


def sequence(theme: Theme, strain: Strain, dice: Random) -> Strain:
    """The motif on every other chord, each time answered by the strain's own bar."""
    return _with_motif(theme.strain(theme.tune)[0], strain)


def mirrored(theme: Theme, strain: Strain, dice: Random) -> Strain:
    """A sequence of the motif upside down. It turns about its chord's third, so the root and the fifth swap."""
    root, tones = theme.strain(theme.tune)[0]
    upside_down = tuple(tone._replace(pitch=2 * (root + 2) - tone.pitch) for tone in tones)
    return _with_motif(Bar(root, upside_down), outline(theme, strain, dice))


def echo(theme: Theme, strain: Strain, dice: Random) -> Strain:
    """A rest for the melody, but for the motif once."""
    motif, heard = theme.strain(theme.tune)[0], dice.randrange(1, len(strain) - 1)
    return tuple(
        _moved(motif, bar.root, bar.tones[0].pitch) if index == heard else Bar(bar.root, ())
        for index, bar in enumerate(strain)
    )


def _with_motif(motif: Bar, strain: Strain) -> Strain:
    bars = list(strain)
    for index in range(0, len(bars), 2):
        before, after = bars[index - 1].tones[-1] if index else bars[0].tones[0], bars[index + 1].tones[0]
        bars[index] = _moved(motif, bars[index].root, (before.pitch + after.pitch) / 2)
    return tuple(bars)


def _moved(motif: Bar, root: int, near: float) -> Bar:
    """The motif on another chord, in the octave that brings its two ends nearest to a pitch."""
    by = root - motif.root
    by += OCTAVE * round((near - (motif.tones[0].pitch + motif.tones[-1].pitch) / 2 - by) / OCTAVE)
    return Bar(root, tuple(tone._replace(pitch=tone.pitch + by) for tone in motif.tones))
