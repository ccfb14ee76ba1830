from itertools import combinations

import pytest

from components.machine import Place
from systems.areas import area_of, walks
from systems.geometry import mask_of, paths, topology
from tests.support.tiny import OPEN, machine

LAYOUT = topology(machine(OPEN, OPEN), 0)


def test_an_area_is_the_other_cells_within_the_stride():
    area = area_of(LAYOUT.neighbours, Place(1, 1), 2)
    assert area.mask == mask_of([(1, 2), (1, 3), (1, 12), (1, 11), (2, 12)])
    assert area_of(LAYOUT.climbs, Place(1, 1), 0).mask == 0


def test_a_walk_goes_round_no_filled_cell_and_never_ends_at_its_start():
    found = walks(area_of(LAYOUT.neighbours, Place(1, 1), 2), mask_of([(1, 12)]))
    assert found == {(1, 2): ((1, 1), (1, 2)), (1, 3): ((1, 1), (1, 2), (1, 3))}


@pytest.mark.parametrize("ways", [LAYOUT.neighbours, LAYOUT.climbs, LAYOUT.seeps])
def test_cells_outside_an_area_make_no_difference_to_its_paths(ways):
    area = area_of(ways, start := Place(2, 1), 3)
    for filled, halt in combinations(LAYOUT.neighbours, 2):
        told = area.paths(mask_of([filled]) & area.mask, mask_of([halt]) & area.mask)
        assert told == paths(start, 3, ways, [filled], [halt])
