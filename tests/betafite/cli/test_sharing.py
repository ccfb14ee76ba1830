"""Codes, packs and scores on the command line, and the command's habits."""

import io
import json
import os
import textwrap
from pathlib import Path

import pytest

from betafite import __version__
from betafite.progress.level_lists import added_levels, other_games
from betafite.progress.road import next_after
from betafite.saves import SaveStore
from components.commands import Lay, Lift, Run
from plates.level_files import parse_level
from plates.logs import log_of
from plates.proofs import pars
from tests.support.command import betafite
from tests.support.packs import level_toml, zipped

LAMP = level_toml("Lamp", notes='author = "Ada"')
WIN = [Lay("crystal", ["b3"]), Run(3.0)]
WASTEFUL = [Lay("crystal", ["a1"]), Lift("a1"), *WIN]


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lamp.toml").write_text(LAMP)
    Path("bo.jsonl").write_bytes(log_of(parse_level(LAMP), WASTEFUL))


@pytest.fixture
def stdin(monkeypatch):
    def feed(data):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data.encode() if type(data) is str else data)))

    return feed


def code_of(*words):
    status, out, err = betafite("share", *words)
    assert (status, err, out.count("\n")) == (0, "", 1)
    return out.strip()


def mine():
    return json.loads(betafite("levels", "--mine", "--json").out)


def cats(second="c3", **more):
    manifest = 'title = "Cats"\nauthor = "Bo"\norder = ["tom", "kit"]'
    files = {"pack.toml": manifest, "kit.toml": level_toml("Kit", second), "tom.toml": level_toml("Tom"), **more}
    Path("cats.zip").write_bytes(zipped(files))
    return "cats.zip"


def test_every_command_takes_a_code_however_it_is_given(stdin):
    level, game = code_of("lamp.toml"), code_of("bo.jsonl")
    proven = betafite("verify", "lamp.toml").out.replace("lamp.toml", "code")
    Path("mail.txt").write_text("> " + "\n> ".join(textwrap.wrap(level)), "utf-16")
    assert betafite("verify", level).out == betafite("verify", *textwrap.wrap(level, 50)).out == proven
    assert betafite("verify", "mail.txt").out == proven.replace("code", "mail.txt")
    assert code_of(level) == level and code_of(game) == game
    assert betafite("replay", f"`{game}`", "--json") == betafite("replay", "bo.jsonl", "--json")
    assert betafite("solve", level, "-o", "win.jsonl").status == 0
    assert betafite("replay", "win.jsonl").out.startswith("Lamp, by Ada (Darkroom): won")
    stdin(game)
    assert betafite("compare", level, "-", "win.jsonl").status == 0


def test_a_code_opens_in_the_window_as_one_file_of_the_players(monkeypatch):
    opened, code = [], code_of("lamp.toml")
    monkeypatch.setattr("betafite.cli.windowed.run_window", lambda saves, route: opened.append(route))
    for words in (["play", code], ["play", "lamp"], ["edit", code], ["edit", "lamp"], ["edit", "new.toml"]):
        assert betafite(*words).status == 0
    assert [route.key for route in opened[:2]] == ["file:received/lamp.toml"] * 2 and pars(opened[0].level)
    assert [str(route.path) for route in opened[2:]] == [*[each["path"] for each in mine()] * 2, "new.toml"]


def test_a_dash_is_standard_input(stdin):
    stdin(LAMP)
    assert betafite("verify", "-").out.startswith("standard input: proven")
    stdin(betafite("solve", "lamp.toml").out)
    assert json.loads(betafite("replay", "-", "--json").out)["outcome"] == "won"
    stdin(Path(cats()).read_bytes())
    assert betafite("add", "-").out == "Added Cats, by Bo: 2 levels\n"
    assert betafite("compare", "-", "-")[::2] == (2, "standard input can be read only once\n")


