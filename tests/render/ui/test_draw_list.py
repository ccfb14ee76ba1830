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


@pytest.mark.parametrize(("radius", "width"), [(0, 1), (4, 3), (30, 7), (500, 2)])
def test_a_large_outline_in_strips_looks_as_it_does_in_one_piece(ui, monkeypatch, radius, width):
    from render.gl.targets import RenderTarget
    from render.ui import draw_list
    from render.ui.renderer import UiRenderer

    def drawn():
        listed = draw_list.DrawList(ui.atlas, (300, 200), 1)
        with listed.panel(listed.whole), listed.clipped(Rect(0, 0, 300, 178)):
            listed.outline(Rect(10, 20, 250, 160), (1, 0.5, 0, 0.5), radius, width)
        target = RenderTarget(300, 200)
        UiRenderer().draw(listed)
        return sum(len(batch.quads) for batch in listed.passes), target.read()

    strips, picture = drawn()
    monkeypatch.setattr(draw_list, "LARGE_OUTLINE", 300 * 200)
    whole, expected = drawn()
    assert (strips, whole) == (4, 1)
    assert len(set(expected)) > 4
    assert max(abs(ours - theirs) for ours, theirs in zip(picture, expected, strict=True)) <= 1


@pytest.mark.parametrize(("left", "order"), [(99, [1, "panel", 1]), (100, ["panel", 2])])
def test_loose_quads_are_put_off_past_a_panel_unless_it_covers_them(ui, left, order):
    listed = type(ui)(ui.atlas, (300, 200), 1)
    listed.fill(Rect(left, 0, 10, 10), (1, 1, 1, 1))
    with listed.panel(Rect(0, 0, 100, 200)):
        listed.fill(Rect(0, 0, 10, 10), (1, 1, 1, 1))
    listed.fill(Rect(0, 0, 10, 10), (1, 1, 1, 1))
    assert ["panel" if batch.opaque else len(batch.quads) for batch in listed.passes] == order
