from components.grid import CELL_INDEX, can_turn, footprint, indices, names_of, placements, target_of
from components.tables import PieceKind


def test_cells_are_listed_row_by_row():
    assert names_of(indices(["g10", "a2", "g1", "a1"])) == ("a1", "g1", "a2", "g10")


def test_each_piece_lies_every_way_that_fits():
    counts = {"crystal": 70, "pip": 70, "bar": 60 + 63, "rule": 50 + 56, "elbow": 4 * 54, "slab": 54}
    counts |= {"prism": 70, "needle": 60 + 63, "salt": 70}
    assert {kind: len(placements(kind)) for kind in PieceKind} == counts


def test_only_a_piece_that_a_turn_changes_can_turn():
    assert set(filter(can_turn, PieceKind)) == {"needle", "bar", "rule", "elbow"}


def test_a_target_has_a_line_for_each_row():
    assert target_of(indices(["b1", "g10"])) == ".#.....\n" + ".......\n" * 8 + "......#"


def test_a_footprint_turns_and_never_hangs_off_the_plate():
    assert footprint(PieceKind.BAR, CELL_INDEX["g1"]) is None
    assert footprint(PieceKind.BAR, CELL_INDEX["g1"], quarter_turns=1) == indices(["g1", "g2"])
