"""The command's sentences follow the language, and what a program reads does not."""

import re
import shutil

import pytest

from betafite.cli.arguments import build_parser
from betafite.cli.verify import LEVELS_WORTH_A_CORE
from plates.campaign import shipped
from tests.support.cases import CASES, cases
from tests.support.command import betafite
from tests.support.made_up_language import english_in, in_made_up_language

UNSOLVED = CASES / "unsolved" / "plate-01.toml"
TYPED = re.compile(
    r"|".join(["betafite solve", r"--?[a-z]+", r"\.png|\.gif", *sorted(shipped(), key=len, reverse=True)])
)
"""Words that are typed, and so are the same in every language."""


@pytest.mark.parametrize(
    "words",
    [
        ["levels"],
        ["verify", "cat"],
        ["verify", *["cat"] * 2 * LEVELS_WORTH_A_CORE],
        ["solve", "first-light", "first-light"],
        ["solve", "first-light", "-o", CASES],
        ["solve", "cat", "cat", "-o", "log"],
        ["solve", "cat", "--improve"],
        ["solve", CASES / "unsolved" / "tight-key.toml", "--seconds", "0.0001"],
    ],
    ids=lambda words: " ".join(map(str, words))[:40],
)
def test_no_english_is_printed(tmp_path, words):
    with in_made_up_language(tmp_path):
        _, out, err = betafite(*words)
    assert out + err and english_in(TYPED.sub("", re.sub(r"\S*/\S*", "", out + err))) == []


@pytest.mark.parametrize(("word", "hint"), [("shuve", "`shove`"), ("zzzzzz", "'grinder'")])
def test_an_unknown_word_to_do_without_is_refused_in_the_language(tmp_path, word, hint):
    with in_made_up_language(tmp_path):
        status, _, err = betafite("solve", "cat", "--without", f"pip,{word}")
    assert status == 2 and word in err and hint in err
    assert english_in(TYPED.sub("", re.sub(r"`.*?`|'.*?'", "", err))) == []


def test_improving_says_what_it_found_in_the_language(tmp_path):
    with in_made_up_language(tmp_path):
        status, out, _ = betafite("solve", shutil.copy(UNSOLVED, tmp_path), "--improve", "--seconds", "2")
    assert (status, english_in(out)) == (0, [])


def test_every_games_summary_is_in_the_language_and_its_json_is_not(tmp_path):
    logs = cases("games/*.jsonl")
    in_english = [betafite("replay", log, "--json") for log in logs]
    with in_made_up_language(tmp_path):
        assert [betafite("replay", log, "--json") for log in logs] == in_english
        for log in logs:
            after_title = betafite("replay", log).out.rpartition("): ")[2]
            assert english_in(re.sub(r"(?m)^\S{7}$", "", after_title)) == []


def test_the_help_is_in_the_language(tmp_path):
    with in_made_up_language(tmp_path):
        parser = build_parser()
    commands = parser._actions[-1].choices.values()
    options = [action for command in commands for action in command._actions if action.dest not in ("help", "mode")]
    said = [parser.description, parser.epilog, *(each.description for each in commands)]
    assert english_in(" ".join(said + [action.help or "" for action in options])) == []


@pytest.mark.parametrize("words", [["play"], ["solve", "cat", "-o"], ["solve", "cat", "-o", "1", "--improve"]])
def test_what_argparse_says_is_in_the_language(tmp_path, words):
    with in_made_up_language(tmp_path):
        status, _, err = betafite(*words)
        usage = build_parser().format_help()
    assert (status, set(english_in(err)) - {"betafite", "help", "LEVEL", "o", "improve", *words}) == (2, set())
    assert not {"usage", "options", "exit"} & set(english_in(usage))
