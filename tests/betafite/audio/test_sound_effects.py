from itertools import combinations

import numpy as np
import pytest

from betafite.audio.event_sounds import TICK_S, TimedSound, effect_of, sounds_of
from betafite.audio.sound_effects import DETUNES, EFFECTS, pcm, wave
from betafite.audio.synthesis import RATE
from components import events as e
from components.machine import Place
from components.plate import Piece
from components.tables import ACTS, BlightKind, Outcome, PieceKind, Reason
from ecs.game import Game
from plates.logs import read_log
from tests.support.cases import cases

INTERFACE = {"click", "select", "refuse", "warn", "hint", "undo", "medal", "develop", "counter"}
HERE = Place(1, 1)
EVENTS = [
    *(e.Laid(Piece(kind, (0,)), None) for kind in PieceKind),
    e.Lifted(Piece(PieceKind.CRYSTAL, (0,))),
    e.Exposed(100),
    e.Stepped(1, (HERE,)),
    *(e.Acted(1, verb, 2) for verb in ACTS),
    *(e.WindingChanged(1, before, after) for before, after in ((1, 0), (0, 1), (1, 2), (2, 1))),
    *(e.Chipped(1, 2, after) for after in (0, 1)),
    e.Thrown(1, (HERE, HERE)),
    e.Bit(1, 2, 1),
    e.Climbed(1, (HERE,)),
    e.Ticked(1),
    e.Turned(1, 1),
    e.Arrived(1, BlightKind.SPORE, HERE),
    e.Ended(Outcome.WON, Reason.HOUR),
    e.Ended(Outcome.LOST, Reason.GATE),
    e.Jumped(),
]


def power(samples):
    return np.fft.rfftfreq(1 << 17, 1 / RATE), np.abs(np.fft.rfft(samples, 1 << 17)) ** 2


def test_no_effect_is_missing_or_unused():
    assert set(map(effect_of, EVENTS)) | INTERFACE == set(EFFECTS)


def test_an_event_with_no_effect_is_silent():
    class Poisoned(e.Event):
        unit: int

    assert sounds_of([Poisoned(1), e.Ticked(1)]) == (TimedSound("tick", 0),)


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_is_quiet_warm_and_starts_and_ends_at_rest(name):
    for variant in range(1 if EFFECTS[name].tuned else len(DETUNES)):
        samples = wave(name, variant)
        hertz, energy = power(samples)
        assert 0.05 < np.abs(samples).max() < 0.45
        assert samples[0] == samples[-1] == 0 and np.abs(samples[[1, -2]]).max() < 0.005
        assert energy[(hertz > 6000) | (hertz < 40)].sum() < 0.01 * energy.sum()


def test_the_acts_sound_unlike_each_other():
    bands = np.geomspace(100, 6000, 37)
    spectra = {verb: power(wave(verb, 0)) for verb in ACTS}
    shapes = {verb: np.histogram(hertz, bands, weights=energy)[0] for verb, (hertz, energy) in spectra.items()}
    for one, other in combinations(ACTS, 2):
        assert np.corrcoef(shapes[one], shapes[other])[0, 1] < 0.9, (one, other)


def test_the_volume_scales_the_samples():
    loud, soft = (np.frombuffer(pcm("won", volume), np.int16).max() for volume in (1, 0.5))
    assert loud == pytest.approx(4 * soft, abs=4)


@pytest.mark.parametrize("path", cases("games/*-1.jsonl"), ids=lambda path: path.stem)
def test_a_game_played_at_speed_keeps_its_order_and_does_not_clip(path):
    log = read_log(path)
    game, heard = Game(log.level), np.zeros((len(log.entries) + 20) * RATE // 4)
    for number, entry in enumerate(log.entries):
        events = game.apply(entry.command)
        sounds = sounds_of(events)
        assert list(dict.fromkeys(sound.effect for sound in sounds)) == list(
            dict.fromkeys(filter(None, map(effect_of, events)))
        )
        delays = [sound.delay for sound in sounds]
        assert delays == sorted(set(delays)) and delays[0] == 0 and delays[-1] <= TICK_S + 1e-9
        for sound in sounds:
            start, samples = round((number / 4 + sound.delay) * RATE), wave(sound.effect, 0)
            heard[start : start + len(samples)] += samples
    assert 0.1 < np.abs(heard).max() < 1