@pytest.mark.parametrize("command", ["play", "edit", "verify", "solve", "share", "add", "replay"])
def test_a_cut_code_is_refused_in_one_short_line(command):
    code = code_of("lamp.toml")
    for text, said in ((code[:-9], "code: this code is cut short"), (code[20:], "code: the start of this code is")):
        status, out, err = betafite(command, text)
        assert (status, out) == (2, "") and err.startswith(said) and len(err) < 120
    assert not mine()


def test_the_wrong_kind_of_input_is_named():
    assert "this is a level, and not the log" in betafite("replay", code_of("lamp.toml")).err
    assert "this is a pack" in betafite("share", cats()).err
    assert "--improve writes to a level file" in betafite("solve", code_of("lamp.toml"), "--improve").err


def test_a_level_is_added_once_and_then_goes_by_its_name():
    code = code_of("lamp.toml")
    assert betafite("add", code).out == "Added Lamp, by Ada, as received/lamp\n"
    assert betafite("add", code, "lamp.toml").out.count("is already here") == 2
    assert betafite("levels", "--mine").out == "Sent to you\n  lamp  Darkroom  Lamp, by Ada\n"
    assert code_of("LAMP") == code_of("received/lamp") == code and "b3" not in Path(mine()[0]["path"]).read_text()
    (SaveStore().levels_folder / "lamp.toml").write_text(level_toml("My lamp", "c3"))
    assert [each["name"] for each in mine()] == ["lamp", "received/lamp"] and code_of("lamp") != code


def test_a_pack_is_never_replaced_in_silence_and_keeps_its_progress():
    assert betafite("add", cats()).status == 0
    assert [(each["name"], each["pack"], each["author"]) for each in mine()] == [
        ("tom", "Cats", "Bo"),
        ("kit", "Cats", "Bo"),
    ]
    saves = SaveStore()
    tom, kit = added_levels(saves)[0].readable()
    session = saves.open_session(tom.key, tom.level)
    for command in WIN:
        session.apply(command, 1)
    assert next_after(saves, tom.key).key == kit.key and next_after(saves, kit.key) is None
    assert betafite("add", "cats.zip").out == "Cats, by Bo is already here\n"

    before = mine()
    status, _, err = betafite("add", cats(second="d3"))
    assert status == 2 and "--replace or --keep-both" in err and mine() == before
    assert betafite("add", "cats.zip", "--replace").status == 0
    tom, kit = added_levels(saves := SaveStore())[0].readable()
    assert tom.record.medals and "d3" in kit.path.read_text() and not other_games(saves).keys
    assert "c3" in (saves.home / "replaced/cats/kit.toml").read_text()

    Path("renamed.zip").write_bytes(zipped({"pack.toml": 'title = "Cats"', "tomcat.toml": level_toml("Tom")}))
    assert betafite("add", "renamed.zip", "--replace").status == 0
    assert next(added_levels(SaveStore())[0].readable()).record.medals
    assert betafite("add", "cats.zip", "--replace").status == 0

    for said in ("Added Cats (2)", "Cats (2), by Bo is already here"):
        assert betafite("add", cats(second="e3"), "--keep-both").out.startswith(said)
    assert [each["name"] for each in mine()] == ["cats/tom", "cats/kit", "cats-2/tom", "cats-2/kit"]
    assert "several levels have that name: cats/tom, cats-2/tom" in betafite("verify", "tom").err


def test_a_pack_writes_only_in_its_own_folder(tmp_path):
    home = Path(os.environ["BETAFITE_HOME"])
    files = dict.fromkeys(["../a.toml", "..\\..\\b.toml", f"{tmp_path}/c.toml", "../../levels/d.toml"], LAMP)
    Path("p.zip").write_bytes(zipped(files | {"pack.toml": 'title = "../../x"'}))
    assert betafite("add", "p.zip").status == 0
    assert {path.parent for path in home.rglob("*.*")} == {home / "packs/x"} and len(mine()) == 4
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bo.jsonl", "lamp.toml", "p.zip"]


