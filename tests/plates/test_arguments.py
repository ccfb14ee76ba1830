"""A Python caller's slip gets a plain error, and a level of numpy's values is the plain level."""

import pickle

import numpy as np
import pytest
from msgspec import structs

from betafite.text import words
from components.commands import Run, Tick
from components.level import Level, Machine, Phase, Plate, Ring, StartingAutomaton, StartingBlight
from ecs.game import Game
from plates.authoring import simulate, simulate_unmasked, tray_demand
from plates.campaign import CHAPTERS, LEVELS_FOLDER, load_level
from plates.files.reading import BadInput
from plates.level_files import parse_level
from plates.level_writer import level_text
from plates.logs import log_of, parse_log, read_log, replay
from plates.position_report import report
from plates.proofs import NotProven, verify
from tests.support import tiny
from tests.support.made_up_language import english_in, in_made_up_language

LEVEL, PHASE = tiny.level(tiny.plate("a1")), Phase(3.0, ("a1",))
SIEGE = tiny.level(machine=tiny.machine(hour=3))


@pytest.mark.parametrize(
    ("call", "arguments", "name"),
    [
        (load_level, (None,), "name_or_path"),
        (parse_level, (b"format = 1",), "text"),
        (parse_level, ("", 3), "source"),
        (read_log, (3,), "path"),
        (replay, ("won.jsonl",), "log"),
        (replay, (parse_log(log_of(LEVEL, [])), 1), "progress"),
        (log_of, ("two-lamps", []), "level"),
        (log_of, (LEVEL, None), "commands"),
        (log_of, (LEVEL, [Tick]), "each of commands"),
        (verify, ("two-lamps",), "level"),
        (level_text, (None,), "level"),
        (simulate, (PHASE,), "phases"),
        (simulate, ([Run(1.0)],), "each of phases"),
        (simulate, ([PHASE], ["#"]), "target"),
        (simulate, ([PHASE], "#.#"), "target"),
        (simulate, ([PHASE], "x" * 70), "target"),
        (simulate_unmasked, ("a1",), "each of phases"),
        (simulate_unmasked, ([PHASE], 0), "target"),
        (tray_demand, (LEVEL,), "phases"),
        (report, (Game(LEVEL), Game(LEVEL).position), "level"),
        (report, (LEVEL, Game(LEVEL)), "position"),
        (report, (LEVEL, Game(SIEGE).position), "position"),
    ],
)
def test_a_wrong_argument_is_named(call, arguments, name):
    with pytest.raises((TypeError, ValueError), match=f"^{name} must be"):
        call(*arguments)


def test_phases_may_be_any_iterable():
    assert simulate_unmasked(iter([PHASE])) == simulate([PHASE])


def built(whole, fraction, text, row):
    plate = Plate(
        target=text(tiny.target("a1")),
        crystals=whole(2),
        friskets={text("pip"): whole(1)},
        night=fraction(12.3),
        dose=whole(60),
        lays=fraction(9),
    )
    machine = Machine(
        rings=[Ring(row([12]), whole(1)), Ring(row([3, 6]))],
        vents=row([2, 6]),
        spawn_every=whole(2),
        cap=whole(4),
        waves=[row(["spore"])],
        automata=[StartingAutomaton(text("hammer"), row([1, 3]), whole(3))],
        blight=[StartingBlight(text("creep"), row([2, 3]))],
        proof=[Tick()],
    )
    notes = {text("scores"): [fraction(2), whole(3)]}
    return Level(format=whole(1), title=text("Mine"), notes=notes, plate=plate, machine=machine)


def test_a_level_of_numpy_values_is_the_plain_one():
    odd, plain = built(np.int8, np.float32, np.str_, np.array), built(int, float, str, tuple)
    assert repr(odd) == repr(plain) == repr(parse_level(level_text(odd)))
    assert repr(odd.notes) == "{'scores': [2.0, 3]}"
    assert log_of(odd, [Tick()]) == log_of(plain, [Tick()])


@pytest.mark.parametrize(
    ("build", "word"),
    [
        (lambda: tiny.plate("a1", crystals="2"), "crystals"),
        (lambda: tiny.plate(target=None), "target"),
        (lambda: tiny.plate("a1", friskets={"pipp": 1}), "pipp"),
        (lambda: tiny.plate("a1", solution=[3.0]), "solution"),
        (lambda: tiny.level(tiny.plate("a1", night=float("nan"))), "night"),
        (lambda: tiny.level(tiny.plate("a1", lays=-1)), "lays"),
        (lambda: tiny.level("plate"), "plate"),
        (lambda: tiny.machine(spawn_every=0), "spawn_every"),
        (lambda: tiny.machine(hour=1000), "hour"),
        (lambda: tiny.machine(vents=(13,)), "vents"),
        (lambda: tiny.machine(proof=("tick",)), "proof"),
        (lambda: Ring(()), "bridges"),
        (lambda: StartingAutomaton("mayor", (1, 1)), "mayor"),
        (lambda: Level(format=1, title=None, plate=LEVEL.plate), "title"),
        (lambda: Level(format=1, title="", notes=[], plate=LEVEL.plate), "notes"),
    ],
)
def test_a_level_of_wrong_values_is_refused(build, word):
    with pytest.raises(ValueError, match=word):
        build()


def test_errors_follow_the_language_and_their_own_text_stays_english(tmp_path):
    with pytest.raises(BadInput) as wrong:
        parse_level(level_text(SIEGE).replace("cap", "cop").replace("hour = 3", "hour = 0"), "mine.toml")
    with pytest.raises(NotProven) as unproven:
        verify(structs.replace(LEVEL, alternatives=((Run(1.0),),)))
    wrong, unproven = pickle.loads(pickle.dumps((wrong.value, unproven.value)))
    with in_made_up_language(tmp_path):
        said = " ".join(map(words, [*wrong.messages(), unproven.message]))
        assert set(english_in(said)) == {"machine", "cop", "cap", "hour", "alternatives"}
        assert str(unproven) == "alternatives[1]: does not win: the game is still on; missed a1"


def test_every_folder_of_levels_is_a_chapter():
    assert list(CHAPTERS) == sorted(folder.name for folder in LEVELS_FOLDER.iterdir() if folder.is_dir())
