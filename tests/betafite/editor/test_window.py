"""The editor in a real window."""

from betafite.drafts.autosaves import AutosaveStore
from betafite.saves import SaveStore
from plates.level_files import read_level
from plates.proofs import verify
from tests.support.desktop import desktop, until


def test_a_level_is_killed_in_the_making_and_then_finished(author, tmp_path):
    home, path, twin = tmp_path / "real", tmp_path / "made.toml", author().edit(mode="darkroom")

    def kept(title):
        return any(document.draft.title == title for document in AutosaveStore(SaveStore(home).draft(), home).entries)

    with desktop() as screen:
        screen.open("edit", path, BETAFITE_HOME=str(home))
        screen.pause()
        screen.press("Return")
        for what in ("b3", "f3", ("preset", 12), "pip", "g3", "details"):
            screen.click(*twin.point_of(what))
        screen.press("Tab", "Tab", "space")
        screen.xdotool("type", "Lazy lampz")
        screen.press("BackSpace", "s", "Home", "Delete", "H", "Return")
        until(lambda: kept("Hazy lamps"), "the draft")
        screen.stop()
        assert not path.exists()
        screen.open("edit", BETAFITE_HOME=str(home))
        screen.pause()
        screen.press("Return", "ctrl+s")
        until(path.exists, "the file")
    level = read_level(path)
    assert level.title == "Hazy lamps" and verify(level) == {"seconds": 11.8, "dose": 23.6, "lays": 3}
