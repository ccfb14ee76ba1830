"""Past its lessons, a shipped fight can't be won greedily. The tests share one game of each level."""

from functools import cache

import pytest

from components.tables import Mode
from tests.support import ladder
from tests.support.campaign import machine_finales, machine_levels

LEVELS = machine_levels()
ESCAPEMENT = [name for name, level in LEVELS.items() if level.mode is Mode.ESCAPEMENT]
OPEN_GLASS = [name for name, level in LEVELS.items() if level.plate and level.plate.open]
OPEN_GLASS_LESSONS = {"burning-glass", "welcome-shade", "both-barrels"}
UNGUIDED = [name for name, level in LEVELS.items() if "guide" not in level.notes]


@cache
def wins(name):
    return ladder.wins("greedy", LEVELS[name])


@pytest.mark.parametrize("name", [name for name in UNGUIDED if name not in OPEN_GLASS])
def test_it_loses_each_level_that_has_no_guide_and_no_open_glass(name):
    assert not wins(name)


@pytest.mark.parametrize("name", [name for name in OPEN_GLASS if name not in OPEN_GLASS_LESSONS])
def test_it_loses_past_the_lessons_on_open_glass(name):
    assert not wins(name)


@pytest.mark.parametrize("name", [name for name in machine_finales() if LEVELS[name].format > 1])
def test_it_loses_each_finale_on_the_new_rules(name):
    assert not wins(name)


def test_it_loses_at_least_half():
    lost = {name for name in LEVELS if not wins(name)}
    assert len(lost) >= len(LEVELS) / 2
    assert len(lost & set(ESCAPEMENT)) > len(ESCAPEMENT) / 2
