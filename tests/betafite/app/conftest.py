import pytest

from betafite.workers.pool import Pool
from tests.support.driver import Driver
from tests.support.pad import PadPlayer
from tests.support.quick_nights import ask_quickly


@pytest.fixture
def driver(tmp_path):
    made = Driver(tmp_path / "home")
    yield made
    made.close()


@pytest.fixture
def quick_cards(monkeypatch):
    monkeypatch.setattr(Pool, "ask", ask_quickly)


@pytest.fixture
def player(tmp_path):
    """A made-up controller, on a handheld's screen."""
    made = Driver(tmp_path / "home", (1280, 800), reduced_motion=True)
    yield PadPlayer(made)
    made.close()
