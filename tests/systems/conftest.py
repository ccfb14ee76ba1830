import pytest

from components.machine import Clock, Roll, Tally
from components.plate import Ledger
from components.position import Verdict
from ecs.world import Space
from systems.lookup import put


@pytest.fixture(autouse=True)
def tiny_world():
    """A world with no systems, no plate, no machine and no units."""
    with Space():
        for component in (Verdict(), Clock(), Roll(), Tally(), Ledger()):
            put(component)
        yield
