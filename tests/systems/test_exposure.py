import pytest

from components.events import Exposed
from components.grid import CELL_INDEX
from components.plate import BudgetUsed
from components.tables import CLEAR, DARK
from systems.cells import exposures, new_cells, render
from systems.exposure import ExposureSystem, crystal_count, deposit, kernel, weight
from systems.lookup import the
from systems.masking import apply_masks
from tests.support.tiny import piece, run_alone, units_on


@pytest.mark.parametrize(
    ("cell", "rate", "fogs", "darkens", "digits"),
    [("d5", 256, 1.03, 2.94, 2), ("d6", 64, 4.12, 11.76, 2), ("c4", 16, 16.47, 47.06, 2), ("f5", 1, 263.5, 752.9, 1)],
)
def test_the_kernel_table_of_the_rules(cell, rate, fogs, darkens, digits):
    new_cells()
    piece("crystal", "d5")
    deposit(1)
    assert units_on(cell) == kernel(CELL_INDEX["d5"])[CELL_INDEX[cell]] == rate
    assert (round(CLEAR / rate / 1000, digits), round(DARK / rate / 1000, digits)) == (fogs, darkens)


def test_weight_ends_at_the_reach():
    assert [weight(distance) for distance in (0, 1, 2, 5**0.5)] == [1, 0.25, 0.25**4, 0]


def test_the_kernel_is_cut_at_the_edge_and_never_wraps():
    assert len(kernel(CELL_INDEX["d5"])) == 13
    named = {"g1": 256, "f1": 64, "g2": 64, "f2": 16, "e1": 1, "g3": 1}
    assert kernel(CELL_INDEX["g1"]) == {CELL_INDEX[name]: rate for name, rate in named.items()}


@pytest.mark.parametrize(
    ("seconds", "rows"),
    [(3, ["....", ".#..", "...."]), (12, [".#..", "###.", ".#.."]), (48, ["###.", "###.", "###."])],
)
def test_time_makes_a_dot_a_plus_and_a_block(seconds, rows):
    new_cells()
    piece("crystal", "b2")
    deposit(seconds * 1000)
    assert render(exposures()) == [f"{row}..." for row in rows] + ["......."] * 7


def test_deposits_add_up_and_a_frisket_casts_no_shadow():
    new_cells()
    piece("crystal", "a1"), piece("crystal", "c1"), piece("pip", "d1")
    apply_masks()
    assert deposit(10) == deposit(10) == crystal_count() == 2
    assert [units_on(name) for name in ("a1", "b1", "d1", "e1")] == [257 * 20, 128 * 20, 0, 20]


def test_the_system_books_time_and_dose():
    new_cells()
    run_alone(ExposureSystem, ms=500)
    piece("crystal", "a1"), piece("crystal", "g9")
    assert run_alone(ExposureSystem, ms=4000).events == [Exposed(4000)]
    assert the(BudgetUsed) == BudgetUsed(ms=4500, dose=8000)
