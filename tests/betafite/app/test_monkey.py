import pytest

from tests.support.monkey import Monkey


@pytest.mark.usefixtures("quick_cards")
def test_a_monkey_breaks_nothing_and_the_log_replays_to_the_position_on_screen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkey = Monkey(tmp_path, seed=1)
    monkey.run(1800)
    assert monkey.checks >= 3
    assert {"TitleScreen", "GalleryScreen", "PlayScreen", "WatchScreen", "EditorScreen"} <= set(monkey.seen)
    assert {"SetupScreen", "HoursScreen", "FightScreen"} <= set(monkey.seen)
