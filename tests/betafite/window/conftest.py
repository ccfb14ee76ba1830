import pytest

from tests.support.desktop import desktop


@pytest.fixture(scope="module")
def _display():
    with desktop() as made:
        yield made


@pytest.fixture
def screen(_display):
    yield _display
    assert "Traceback" not in _display.stop()


@pytest.fixture
def log(tmp_path):
    return tmp_path / "game.jsonl"
