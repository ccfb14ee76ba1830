"""Draws a `DrawList` with OpenGL: one shader, and one draw call to a batch."""

import numpy as np
from pyglet import gl

from render.gl.changes import changed_items, disjoint
from render.gl.device import Program, RenderTarget, VertexData, borrowed_state, scissored
from render.rect import Rect
from render.ui import theme
from render.ui.atlas import Atlas
from render.ui.draw_list import Batch, DrawList, Quad, box_of

ATTRIBUTE_SIZES = (4, 4, 4, 4, 4, 2)
VERTICES_A_QUAD = 6


class UiRenderer:
    def __init__(self) -> None:
        self._program, self._vertices = Program("ui", "ui"), VertexData(ATTRIBUTE_SIZES)
        self._panels: dict[Rect, tuple[RenderTarget, tuple[Atlas, list[Quad]]]] = {}
        """Each opaque panel's cached picture, and what that was drawn from."""

    def draw(self, ui: DrawList) -> None:
        """Draws into the framebuffer that is bound."""
        shown = {each.opaque for each in ui.passes if isinstance(each, Batch)}
        self._panels = {rect: cached for rect, cached in self._panels.items() if rect in shown}
        width, height = ui.size
        gl.glViewport(0, 0, width, height)
        with borrowed_state() as framebuffer:
            for each in ui.passes:
                if not isinstance(each, Batch):
                    each()
                elif (rect := each.opaque) is None:
                    self._draw(ui.atlas, each.quads, Rect(0, height, width, -height))
                elif rect.area:
                    self._panel(ui.atlas, each.quads, rect).present(framebuffer, rect.x, height - rect.y)

    def _panel(self, atlas: Atlas, quads: list[Quad], rect: Rect) -> RenderTarget:
        """Its picture is drawn again only where its quads have changed."""
        target, drawn = self._panels.get(rect) or (RenderTarget(*rect.size), None)
        if drawn != (atlas, quads):
            dirty = [rect]
            if drawn and drawn[0] is atlas:
                # A whole row of the panel at a time, as each part costs a draw call.
                boxes = map(box_of, changed_items(drawn[1], quads))
                dirty = disjoint({box._replace(x=rect.x, width=rect.width).overlap(rect) for box in boxes})
            target.bind()
            gl.glClearColor(*theme.PANEL)
            for part in dirty:
                with scissored(part._replace(x=part.x - rect.x, y=part.y - rect.y)):
                    gl.glClear(gl.GL_COLOR_BUFFER_BIT)
                    self._draw(atlas, [quad for quad in quads if part.meets(box_of(quad))], rect)
        self._panels[rect] = target, (atlas, quads)
        return target

    def _draw(self, atlas: Atlas, quads: list[Quad], view: Rect) -> None:
        if not quads:
            return
        gl.glViewport(0, 0, *map(abs, view.size))
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        atlas.texture.bind()
        self._program.use(view=view)
        self._vertices.upload(np.repeat(np.array(quads, np.float32), VERTICES_A_QUAD, axis=0))
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, len(quads) * VERTICES_A_QUAD)
        gl.glDisable(gl.GL_BLEND)
