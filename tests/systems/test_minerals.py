"""Prisms, needles and salt, in the exposure system alone."""

import pytest

from components.grid import CELL_INDEX, indices, names_of
from components.plate import Piece
from components.tables import CELLS, CLEAR, DARK, OLD_UNITS, PieceKind
from systems.cells import dark_cells, exposures, new_cells, set_exposures
from systems.exposure import deposit, light_of
from systems.masking import apply_masks
from systems.plate_countdowns import steps_to_change
from tests.support.tiny import piece, units_on


@pytest.mark.parametrize(
    ("kind", "cells", "seconds", "dark"),
    [
        ("prism", "d5", 3, "d5"),
        ("prism", "d5", 12, "c4 e4 d5 c6 e6"),
        ("prism", "d5", 48, "c4 d4 e4 c5 d5 e5 c6 d6 e6"),
        ("needle", "c5 d5", 3, "c5 d5"),
        ("needle", "c5 d5", 12, "b5 c5 d5 e5"),
        ("needle", "c5 d5", 48, "c4 d4 a5 b5 c5 d5 e5 f5 c6 d6"),
        ("needle", "d5 d6", 48, "d3 d4 c5 d5 e5 c6 d6 e6 d7 d8"),
        ("needle", "f1 g1", 48, "d1 e1 f1 g1 f2 g2"),
    ],
)
def test_each_mineral_prints_its_shapes_and_reaches_no_other_cell(kind, cells, seconds, dark):
    new_cells()
    piece(kind, *cells.split())
    assert deposit(seconds * 1000) == 1
    assert names_of(sorted(dark_cells(exposures()))) == tuple(dark.split())
    if seconds == 48:
        assert tuple(light_of(Piece(PieceKind(kind), indices(cells.split())))) == indices(dark.split())


@pytest.mark.parametrize(("seconds", "clear"), [(3, "d5"), (12, "d4 c5 d5 e5 d6"), (48, "c4 d4 e4 c5 d5 e5 c6 d6 e6")])
def test_salt_clears_its_shapes_from_an_old_picture_and_adds_no_dose(seconds, clear):
    new_cells()
    set_exposures([OLD_UNITS] * CELLS)
    piece("salt", "d5")
    assert deposit(seconds * 1000) == 0
    assert names_of(cell for cell, units in enumerate(exposures()) if units <= CLEAR) == tuple(clear.split())


def test_a_cell_takes_the_sum_of_light_and_salt_and_stops_at_0():
    new_cells()
    piece("crystal", "a1")
    piece("salt", "b1")
    deposit(1000)
    assert [units_on(cell) for cell in ("a1", "b1", "a2")] == [(256 - 64) * 1000, 0, (64 - 16) * 1000]


def test_a_masked_or_shaded_cell_is_not_bleached():
    new_cells()
    set_exposures([OLD_UNITS] * CELLS)
    piece("salt", "d5")
    piece("pip", "d4")
    apply_masks()
    deposit(1000, shaded={CELL_INDEX["d5"]})
    assert [units_on(cell) for cell in ("d4", "d5", "d6")] == [OLD_UNITS, OLD_UNITS, OLD_UNITS - 64_000]


@pytest.mark.parametrize(
    ("dark", "units", "rate", "steps"),
    [
        (True, DARK, -1, 1),
        (True, DARK + 100, -1, 2),
        (True, DARK, 1, None),
        (True, DARK - 101, 1, 2),
        (False, CLEAR + 100, -1, 1),
        (False, CLEAR + 101, -1, 2),
        (False, CLEAR, -1, None),
        (False, CLEAR, 1, 1),
    ],
)
def test_a_countdown_runs_either_way(dark, units, rate, steps):
    assert steps_to_change(dark, units, rate) == steps
