import os
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image

from plates.logs import read_log, replay
from render.export import export_png
from render.headless import ensure_context
from tests.support.cases import CASES

IN_ANOTHER_PROCESS = """
import sys
from plates.logs import read_log, replay
from render.export import export_png
game = replay(read_log(sys.argv[1]))
sys.stdout.buffer.write(export_png(game.level, game.position))
"""


@pytest.fixture(autouse=True)
def _context():
    try:
        ensure_context()
    except Exception as error:
        pytest.skip(f"There is no way to draw: {error!r}")


@pytest.mark.parametrize("name", ["darkroom-3", "escapement-3"])
def test_the_picture_is_of_the_position(name):
    game = replay(read_log(CASES / f"games/{name}.jsonl"))
    start, end = (Image.open(BytesIO(export_png(game.level, each))) for each in (game.start, game.position))
    assert (end.format, end.size) == ("PNG", (1280, 720))
    assert start.tobytes() != end.tobytes()


def test_one_position_gives_the_same_bytes_in_any_process_with_no_display():
    path = CASES / "games/vigil-4.jsonl"
    game = replay(read_log(path))
    bare = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
    other = subprocess.run([sys.executable, "-c", IN_ANOTHER_PROCESS, path], env=bare, capture_output=True, check=True)
    assert other.stdout == export_png(game.level, game.position)
