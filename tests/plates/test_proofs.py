import pytest

from components.commands import Lay, Lift, Run
from components.level import Phase
from components.tables import PieceKind
from plates.campaign import load_level, shipped
from plates.level_files import parse_level
from plates.proofs import NotProven, medals, pars, verify
from tests.support.tiny import level, plate

A1, G10 = Lay(PieceKind.CRYSTAL, ("a1",)), Lay(PieceKind.CRYSTAL, ("g10",))


def test_a_par_is_the_best_of_any_solution_at_its_moment_of_winning():
    slow = (Run(1.0), A1, Run(9.0), Lift("d4"))
    wasteful = (G10, Lift("g10"), A1, Run(3.0))
    assert verify(level(plate("a1"), alternatives=(slow, wasteful))) == {"seconds": 3, "dose": 3, "lays": 1}


@pytest.mark.parametrize(
    ("unproven", "why"),
    [
        (level(plate("a1")), "no stored solution"),
        (level(plate("a1", solution=(Phase(2.0, ("a1",)),))), "plate.solution: does not win: .*missed a1"),
        (level(plate("a1"), alternatives=((A1, Run(3.0)), (A1, A1))), r"alternatives\[2\]: command 2, lay, is refused"),
        (level(plate("a1", dose=2.0), alternatives=((A1, Run(3.0), Run(1.0)),)), "does not win: the dose runs out"),
    ],
)
def test_a_level_is_not_proven_unless_every_solution_wins(unproven, why):
    with pytest.raises(NotProven, match=why):
        verify(unproven)
    assert pars(unproven) == {}


def test_a_medal_is_for_matching_or_beating_the_par():
    assert medals({"seconds": 3.0, "dose": 5.9, "lays": 3}, {"seconds": 3.0, "dose": 6.0, "lays": 2}) == [
        "seconds",
        "dose",
    ]


def test_a_solution_that_leaves_fog_fails_though_it_passes_through_the_picture():
    text = 'format = 1\ntitle = "Fog"\n[[plate.solution]]\nseconds = {}\ncrystals = ["a1"]'
    assert verify(parse_level(text.format(4.1)))["seconds"] == 3.0
    with pytest.raises(NotProven, match="missed b1 a2"):
        verify(parse_level(text.format(4.2)))


@pytest.mark.parametrize("name", shipped())
def test_every_stored_solution_of_a_shipped_level_wins(name):
    level = load_level(name)
    assert level.machine.proof if level.machine else level.plate.solution
    assert verify(level)
