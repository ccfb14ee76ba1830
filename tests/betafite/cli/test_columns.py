"""Tables and help line up in a terminal, whatever the script."""

import shutil

import pytest

from betafite.cli.arguments import build_parser
from betafite.cli.columns import table, width_of
from plates.campaign import shipped
from tests.support.command import betafite
from tests.support.made_up_language import in_language


@pytest.mark.parametrize(
    ("text", "width"),
    [("小猫", 4), ("cafe\N{COMBINING ACUTE ACCENT}", 4), ("น้ำตาลดี", 6), ("Auf\N{SOFT HYPHEN}zug", 6), ("a\tb", 3)],
)
def test_a_cell_is_padded_by_what_the_terminal_shows(text, width):
    assert table([[text, "x"], ["1234567", "y"]])[0].endswith(" " * (9 - width) + "x")
    assert table([[text, "x"]])[0].count(" ") == 2 + text.count("\t")


def test_own_levels_with_chinese_names_line_up(tmp_path, monkeypatch):
    monkeypatch.setenv("BETAFITE_HOME", str(tmp_path))
    (tmp_path / "levels").mkdir()
    for name in ("小猫咪", "tom"):
        shutil.copy(shipped()["first-light"].path, tmp_path / "levels" / f"{name}.toml")
    assert sorted(betafite("levels", "--mine").out.splitlines()[1:]) == [
        "  tom     Darkroom  First light",
        "  小猫咪  Darkroom  First light",
    ]


@pytest.mark.parametrize("code", ["en", "de", "zh_Hans"])
def test_help_fits_the_terminal(monkeypatch, code):
    monkeypatch.setenv("COLUMNS", "60")
    with in_language(code):
        parser = build_parser()
        pages = [each.format_help() for each in (parser, *parser._subcommands.values())]
    assert max(width_of(line) for page in pages for line in page.splitlines()) <= 60
    first, second, *_ = next(page for page in pages if "--improve" in page).splitlines()
    assert width_of(first.partition("[")[0]) == second.index("[")