def test_a_bad_level_among_good_ones():
    pack = cats(**{"bad.toml": LAMP.replace("dose", "doze"), "open.toml": LAMP.replace("night = 9", "night = 1")})
    status, out, err = betafite("verify", pack)
    assert status == 2 and out.count("proven") == 2 and "cats.zip/bad.toml: line 7" in err and "open.toml" in err
    rows = json.loads(betafite("verify", pack, "--json").out)
    assert [(row["proven"], len(row["errors"])) for row in rows] == [(True, 0), (True, 0), (False, 1), (False, 1)]
    assert rows[0]["pars"] == pars(parse_level(LAMP)) and rows[0]["name"] == "cats.zip/tom.toml"
    status, out, err = betafite("add", pack)
    assert (status, len(mine())) == (1, 3) and "left out" in err and "Did you mean `dose`?" in err


def test_a_folder_is_verified_by_its_name_or_its_files():
    Path("pack.toml").write_text('title = "Here"')
    assert [betafite("verify", name).out.count("proven") for name in (".", "*.toml", "pack.toml")] == [1, 1, 1]
    assert betafite("verify", "*.toml").status == 0


def test_a_folder_that_cannot_be_written_is_a_clear_error():
    for name in ("packs", "received"):
        Path(os.environ["BETAFITE_HOME"], name).write_text("")
    assert [betafite("add", name).status for name in (cats(), "lamp.toml")] == [2, 2]


def test_wins_are_compared_with_the_pars():
    Path("own.jsonl").write_bytes(log_of(parse_level(LAMP.replace("Lamp", "Renamed")), WIN))
    Path("unwon.jsonl").write_bytes(log_of(parse_level(LAMP), WIN[:1]))
    Path("easier.jsonl").write_bytes(log_of(parse_level(LAMP.replace("lays = 5", "lays = 6")), WIN))
    status, out, _ = betafite("compare", "lamp.toml", "own.jsonl", code_of("bo.jsonl", "--name", "波\x1b"))
    assert status == 0 and out.splitlines() == [
        "Lamp, by Ada",
        "",
        "            Night   Dose    Lays",
        "par         3       3       1",
        "own.jsonl   3 (=)   3 (=)   1 (=)",
        "波          3 (=)   3 (=)   2 (+1)",
    ]
    status, out, err = betafite("compare", "lamp.toml", "easier.jsonl", "bo.jsonl", "--json")
    (win,) = json.loads(out)["wins"]
    assert status == 2 and "other rules" in err and (win["gold"], win["silver"]) == (["seconds", "dose"], ["lays"])
    assert betafite("compare", "lamp.toml", "unwon.jsonl")[:2] == (1, "")


def test_a_win_that_comes_before_its_level_is_kept_and_is_not_the_players():
    assert betafite("add", "bo.jsonl", "bo.jsonl").status == betafite("add", code_of("lamp.toml")).status == 0
    (entry,) = added_levels(saves := SaveStore())[0].readable()
    assert [(win.name, win.reached["lays"]) for win in saves.friends.wins(entry.level)] == [("bo", 2)]
    assert pars(entry.level) and not entry.record.won


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        (["verfy"], "verify"),
        (["generate", "vigl"], "vigil"),
        (["levels", "--mien"], "--mine"),
        (["--verison"], "--version"),
        (["share", "lmap"], "lamp"),
        (["verify", "lmap.toml"], "lamp.toml"),
        (["replay", "boo.jsonl"], "bo.jsonl"),
    ],
)
def test_a_misspelt_name_gets_a_suggestion(words, meant):
    betafite("add", "lamp.toml")
    status, _, err = betafite(*words)
    assert status == 2 and err.endswith(f"Did you mean `{meant}`?\n")


def test_the_version():
    assert betafite("--version") == (0, f"betafite {__version__}\n", "")


def test_a_packs_author_stands_for_each_level_that_names_none():
    rows = json.loads(betafite("verify", cats(**{"lamp.toml": LAMP}), "--json").out)
    assert [row["author"] for row in rows] == ["Bo", "Bo", "Ada"]
