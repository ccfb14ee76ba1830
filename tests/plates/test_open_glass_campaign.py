"""The shipped levels on open glass are fights for the light, and need what they feature."""

import pytest

from betafite.solver.effort import Effort
from betafite.solver.solve import solve
from tests.support import ladder
from tests.support.campaign import machine_levels

VIGILS = {name: level for name, level in machine_levels().items() if level.plate}
LEVELS = {name: level for name, level in VIGILS.items() if level.plate.open}
UNGUIDED_ON_CLOSED_GLASS = [name for name, level in VIGILS.items() if name not in LEVELS and "guide" not in level.notes]
LESSONS = {"burning-glass", "welcome-shade", "both-barrels"}
FEATURED = [(name, feature) for name, level in LEVELS.items() for feature in level.notes["features"]]
BRIEF_WORK = 1500
"""The benchmark searches for longer."""


@pytest.mark.parametrize("name", [name for name in LEVELS if name not in LESSONS])
def test_the_greedy_bot_loses_past_the_lessons(name):
    assert not ladder.wins("greedy", LEVELS[name])


@pytest.mark.parametrize("name", UNGUIDED_ON_CLOSED_GLASS)
def test_the_greedy_bot_loses_past_the_lessons_on_closed_glass_too(name):
    assert not ladder.wins("greedy", VIGILS[name])


@pytest.mark.parametrize(("name", "feature"), FEATURED)
def test_a_brief_search_finds_nothing_without_what_is_featured(name, feature):
    assert solve(LEVELS[name], effort=Effort(BRIEF_WORK), without=feature) is None
