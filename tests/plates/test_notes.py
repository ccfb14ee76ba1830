"""`verify` warns of slips in the notes, and the level still plays."""

import pytest
from msgspec import structs

from components.commands import Lay, Lift
from components.tables import PieceKind
from ecs.game import Game
from plates.campaign import load_level, shipped
from plates.guides.guide import Guide
from plates.note_warnings import warnings_of
from tests.support.campaign import solution
from tests.support.cases import CASES
from tests.support.command import betafite


def test_verify_warns_of_a_bad_guide_and_passes_it():
    path = CASES / "faults" / "bad-guide.toml"
    status, out, err = betafite("verify", path)
    assert status == 0 and "proven" in out and "warning" not in out
    feature, cell, key = err.splitlines()
    assert key == f"{path}: warning: line 6: notes.guide[1].untill: unknown key `untill`. Did you mean `until`?"
    assert "'z99'" in cell and "`g10`" in cell
    assert "`slab` is not needed" in feature
    assert Guide(Game(load_level(path))).step.say == "hi"


def test_a_warning_names_its_line_if_the_text_is_given():
    text = (path := CASES / "faults" / "bad-guide.toml").read_text("utf-8")
    warnings = [str(each) for each in warnings_of(load_level(path), text)]
    for word in ("untill", "z99", "slab"):
        line = next(number for number, row in enumerate(text.splitlines(), 1) if word in row and row[0] != "#")
        assert any(each.startswith(f"line {line}: notes.") and word in each for each in warnings)


def test_no_shipped_level_has_a_warning():
    assert [warning for name in shipped() for warning in warnings_of(load_level(name))] == []


def step(**keys):
    return {"guide": [{"say": "Fine.", "until": "lay"}, {"say": "Hi."} | keys]}


@pytest.mark.parametrize(
    ("name", "notes", "words"),
    [
        (
            "two-lamps",
            step(point="B3"),
            "[2].point: 'B3' is not on the plate, whose cells run from a1 to g10. Did you mean `b3`?",
        ),
        ("two-lamps", step(point="budget"), "unknown control `budget`. Did you mean `budgets`?"),
        ("two-lamps", step(point="slab"), "this level has no `slab`"),
        ("two-lamps", step(point="tick"), "this level has no `tick`"),
        ("two-lamps", step(point=[1, 2]), "this level has none"),
        ("two-lamps", step(point=[1, 2, 3]), "point: expected a list of length 2"),
        ("two-lamps", step(point=[True, 2]), "point[1]: expected a whole number, got true"),
        ("two-lamps", step(point={"a": 1}), "point: expected text"),
        ("two-lamps", step(until="lya"), "unknown verb `lya`. Did you mean `lay`?"),
        ("two-lamps", step(until="tick"), "`tick` can't be given"),
        ("two-lamps", step(until=["lay"]), "until: expected text"),
        ("two-lamps", step(say=3), "say: expected text, got 3"),
        ("two-lamps", step(piont="b3"), "Did you mean `point`?"),
        ("lamplighter", step(point=[3, 13]), "unknown place [3, 13]. Did you mean `[2, 12]`?"),
        ("lamplighter", step(until="shove"), "`shove` can't be given"),
        ("first-blow", {"guide": [{"say": "Hi.", "point": "b3"}]}, "this level has none"),
        ("first-blow", {"guide": [{"say": "One."}, {"say": "Two."}]}, "guide[1]: it has no `until`"),
        ("first-blow", {"guide": {"say": "Hi."}}, "expected a list"),
        ("first-blow", {"guide": ["Hi."]}, "guide[1]: expected a table"),
        ("first-blow", {"giude": []}, "Did you mean `guide`?"),
        ("first-blow", {"features": "smash"}, "expected a list"),
        ("first-blow", {"features": [["smash"]]}, "features[1]: expected text"),
        ("first-blow", {"features": ["shvoe"]}, "unknown feature `shvoe`. Did you mean `shove`?"),
        ("first-blow", {"features": ["strike", "smash"]}, "`smash` is not needed, as a stored solution wins without"),
    ],
)
def test_each_slip_has_one_line_and_the_level_still_plays(name, notes, words):
    level = structs.replace(load_level(name), notes=notes)
    (warning,) = warnings_of(level)
    assert words in str(warning)
    game = Game(level)
    guide = Guide(game)
    for command in solution(name):
        assert guide.step is None or guide.step.say
        game.apply(command)
    assert game.position.won


def test_a_frisket_that_is_laid_for_nothing_is_not_needed():
    level = load_level("first-light")
    plate = structs.replace(level.plate, friskets={PieceKind.PIP: 1}, solution=())
    idle = (Lay(PieceKind.PIP, ("a1",)), Lift("a1"), *solution("first-light"))
    (warning,) = warnings_of(structs.replace(level, plate=plate, alternatives=(idle,), notes={"features": ["pip"]}))
    assert "`pip` is not needed" in str(warning)
