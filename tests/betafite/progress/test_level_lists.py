from betafite.progress.level_lists import Unreadable, own_levels
from betafite.saves import SaveStore
from plates.campaign import shipped


def test_a_file_is_parsed_once_and_again_only_when_it_changes(tmp_path):
    saves, text = SaveStore(tmp_path), shipped()["two-lamps"].path.read_text("utf-8")

    def listed(text):
        (saves.levels_folder / "mine.toml").write_text(text, "utf-8")
        return own_levels(saves).entry("file:levels/mine.toml")

    assert listed(text).level is listed(text).level
    assert listed(text.replace("Two lamps", "Six lamps")).level.title == "Six lamps"
    assert isinstance(listed(f"[{text}"), Unreadable)
