import json
import os
import re
import shutil
import signal
import sys

import pytest

from betafite.cli.verify import LEVELS_WORTH_A_CORE
from plates.campaign import shipped
from plates.level_files import parse_level, read_level
from plates.logs import parse_log, read_log, replay
from plates.proofs import verify
from tests.support.cases import CASES, cases
from tests.support.command import betafite, start_betafite

LEVEL, LOG = CASES / "format-1" / "darkroom.toml", CASES / "format-1" / "darkroom.jsonl"
UNSOLVED = CASES / "unsolved" / "plate-01.toml"
RULES_BROKEN = {
    "after-the-end": "has ended",
    "crank": "(?i:Only the Winder)",
    "lay": "already holds a piece",
    "shove": "(?i:Only the Pawl)",
    "slew": "(?i:Only the Governor)",
    "smash": "(?i:Only the Hammer)",
    "step": "already stepped",
    "strike": "rust on a neighbouring cell",
    "thrust": "(?i:Only the Lancer)",
    "wind": "a neighbouring seized automaton",
}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and devices")


def holds(found, expected):
    if isinstance(expected, dict):
        return all(holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.fixture
def level_file(tmp_path):
    return shutil.copy(UNSOLVED, tmp_path / "level.toml")


@pytest.mark.parametrize("log", cases("games/*.jsonl") + cases("format-2/*-??.jsonl"), ids=lambda path: path.stem)
def test_each_sample_game_gives_its_result(log):
    status, out, err = betafite("replay", log, "--json")
    expected = json.loads(log.with_suffix(".json").read_text())
    assert (status, err) == (0, "")
    assert holds(json.loads(out), expected)
    assert expected["outcome"] in betafite("replay", log).out


@pytest.mark.parametrize("log", cases("refused/*.jsonl"), ids=lambda path: path.stem)
def test_each_refused_sample_names_its_line_and_rule(log):
    status, out, err = betafite("replay", log)
    line = len(log.read_text().splitlines())
    assert (status, out) == (2, "")
    assert re.fullmatch(rf"{re.escape(str(log))}: line {line}: \w+ refused: .*{RULES_BROKEN[log.stem]}.*\n", err)


def test_a_wrong_hash_is_status_1_and_a_cut_line_a_warning(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(LOG.read_bytes().replace(b'"hash": "', b'"hash": "0', 1))
    status, _, err = betafite("replay", log)
    assert status == 1 and "line 2" in err
    log.write_bytes(LOG.read_bytes()[:-9])
    status, out, err = betafite("replay", log, "--json")
    assert (status, json.loads(out)["outcome"]) == (0, "playing") and "cut short" in err


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp1252"])
def test_a_title_or_a_path_stays_plain_text_in_any_encoding(tmp_path, encoding):
    log = tmp_path / "запись [red].jsonl"
    log.write_bytes(LOG.read_bytes().replace(b"Two lamps", rb"[bold]\u001b[2J\n\u009b"))
    assert betafite("replay", log, encoding=encoding).out.startswith("[bold] [2J  , ")
    assert json.loads(betafite("replay", log, "--json", encoding=encoding).out)["title"] == "[bold]\x1b[2J\n\x9b, 灯"
    status, _, err = betafite("verify", "нет\x1b[2J\n.toml", encoding=encoding)
    assert status == 2 and err[:-1].isprintable()


@pytest.mark.parametrize(
    "words",
    [
        ["dance"],
        ["replay"],
        ["replay", LOG, "--json", "--watch"],
        ["replay", CASES],
        ["replay", LEVEL],
        ["verify", "no-such-level"],
        ["verify", "x" * 5000],
        ["verify", ""],
        ["solve", LEVEL, "--seconds", "nan"],
        ["solve", LEVEL, LEVEL, "-o", "log"],
        ["solve", LEVEL, "-o", CASES],
        ["solve", LEVEL, "-o", CASES / "no" / "log"],
        ["generate", "chess"],
        ["generate", "vigil", "--difficulty", "6"],
    ],
)
def test_bad_usage_is_one_line_and_status_2(words):
    status, out, err = betafite(*words)
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_levels_lists_what_ships():
    rows = json.loads(betafite("levels", "--json").out)
    assert [row["name"] for row in rows] == list(shipped())
    assert {row["mode"] for row in rows} == {"darkroom", "escapement", "vigil"}
    assert read_level(rows[0]["path"]).title == rows[0]["title"]
    assert rows[-1]["title"] in betafite("levels").out


def test_verify_passes_every_shipped_level():
    status, out, err = betafite("verify")
    assert (status, out.count(": proven")) == (0, len(shipped())), err


@pytest.mark.parametrize("copies", [1, 2 * LEVELS_WORTH_A_CORE], ids=["alone", "pooled"])
def test_verify_checks_every_file_and_gives_the_highest_status(copies):
    status, out, err = betafite("verify", UNSOLVED, LOG, *[LEVEL] * copies, *cases("levels/*"), UNSOLVED)
    assert (status, out.count("proven"), err.count("no stored solution")) == (2, copies + len(cases("levels/*")), 2)
    assert betafite("verify", UNSOLVED, LEVEL).status == 1


def test_solve_writes_a_winning_log(tmp_path):
    assert betafite("solve", UNSOLVED, "-o", tmp_path / "log")[:2] == (0, "")
    assert replay(read_log(tmp_path / "log")).position.won
    assert replay(parse_log(betafite("solve", UNSOLVED).out.encode())).position.won


def test_solve_takes_several_levels():
    status, out, _ = betafite("solve", LEVEL, CASES / "levels" / "give-ground.toml")
    assert (status, out.count("won with")) == (0, 2)


def test_solve_claims_no_more_than_it_has_shown(level_file, tmp_path):
    log = tmp_path / "log"
    log.write_text("old")
    status, _, err = betafite("solve", CASES / "unsolved" / "tight-key.toml", "--seconds", "1e-9", "-o", log)
    assert (status, log.read_text()) == (1, "old") and "may still be one" in err
    level_file.write_text(re.sub("night = .*", "night = 0.5", level_file.read_text()))
    status, _, err = betafite("solve", level_file)
    assert status == 1 and "cannot be won" in err


def test_improve_proves_a_level_in_its_own_file(level_file):
    assert betafite("solve", level_file, "--improve", "--seconds", "3").status == 0
    assert betafite("verify", level_file).status == 0


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_the_file_being_read_is_never_written_over(level_file, tmp_path, link):
    link(level_file, tmp_path / "other")
    for name in (level_file, tmp_path / "other", tmp_path / ".." / tmp_path.name / level_file.name):
        assert betafite("solve", level_file, "-o", name).status == 2
    assert level_file.read_bytes() == UNSOLVED.read_bytes()


@pytest.mark.parametrize("seed", ["-x", "夜\x1b\n", "caf\udce9"], ids=ascii)
def test_generate_takes_any_text_for_a_seed(tmp_path, seed):
    words = "generate", "Escapement", "--seed", seed, "--difficulty", "1"
    assert betafite(*words, "-o", tmp_path / "level.toml").status == 0
    assert verify(parse_level(betafite(*words).out)) == verify(read_level(tmp_path / "level.toml"))


def test_replay_imports_nothing_heavy():
    process = start_betafite("replay", LOG, python_options=["-X", "importtime"])
    imports = process.communicate()[1]
    assert process.returncode == 0 and "esper" in imports
    assert not re.search(r"\b(pyglet|numpy|rich|tomlkit|render)\b", imports)


@posix_only
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    process = start_betafite("replay", LOG, stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == ("", 141)


@posix_only
def test_standard_output_can_be_named_and_is_not_replaced(tmp_path):
    path = tmp_path / "out"
    path.write_text("\n")
    with path.open("a") as appended:
        start_betafite("solve", LEVEL, "-o", "/dev/stdout", stdout=appended).communicate()
    assert path.read_text("utf-8").startswith("\n{")


@posix_only
@pytest.mark.parametrize("count", [1, 2], ids=["alone", "pooled"])
def test_a_long_search_shows_progress_and_ctrl_c_keeps_what_it_found(level_file, count):
    def heeding():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    words = "solve", *[level_file] * count, "--improve", "--seconds", "600"
    process = start_betafite(*words, start_new_session=True, preexec_fn=heeding)
    try:
        while True:
            assert re.match(r"\w+: \d+% after", process.stderr.readline())
            if read_level(level_file).alternatives:
                break
    finally:
        os.killpg(process.pid, signal.SIGINT)
    assert process.communicate()[1].endswith("Stopped.\n") and process.returncode == 130
    assert verify(read_level(level_file))
