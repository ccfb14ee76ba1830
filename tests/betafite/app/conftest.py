import pytest

from tests.support.driver import Driver


@pytest.fixture
def driver(tmp_path):
    made = Driver(tmp_path / "home")
    yield made
    made.close()
