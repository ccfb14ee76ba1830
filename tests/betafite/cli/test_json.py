"""What `--json` prints of input that has no file: the same in every language, and no medal for a helped win."""

import json

import pytest

from betafite.text import language
from ecs.game import Game
from plates.campaign import load_level
from plates.codes import game_code, level_code
from plates.proofs import play_to_win, stored_solutions
from tests.support.command import betafite
from tests.support.made_up_language import in_made_up_language

LEVEL = load_level("first-light")


def win() -> Game:
    return play_to_win(LEVEL, next(iter(stored_solutions(LEVEL).values())))


def test_names_and_errors_are_the_same_in_every_language(tmp_path):
    commands = [
        ["compare", "first-light", game_code(win()), game_code(win(), "Bo", helped=True)],
        ["verify", level_code(LEVEL), level_code(LEVEL)[:-9]],
    ]
    in_english = [betafite(*words, "--json").out for words in commands]
    assert "Bo (helped)" in in_english[0] and "code 2" in in_english[1]
    for words, expected in zip(commands, in_english, strict=True):
        with in_made_up_language(tmp_path):
            assert betafite(*words, "--json").out == expected


def test_a_helped_win_has_no_medal():
    codes = (game_code(win(), "Bo", helped) for helped in (False, True))
    unaided, helped = json.loads(betafite("compare", "first-light", *codes, "--json").out)["wins"]
    assert unaided["gold"] == ["seconds", "dose", "lays"]
    assert (helped["gold"], helped["silver"], helped["measures"]) == ([], [], unaided["measures"])


@pytest.mark.parametrize("option", ["--json", "--js"])
def test_no_catalogue_is_read(monkeypatch, option):
    monkeypatch.setenv("LANGUAGE", "de")
    monkeypatch.setattr(language, "_compiled", lambda _: pytest.fail("the catalogue was compiled"))
    assert json.loads(betafite("verify", option, "first-light").out)[0]["proven"]
