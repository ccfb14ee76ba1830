from collections import Counter
from random import Random

import pytest
from msgspec import structs

from components.commands import Lay, Lift, Run
from components.level import Plate, new_level
from components.tables import Mode, PieceKind
from ecs.game import Game
from plates.campaign import load_level, shipped
from plates.deeds import WORDS, deeds_of
from plates.lessons import lesson_holds
from plates.logs import read_log, replay
from plates.note_warnings import warnings_of
from tests.support.campaign import solution
from tests.support.cases import cases
from tests.support.random_play import legal_command, random_level


def noted(name, *items):
    return structs.replace(load_level(name), notes={"lesson_if": list(items)})


@pytest.mark.parametrize("name", shipped())
def test_each_lesson_is_true_of_its_own_solution(name):
    assert lesson_holds(load_level(name), solution(name))


@pytest.mark.parametrize(
    ("name", "item", "holds"),
    [
        ("last-coil", "smash", True),
        ("last-coil", "thrust", False),
        ("last-coil", {"did": "thrust", "most": 0}, True),
        ("last-coil", {"did": "blow", "least": 2, "most": 2, "on": "canker"}, True),
        ("last-coil", {"did": "blow", "least": 3}, False),
        ("last-coil", {"did": "kill", "by": "lancer"}, True),
        ("last-coil", {"did": "kill", "by": "hammer"}, False),
        ("last-coil", {"did": "seizure", "with": "bite", "since": 2, "until": 2}, True),
        ("last-coil", {"did": "seizure", "until": 1}, False),
        ("last-coil", {"did": "smash", "with": "blow"}, False),
        ("last-coil", {"did": "left", "by": "canker"}, False),
        ("last-coil", {"did": "left", "by": "spore"}, True),
        ("mind-the-gap", {"did": "step", "ring": 2}, True),
        ("mind-the-gap", {"did": "strike", "ring": 2}, False),
        ("first-light", {"did": "crystal", "at": "d5", "seconds": 3}, True),
        ("first-light", {"did": "lay", "at": "d4"}, False),
        ("first-light", {"did": "lay", "seconds": 3.1}, False),
        ("first-light", "mend", False),
    ],
)
def test_a_condition_counts_the_deeds_that_fit_it(name, item, holds):
    level = noted(name, item)
    assert (lesson_holds(level, solution(name)), not warnings_of(level)) == (holds, holds)


def test_a_cell_that_is_spoiled_and_salted_is_mended():
    target = load_level("first-light").plate.target
    level = new_level("Mend", Plate(target=target, crystals=1, salts=1, night=60.0, dose=60.0, lays=9), None)
    commands = [Lay(PieceKind.CRYSTAL, ("a1",)), Run(2.0), Lift("a1"), Lay(PieceKind.SALT, ("a1",)), Run(2.0)]
    assert [deed.cells for deed in deeds_of(level, commands) if "mend" in deed.words] == [("a1",)]


def test_every_word_is_met_in_play():
    games = [replay(read_log(path)) for path in cases("format-2/**/*.jsonl")]
    for seed in range(40):
        dice = Random(seed)
        games.append(game := Game(random_level(dice, list(Mode)[seed % 3], 2)))
        while not game.position.ended and len(game.commands) < 60:
            game.apply(legal_command(dice, game))
    met = Counter(word for game in games for deed in deeds_of(game.level, game.commands) for word in deed.words)
    assert met.keys() == set(WORDS)


@pytest.mark.parametrize("note", [3, "shove", [3], ["shvoe"], [{"did": "step", "least": "two"}], [{"by": "pawl"}]])
def test_a_note_of_another_shape_hides_no_lesson_and_is_warned_of(note):
    level = structs.replace(load_level("first-blow"), notes={"lesson_if": note})
    assert lesson_holds(level, solution("first-blow")) and warnings_of(level)
