"""What a machine can check of the music: its notes, and then its samples."""

from functools import cache
from itertools import combinations, islice, pairwise
from random import Random

import numpy as np
import pytest

from betafite.audio.music import arrangement, instruments, mixer
from betafite.audio.music.arrangement import FORM, sections
from betafite.audio.music.cues import ENDING, MENU, MusicCue, Scene
from betafite.audio.music.harmony import harmonise
from betafite.audio.music.instruments import INSTRUMENTS, RATE
from betafite.audio.music.mixer import Mixer
from betafite.audio.music.switch import CLOSE_AFTER_S, MusicSwitch
from betafite.audio.music.themes import THEMES

FIVE_MINUTES = 300
MOST_PEAK = 0.35
"""The effects may have the rest."""
D_PENTATONIC = {2, 4, 6, 9, 11}
each_theme = pytest.mark.parametrize("number", range(len(THEMES)))


@cache
def beats(number):
    """A whole round of the form, and the start of the next."""
    return [beat for section in islice(sections(THEMES[number]), len(FORM) + 1) for beat in section]


def played(made, seconds):
    return np.hstack([made.next_second() for _ in range(seconds)])


def mixer_of(theme, danger=0.0, volume=1.0):
    return Mixer(MusicCue(Scene(theme, danger), volume))


def decibels(samples):
    return 10 * np.log10(np.mean(samples**2))


def share_above(samples, hertz):
    energy = np.abs(np.fft.rfft(samples * np.hanning(samples.shape[-1]))) ** 2
    return energy[..., round(hertz * samples.shape[-1] / RATE) :].sum() / energy.sum()


def test_the_themes_differ_in_key_motif_and_instruments():
    def motif(theme):
        tones = [tone for bar in theme.strain(theme.tune)[:2] for tone in bar.tones]
        return tuple(after.pitch - before.pitch for before, after in pairwise(tones))

    assert len(THEMES) == ENDING + 1
    for trait in (lambda theme: theme.key, lambda theme: (theme.lead, theme.second)):
        assert len(set(map(trait, THEMES))) == len(THEMES)
    assert len(set(map(motif, THEMES))) == len(THEMES) - 1 and motif(THEMES[ENDING]) == motif(THEMES[MENU])
    assert all(one.lead != other.lead for one, other in pairwise(THEMES[:MENU]))
    cellar, lantern = (theme.midi(theme.strain(theme.tune)[0].tones[0].pitch) for theme in (THEMES[0], THEMES[11]))
    assert lantern - cellar > 12


def test_the_notation_gives_the_pitches_of_the_key():
    theme = THEMES[9]._replace(key="F# phrygian", beats=4, division=2)
    (bar,) = theme.strain("F: F G A B c d e f'")
    assert [theme.midi(tone.pitch) for tone in bar.tones] == [66, 67, 69, 71, 73, 74, 76, 90]


@each_theme
def test_the_voices_are_well_led_in_every_variation(number):
    theme, voicings = THEMES[number], []
    assert {theme.midi(pitch) % 12 for pitch in range(7)} >= D_PENTATONIC
    for section in FORM:
        strain = section.vary(theme, theme.strain(getattr(theme, section.strain)), Random(0))
        for bar in strain:
            assert theme.midi(bar.root + 4) - theme.midi(bar.root) == 7, "a diminished chord"
            assert all(bar.in_chord(tone.pitch) for tone in bar.tones[:1])
        voicings += harmonise(strain, theme.lift, voicings[-1] if voicings else None)
    chords = [[theme.midi(pitch) for pitch in voicing.voices] for voicing in voicings]
    for before, after in pairwise(chords):
        assert after[0] < after[1] < after[2]
        for low, high in combinations(range(min(len(before), len(after))), 2):
            was, now = (before[high] - before[low]) % 12, (after[high] - after[low]) % 12
            assert not (was == now in (0, 7) and before[low] != after[low]), "parallel fifths or octaves"
    moves = np.abs(np.diff([chord[1:3] for chord in chords], axis=0))
    assert moves.max() <= 7 and moves.mean() < 2.2


@each_theme
def test_it_keeps_the_clock_is_sparse_and_thickens_and_does_not_loop(number):
    notes = [note for beat in beats(number) for note in beat]
    steps = np.array([note.start for note in notes]) * THEMES[number].division
    assert np.allclose(steps, steps.round())
    assert max(note.start + note.length + INSTRUMENTS[note.instrument].rings_on for note in notes) <= mixer.AHEAD_S
    rates = [sum(note.joins_at < danger for note in notes) / len(beats(number)) for danger in (0, 0.2, 0.4, 0.6, 1)]
    assert rates == sorted(set(rates)) and rates[0] < 1.5 and rates[-1] > 3 * rates[0]

    calm = [
        tuple((note.start, note.midi, note.instrument) for note in beat if note.joins_at == arrangement.ALWAYS)
        for beat in beats(number)[: FIVE_MINUTES + 20]
    ]
    passages = [tuple(calm[start : start + 20]) for start in range(FIVE_MINUTES)]
    assert len(set(passages)) == FIVE_MINUTES


