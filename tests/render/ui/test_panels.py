"""A panel's kept picture, which is drawn again only where it has changed."""

from random import Random

from render.headless import ensure_context
from render.rect import Rect


def test_a_patched_panel_is_the_same_as_one_drawn_afresh():
    ensure_context()
    from render.gl.targets import RenderTarget
    from render.ui.atlas import Atlas
    from render.ui.draw_list import DrawList
    from render.ui.renderer import UiRenderer

    def drawn(renderer):
        ui = DrawList(atlas, (200, 150), 1)
        with ui.panel(Rect(30, 20, 150, 120)):
            for rect, colour in boxes:
                ui.fill(rect, colour, 4)
                ui.text("Tick", rect)
        target = RenderTarget(200, 150)
        target.clear()
        renderer.draw(ui)
        return target.read()

    def box():
        return Rect(dice.uniform(0, 180), dice.uniform(0, 140), 30, 9), (dice.random(), dice.random(), 1, 0.6)

    atlas, dice, kept = Atlas(256), Random(0), UiRenderer()
    boxes, pictures = [box() for _ in range(30)], set()
    for step in range(12):
        at = dice.randrange(len(boxes) - 1)
        # One goes, one comes, one is replaced, two change places, or all move along.
        first, second, *rest = boxes[at:]
        edits = (
            [second, *rest],
            [box(), *boxes[at:]],
            [box(), second, *rest],
            [second, first, *rest],
            [*rest, box(), box()],
        )
        boxes[at:] = edits[step % len(edits)]
        pictures.add(picture := drawn(kept))
        assert picture == drawn(UiRenderer())
    assert len(pictures) > 6
