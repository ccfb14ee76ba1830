"""The wheel installs one name, so it lives beside a user's own modules."""

import os
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.support.command import ROOT

PROGRAM = """
import components, render, betafite
from betafite.systems.cells import score
assert components.MINE and render.MINE and "site" in betafite.__file__
level = betafite.load_level("two-lamps")
assert betafite.solve(level) and score([False] * 70, [0] * 70) == 1
"""


def test_a_users_own_components_and_render_do_not_clash(tmp_path):
    if not shutil.which("uv"):
        pytest.skip("building needs uv")
    subprocess.run(["uv", "build", "--quiet", "--out-dir", tmp_path, ROOT], check=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0].split("-")[0] for name in wheel.namelist()} == {"betafite"}
        wheel.extractall(tmp_path / "site")
    (tmp_path / "render").mkdir()
    for name in ("components.py", "render/__init__.py", "ecs.py", "plates.py", "systems.py"):
        (tmp_path / name).write_text("MINE = True")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, env=environment, check=True)
