"""What the command line prints, and how it behaves where a system's habits differ."""

import pytest

from betafite.commands import levels
from ecs.reading import BadInput, CheckFailed
from tests.support.command import betafite


class TwoMistakes(BadInput):
    def __str__(self):
        return "line 3: one\nline 5: another"


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.parametrize("words", [["levels"], ["verify", "cat"]])
def test_each_mistake_gets_a_line(monkeypatch, words):
    monkeypatch.setattr(levels, "load_level", raising(TwoMistakes()))
    assert betafite(*words) == (2, "", "line 3: one\nline 5: another\n")


@pytest.mark.parametrize("kind", [BadInput, CheckFailed])
@pytest.mark.parametrize("words", [["levels"], ["verify", "cat"]])
def test_a_newline_in_a_players_text_makes_no_line(monkeypatch, words, kind):
    monkeypatch.setattr(levels, "load_level", raising(kind("a title\nof two lines")))
    said = betafite(*words).err
    assert said.endswith("a title of two lines\n") and said.count("\n") == 1