@pytest.mark.parametrize("name", INSTRUMENTS)
def test_a_note_is_in_tune_and_starts_and_ends_at_rest(name):
    for midi, hertz in ((45, 110), (69, 440), (93, 1760)):
        wave = instruments.note(name, midi, 1.0)
        assert np.abs(np.fft.rfft(wave, 4 * RATE)).argmax() / 4 == pytest.approx(hertz, rel=0.01)
        assert np.abs(wave[[0, -1]]).max() < 1e-6 and 0.3 < np.abs(wave).max() <= 1
        assert share_above(wave, 8000) < 1e-4


@each_theme
def test_it_is_soft_warm_and_wide_and_leaves_room_for_the_effects(number):
    calm, tense = played(mixer_of(number), 16), played(mixer_of(number, 1), 24)[:, 8 * RATE :]
    assert -32 < decibels(calm) < -25 and decibels(calm) + 1.5 < decibels(tense) < -22
    assert np.abs(tense).max() < MOST_PEAK and abs(tense.mean()) < 1e-3
    assert share_above(tense[0], 5000) < 0.01 and share_above(tense[0], 50) > 0.995
    assert 0.5 < np.corrcoef(tense)[0, 1] < 0.99


def test_danger_comes_and_goes_by_degrees():
    made, heard = mixer_of(0, 1), [0.0]
    for second in range(30):
        made.cue = MusicCue(Scene(0, second < 10), 1)
        made.next_second()
        heard.append(made._danger)
    assert max(heard) == 1 and heard[-1] == 0 and np.abs(np.diff(heard)).max() < 0.15


def test_no_change_of_theme_danger_or_volume_clicks():
    made, dice, data = mixer_of(7), Random(1), b""
    for _ in range(12):
        data += b"".join(made.read(dice.randrange(3000, 9000)) for _ in range(dice.randrange(1, 20)))
        made.cue = MusicCue(Scene(dice.choice([0, 7, 9]), dice.choice([0, 0.2])), dice.choice([0, 0.5, 1]))
    left = np.frombuffer(data, np.int16)[::2] / 32_767
    # A step has energy at every pitch, and the instruments have none this high.
    spectrum = np.fft.rfft(left * np.hanning(len(left)) ** 0.1)
    spectrum[: round(9000 * len(left) / RATE)] = 0
    assert np.abs(left).max() > 0.05 and np.abs(np.fft.irfft(spectrum)).max() < 2e-4


def test_a_theme_fades_for_another_and_later_goes_on_from_its_next_section():
    made = mixer_of(0)
    opening = played(made, 6)
    made.cue = MusicCue(Scene(1), 1)
    fade = played(made, mixer.FADE_S)
    assert decibels(fade[:, -RATE // 4 :]) < decibels(fade[:, : RATE // 4]) - 15
    assert np.allclose(played(made, 6)[:, 2 * RATE :], played(mixer_of(1), 6)[:, 2 * RATE :], atol=1e-4)
    made.cue = MusicCue(Scene(0), 1)
    again = played(made, mixer.FADE_S + 6)[:, mixer.FADE_S * RATE :]
    assert decibels(again) > -35 and np.corrcoef(again[0], opening[0])[0, 1] < 0.5


def test_the_samples_are_the_same_in_reads_of_any_size_and_follow_the_volume():
    whole, parts, soft = mixer_of(4), mixer_of(4), mixer_of(4, volume=0.5)
    assert {len(each.read(100)) for each in (whole, parts, soft)} == {400}
    data = whole.read(3 * RATE)
    assert data == b"".join(parts.read(RATE // 7) for _ in range(21))
    assert np.allclose(np.frombuffer(data, np.int16) / 4, np.frombuffer(soft.read(3 * RATE), np.int16), atol=1)


def test_the_stream_is_open_only_while_the_volume_is_up():
    open_streams = []
    switch = MusicSwitch(lambda read, rate: open_streams.append(read) or open_streams.pop)
    switch.cue(MusicCue(volume=0), 0)
    assert (switch.advance(0), open_streams) == (None, [])
    for now, volume in enumerate((0.5, 0, 1)):
        switch.cue(MusicCue(volume=volume), now)
    assert (switch.advance(100), len(open_streams)) == (None, 1)
    switch.cue(MusicCue(volume=0), 100)
    assert (switch.advance(100), len(open_streams)) == (CLOSE_AFTER_S, 1)
    assert (switch.advance(100 + CLOSE_AFTER_S), open_streams) == (None, [])
