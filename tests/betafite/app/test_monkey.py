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


def test_a_longer_run_comes_to_the_screens_that_are_seldom_seen(tmp_path):
    monkey, tops = Monkey(tmp_path, seed=1), []
    monkey.app.change_settings(story=False)
    for number in range(6):
        monkey.open_seldom_seen(number)
        tops.append(type(monkey.app.top).__name__)
    monkey.driver.close()
    assert tops == ["FitDialog", "ReportScreen", "QuitWarningScreen", "EndingScreen", "ScoresScreen", "PackMakerScreen"]
