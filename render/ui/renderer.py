"""Draws a `DrawList` with OpenGL: one shader, and one draw call to a batch."""

from typing import NamedTuple

from pyglet import gl

from render.gl.changes import changed_items, disjoint
from render.gl.device import Program, Quads, borrowed_state, scissored
from render.gl.targets import Canvas
from render.rect import Rect
from render.ui import theme
from render.ui.atlas import Atlas
from render.ui.draw_list import Batch, DrawList, Quad, box_of

ATTRIBUTE_SIZES = (4, 4, 4, 4, 4, 2)


class Panel(NamedTuple):
    """An opaque panel's kept picture, and what that was drawn from."""

    picture: Canvas
    atlas: Atlas
    quads: list[Quad]


class UiRenderer:
    def __init__(self) -> None:
        self._program, self._quads = Program("ui", "ui"), Quads(ATTRIBUTE_SIZES)
        self._panels: dict[Rect, Panel] = {}

    def draw(self, ui: DrawList) -> None:
        """Draws into the framebuffer that is bound."""
        # Panels come first, so that Mesa's threads draw them while Python works out a stage.
        with borrowed_state():
            # Of two in one place, the later hides the earlier.
            shown = {each.opaque: each.quads for each in ui.passes if isinstance(each, Batch) and each.opaque}
            self._panels = {rect: self._panel(ui.atlas, rect, quads) for rect, quads in shown.items() if rect.area}
        width, height = ui.size
        gl.glViewport(0, 0, width, height)
        with borrowed_state() as framebuffer:
            for each in ui.passes:
                if not isinstance(each, Batch):
                    each()
                elif (rect := each.opaque) is None:
                    self._draw(ui.atlas, each.quads, Rect(0, height, width, -height))
                elif rect.area:
                    self._panels[rect].picture.present(framebuffer, rect.x, height - rect.y)

    def _panel(self, atlas: Atlas, rect: Rect, quads: list[Quad]) -> Panel:
        """Its picture is drawn again only where its quads have changed."""
        last = self._panels.get(rect)
        picture, dirty = last.picture if last else Canvas(*rect.size), [rect]
        if last and last.atlas is atlas:
            # Whole rows of the panel, as each part costs a draw call.
            boxes = () if last.quads == quads else map(box_of, changed_items(last.quads, quads))
            dirty = disjoint({box._replace(x=rect.x, width=rect.width).overlap(rect) for box in boxes})
        for part in dirty:
            picture.bind()
            picture.changed.append(rows := part._replace(x=0, y=part.y - rect.y))
            with scissored(rows):
                gl.glClearColor(*theme.PANEL)
                gl.glClear(gl.GL_COLOR_BUFFER_BIT)
                self._draw(atlas, [quad for quad in quads if part.meets(box_of(quad))], rect)
        return Panel(picture, atlas, quads)

    def _draw(self, atlas: Atlas, quads: list[Quad], view: Rect) -> None:
        if not quads:
            return
        gl.glViewport(0, 0, *map(abs, view.size))
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        atlas.texture.bind()
        self._program.use(view=view)
        self._quads.upload(quads)
        self._quads.draw(0, len(quads))
        gl.glDisable(gl.GL_BLEND)
