"""The benchmarks and the picture makers are too slow to run here, but must keep up with the names that they use."""

import ast
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parent
OURS = ("betafite", "components", "ecs", "plates", "render", "systems", "tests.support")


def test_all_that_they_import_of_ours_exists():
    scripts = [*TESTS.glob("bench/*.py"), *TESTS.glob("pictures/*.py")]
    nodes = (node for script in scripts for node in ast.walk(ast.parse(script.read_text("utf-8"))))
    imports = {ast.unparse(node) for node in nodes if isinstance(node, ast.ImportFrom) and node.module.startswith(OURS)}
    assert len(imports) > 50
    # With no shadow window, pyglet can be imported where there is no display.
    source = "\n".join(["import pyglet", "pyglet.options.shadow_window = False", *sorted(imports)])
    assert subprocess.run([sys.executable, "-c", source], cwd=TESTS.parent, check=False).returncode == 0
