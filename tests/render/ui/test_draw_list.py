import subprocess
import sys

import pytest

from render.headless import ensure_context
from render.rect import Rect

LINE = "Lay a crystal on the plate"


@pytest.fixture(scope="module")
def ui():
    ensure_context()
    from render.ui.atlas import Atlas
    from render.ui.draw_list import DrawList

    return DrawList(Atlas(), (1280, 720), 1)


@pytest.mark.parametrize(("share", "cut_short"), [(1.1, False), (0.9, False), (0.75, False), (0.6, True)])
def test_a_line_that_is_too_wide_shrinks_before_it_is_cut(ui, share, cut_short):
    full = ui.width_of(LINE)
    drawn = ui.text(LINE, Rect(0, 0, full * share, 30))
    assert drawn.cut_short == cut_short
    assert full * min(1, share) * 0.85 < drawn.rect.width <= min(full, full * share + 1)


def test_the_interface_can_be_imported_before_there_is_a_context():
    subprocess.run([sys.executable, "-c", "import sys, render.ui; assert 'pyglet.gl' not in sys.modules"], check=True)
