"""Opening files in the editor."""

import pytest

from betafite.progress.level_lists import own_levels
from plates.files.reading import BadInput
from plates.level_files import read_level
from tests.support.cases import CASES

LAMPS = (CASES / "faults" / "capital-heading.toml").read_text("utf-8")


@pytest.fixture
def driver(author):
    started = author()
    started.app.saves.levels_folder.mkdir(parents=True, exist_ok=True)
    return started


def test_a_file_that_ends_in_capitals_is_listed_opened_and_saved(driver):
    (path := driver.app.saves.levels_folder / "UPPER.TOML").write_text(LAMPS)
    assert [entry.level.title for entry in own_levels(driver.app.saves).readable()] == ["Two lamps"]
    driver.edit().click("open", path)
    assert driver.screen is driver.editor
    driver.click("save")
    assert driver.message == "Saved as UPPER.TOML. It is in the gallery, under Yours."


def test_several_mistakes_get_a_line_each_in_the_gallery_and_under_open(driver):
    wrong = LAMPS.replace("pip", "pipp").replace("dose", "does").replace("f3", "h3").replace("g3", "g0")
    (path := driver.app.saves.levels_folder / "a.toml").write_text(wrong)
    driver.edit().click("open", path)
    with pytest.raises(BadInput) as raised:
        read_level(path)
    lines = raised.value.named(path.name).lines()
    assert " ".join(lines) in driver.words()
    assert [line.split(": ")[:2] for line in lines] == [["a.toml", f"line {n}"] for n in (18, 20, 25, 26)]
    assert list(map(str, own_levels(driver.app.saves).entry("file:levels/a.toml").errors)) == [
        *lines[:3],
        "a.toml: there are more mistakes after these",
    ]
    driver.click("close", "path")
    driver.type("a")
    assert " ".join(lines) in driver.words() and driver.control("close")
