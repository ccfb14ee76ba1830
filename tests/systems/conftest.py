import pytest

from components.machine import Clock, MedalCounts, SpawnState
from components.plate import BudgetUsed
from components.position import Verdict
from ecs.world import IsolatedWorld
from systems.lookup import put


@pytest.fixture(autouse=True)
def tiny_world():
    """A world with no systems, no plate, no machine and no units."""
    with IsolatedWorld():
        for component in (Verdict(), Clock(), SpawnState(), MedalCounts(), BudgetUsed()):
            put(component)
        yield
