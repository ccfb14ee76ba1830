"""The main job: installed outside the checkout, the game opens, and a Vigil level is won with real clicks."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.command import ROOT
from tests.support.desktop import logged, until
from tests.support.driver import Driver, prove_by_mouse

LEVEL = "masks-can-wait"


def run(*words, **options):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def installed(source, folder):
    if not shutil.which("uv"):
        pytest.skip("installing needs uv")
    run("uv", "venv", "--python", sys.executable, folder)
    run("uv", "pip", "install", "--python", folder, source)
    return folder / "bin" / "betafite"


@pytest.fixture(autouse=True)
def _no_checkout_on_the_path(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_a_vigil_level_is_won_by_mouse_in_a_game_installed_from_its_git_url(screen, tmp_path, log):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    game = installed(f"git+{ROOT.as_uri()}", tmp_path / "venv")
    screen.open("play", LEVEL, "--record", log, command=[game], cwd=tmp_path)

    given = prove_by_mouse(screen, Driver(tmp_path / "twin", screen.size()).open(LEVEL))
    until(lambda: logged(log) == given)
    assert json.loads(run(game, "replay", log, "--json", cwd=tmp_path))["outcome"] == "won"
    assert "won" in run(game, "replay", log, cwd=tmp_path)


def test_a_wheel_holds_the_levels_the_shaders_and_the_font(screen, tmp_path):
    if not shutil.which("uv"):
        pytest.skip("building needs uv")
    run("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
    game = installed(next(tmp_path.glob("*.whl")), tmp_path / "venv")
    listed = json.loads(run(game, "levels", "--json", cwd=tmp_path))
    assert len(listed) == len(list(ROOT.glob("plates/levels/*/*.toml")))
    assert os.path.commonpath([tmp_path, listed[0]["path"]]) == str(tmp_path)
    screen.open(command=[game], cwd=tmp_path)
    assert len(screen.screenshot().getcolors(1 << 24)) > 5000
