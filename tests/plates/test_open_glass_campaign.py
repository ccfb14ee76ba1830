"""The shipped levels on open glass need what they feature."""

import pytest

from betafite.solver.effort import Effort
from betafite.solver.solve import solve
from tests.support.campaign import machine_levels

LEVELS = {name: level for name, level in machine_levels().items() if level.plate and level.plate.open}
FEATURED = [(name, feature) for name, level in LEVELS.items() for feature in level.notes["features"]]
BRIEF_WORK = 1500
"""The benchmark searches for longer."""


@pytest.mark.parametrize(("name", "feature"), FEATURED)
def test_a_brief_search_finds_nothing_without_what_is_featured(name, feature):
    assert solve(LEVELS[name], effort=Effort(BRIEF_WORK), without=feature) is None
