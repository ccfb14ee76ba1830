from itertools import combinations

import numpy as np
import pytest

from betafite.audio.event_sounds import MOST_SOUNDS, TICK_S, TimedSound, crowd_volume, effect_of, sounds_of
from betafite.audio.sound_effects import DETUNES, EFFECTS, pcm, wave
from betafite.audio.synthesis import RATE
from components import events as e
from components.machine import Place
from components.plate import Piece
from components.position import Blight
from components.tables import ACTS, BlightKind, Outcome, PieceKind, Reason
from ecs.game import Game
from plates.logs import read_log
from tests.support.cases import cases

INTERFACE = {"click", "select", "refuse", "flaw", "warn", "hint", "undo", "medal", "develop", "counter"}
EFFECTS_PEAK = 0.65
"""The music may have the rest."""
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
    e.Chipped(1, 2, 2),
    *(e.Arrived(1, kind, HERE) for kind in BlightKind),
    e.Budded(1, BlightKind.SPORE, HERE, 2),
    e.Burst(1, HERE, ()),
    e.Barged(1, 2, (HERE, HERE)),
    e.Pricked(1, 2),
    *(e.Beamed(Piece(PieceKind.PRISM, (0,)), 1, targets) for targets in ((), (1,))),
    e.Shaded(1, 1),
    e.Ground(1, HERE),
    e.Ended(Outcome.WON, Reason.CLEARED),
]


def power(samples):
    return np.fft.rfftfreq(1 << 17, 1 / RATE), np.abs(np.fft.rfft(samples, 1 << 17)) ** 2


def names(events, blight=()):
    return [sound.effect for sound in sounds_of(events, blight)]


def together(sounds):
    """One command's sounds at full volume."""
    heard = np.zeros(4 * RATE)
    for sound in sounds:
        start, samples = round(sound.delay * RATE), wave(sound.effect, 0)
        heard[start : start + len(samples)] += samples * crowd_volume(len(sounds)) ** 2
    return heard


def test_no_effect_is_missing_or_unused():
    assert set(map(effect_of, EVENTS)) | INTERFACE | {"ratchet"} == set(EFFECTS)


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


def test_no_two_effects_have_the_same_spectrogram():
    def picture(name):
        frames = np.resize(np.pad(wave(name, 0), (0, RATE)), (16, 2048)) * np.hanning(2048)
        edges = np.geomspace(4, 280, 25).astype(int)
        return np.sqrt(np.add.reduceat(np.abs(np.fft.rfft(frames)) ** 2, edges, axis=1)).ravel()

    likeness = np.corrcoef([picture(name) for name in EFFECTS])
    pairs = combinations(enumerate(EFFECTS), 2)
    assert [(one, other) for (i, one), (j, other) in pairs if likeness[i, j] > 0.9] == []


@pytest.mark.parametrize("kind", BlightKind)
def test_a_blight_with_a_rule_of_its_own_has_a_voice_of_its_own(kind):
    plain = kind in ("spore", "creep", "canker")
    events = [e.Arrived(7, kind, HERE), e.Chipped(7, 2, 1) if kind == "nest" else e.Climbed(7, (HERE,))]
    assert names(events, [Blight(7, kind, HERE, 1, ())]) == (["arrive", "climb"] if plain else [kind, kind])


def test_a_crowd_loses_its_repeats_and_routine_sounds_and_is_no_louder():
    assert names(EVENTS[-10:] * 3) == names(EVENTS[-10:])
    seizure, bites = e.WindingChanged(1, 1, 0), [e.Bit(1, 2, 1), e.WindingChanged(2, 3, 2)] * 9
    crowd = [
        e.Exposed(1),
        *EVENTS[-8:-1],
        *bites,
        seizure,
        e.Ticked(1),
        e.Turned(1, 1),
        e.Ended(Outcome.LOST, Reason.GATE),
    ]
    assert names(crowd) == ["burst", "barge", "barbs", "burn", "shade", "grind", "bite", "seize", "tick", "lost"]
    loudest = sorted(EVENTS, key=lambda event: EFFECTS[effect_of(event)].peak)[-MOST_SOUNDS:]
    for events in (crowd, EVENTS, loudest):
        heard = together(sounds_of(events))
        four_loudest = sorted(np.sum(wave(name, 0) ** 2) for name in names(events))[-4:]
        assert np.abs(heard).max() < EFFECTS_PEAK and np.sum(heard**2) < sum(four_loudest)


def test_games_of_format_2_make_every_new_sound_and_leave_room_for_the_music():
    batches = set()
    for path in cases("format-2/*.jsonl"):
        log = read_log(path)
        game = Game(log.level)
        for entry in log.entries:
            events = game.apply(entry.command)
            batches.add(sounds := sounds_of(events, game.position.blight))
            if "ratchet" in (sound.effect for sound in sounds):
                assert "ratchet" in game.position.unit(entry.command.unit).fittings
    new = "prism needle salt scale glance blister burst seep gall barge nest bud beam burn shade grind ratchet barbs"
    assert {sound.effect for sounds in batches for sound in sounds} >= {*new.split(), "cleared"}
    assert max(np.abs(together(sounds)).max() for sounds in batches) < EFFECTS_PEAK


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
