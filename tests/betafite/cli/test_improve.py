"""`betafite solve --improve`."""

import pytest

from betafite.solver import measure_cache as scores
from plates.campaign import shipped
from plates.level_files import LARGEST_LEVEL, read_level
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
