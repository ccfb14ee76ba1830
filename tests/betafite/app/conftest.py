import pytest

from betafite.workers.pool import Pool
from tests.support.driver import Driver
from tests.support.quick_nights import ask_quickly


@pytest.fixture
def driver(tmp_path):
    made = Driver(tmp_path / "home")
    yield made
    made.close()


@pytest.fixture
def quick_cards(monkeypatch):
    monkeypatch.setattr(Pool, "ask", ask_quickly)
