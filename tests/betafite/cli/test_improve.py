"""`betafite solve --improve`."""

import pytest
from msgspec import structs

from betafite.cli import improve
from betafite.drafts.document import LevelDocument
from betafite.solver import measure_cache as scores
from plates.campaign import shipped
from plates.level_files import LARGEST_LEVEL, read_level
from plates.medal_scales import scales
from plates.proofs import play_to_win, verify
from tests.support.command import betafite

DOT = (
    'format = 1\ntitle = "Dot"\n{}\n[plate]\nnight = 400\nsolution = [{{seconds=1}}, {{seconds=3, crystals=["a1"]}}]\n'
)


@pytest.mark.parametrize("names", [["cat"], ["CAT"], ["./cat", "cat"]])
def test_a_shipped_name_is_refused_before_anything_is_written(names, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cat").write_text(DOT.format(""))
    before = shipped()["cat"].path.read_bytes()
    status, out, err = betafite("solve", *names, "--improve", "--seconds", "1")
    assert (status, out) == (2, "") and f"./{names[-1]}" in err and str(shipped()["cat"].path) in err
    assert (shipped()["cat"].path.read_bytes(), (tmp_path / "cat").read_text()) == (before, DOT.format(""))


def test_a_file_with_a_shipped_name_is_improved_by_its_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cat").write_text(DOT.format(""))
    assert betafite("solve", "./cat", "--improve", "--seconds", "20").status == 0
    assert verify(read_level(tmp_path / "cat"))["seconds"] == 3


def test_each_alternative_of_a_full_file_is_played_once(tmp_path, monkeypatch):
    late = '[{{do="run",seconds={}}},{{do="lay",piece="crystal",cells=["a1"]}},{{do="run",seconds=3}}],\n'
    count, path, played = 2_900, tmp_path / "dot.toml", []
    path.write_text(DOT.format(f"alternatives = [\n{''.join(late.format(n / 10) for n in range(1, count + 1))}]"))
    assert 0.9 * LARGEST_LEVEL < path.stat().st_size <= LARGEST_LEVEL
    monkeypatch.setattr(scores, "play_to_win", lambda *both: played.append(1) or play_to_win(*both))
    assert betafite("solve", path, "--improve", "--seconds", "120").status == 0
    assert count < len(played) < count + 10
    level = read_level(path)
    assert (len(level.alternatives), verify(level)["seconds"]) == (1, 3)


BEST = {"seconds": 3, "dose": 3, "lays": 1}


@pytest.mark.parametrize(
    "notes",
    [
        "# kept",
        'notes = { lesson = "Wait less." } # kept',
        'notes.lesson = "Wait less." # kept',
        '[Notes]\nlesson = "Wait less." # kept',
        "[notes]\nproven_best = { seconds = 4, winding = 2 } # kept",
        "[notes.proven_best]\nseconds = 4\nwinding = 2\n\n# kept",
        '[[notes.guide]]\nsay = "Lay it." # kept',
    ],
)
def test_pars_that_are_proven_are_marked_and_the_rest_of_the_file_stays(tmp_path, notes):
    (path := tmp_path / "dot.toml").write_text(DOT.format(notes), newline="\r\n")
    before = read_level(path)
    status, out, _ = betafite("solve", path, "--improve", "--seconds", "20")
    assert (status, out.splitlines()[1:]) == (0, [f"{path}: now marked as proven best: night 3, dose 3, lays 1"])
    level, data = read_level(path), path.read_bytes()
    assert level.notes == before.notes | {"proven_best": BEST} and level.plate == before.plate
    assert all(scale.proven for scale in scales(level, verify(level)).values())
    assert b"# kept\r\n" in data and data.count(b"\n") == data.count(b"\r\n")
    again = betafite("solve", path, "--improve", "--seconds", "20").out
    assert again.endswith("no win can be\n") and path.read_bytes() == data


def test_a_search_that_proves_nothing_keeps_only_the_marks_that_are_still_pars(tmp_path, monkeypatch):
    (path := tmp_path / "dot.toml").write_text(DOT.format("[notes]\nproven_best = { seconds = 9, lays = 1 }"))
    monkeypatch.setattr(improve, "better_wins", lambda *_: ())
    assert "marked" not in betafite("solve", path, "--improve").out
    assert read_level(path).notes == {"proven_best": {"lays": 1}}


@pytest.mark.parametrize(("night", "notes"), [("400", {"proven_best": {"lays": 1}}), ("500", {})])
def test_a_proof_outlasts_ctrl_c_but_not_a_change_of_the_rules(tmp_path, monkeypatch, night, notes):
    def stopped(level, effort, cache, unbeatable):
        unbeatable.add("lays")
        path.write_text(DOT.format("").replace("400", night))
        raise KeyboardInterrupt

    (path := tmp_path / "dot.toml").write_text(DOT.format(""))
    monkeypatch.setattr(improve, "better_wins", stopped)
    assert (betafite("solve", path, "--improve").status, read_level(path).notes) == (130, notes)


def test_the_editor_drops_the_marks_when_the_rules_change(tmp_path):
    (path := tmp_path / "dot.toml").write_text(DOT.format("[notes]\nproven_best = { lays = 1 }"))
    document = LevelDocument.opened(path)
    document.change(structs.replace(document.draft, title="Speck"))
    document.save(path)
    assert read_level(path).notes == {"proven_best": {"lays": 1}}
    document.change(structs.replace(document.draft, flaws=("g10",)))
    document.save(path)
    assert read_level(path).notes == {}
