"""Draws a sketch with OpenGL: one shader, and one draw call to a batch."""

from pathlib import Path

import numpy as np
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.graphics.vertexarray import VertexArray
from pyglet.graphics.vertexbuffer import BufferObject

from render.gl.device import RenderTarget, borrowed_state
from render.rect import Rect
from render.ui import theme
from render.ui.draw_list import Batch, DrawList, Quad

ATTRIBUTE_SIZES = (4, 4, 4, 4, 4, 2)
VERTICES_A_QUAD = 6
FLOAT_BYTES = 4


class UiRenderer:
    def __init__(self) -> None:
        source = Path(__file__).with_name("quad")
        vertex, fragment = (source.with_suffix(suffix).read_text() for suffix in (".vert", ".frag"))
        self._program = ShaderProgram(Shader(vertex, "vertex"), Shader(fragment, "fragment"))
        self._array, self._buffer = VertexArray(), BufferObject(FLOAT_BYTES)
        self._panels: dict[Rect, tuple[RenderTarget, list[Quad]]] = {}
        self._atlas: object = None
        with self._array:
            self._buffer.bind()
            stride = sum(ATTRIBUTE_SIZES) * FLOAT_BYTES
            for index, size in enumerate(ATTRIBUTE_SIZES):
                offset = sum(ATTRIBUTE_SIZES[:index]) * FLOAT_BYTES
                gl.glEnableVertexAttribArray(index)
                gl.glVertexAttribPointer(index, size, gl.GL_FLOAT, gl.GL_FALSE, stride, offset)

    def draw(self, sketch: DrawList) -> None:
        """Draws into the framebuffer that is bound."""
        shown = {each.opaque for each in sketch.passes if isinstance(each, Batch)}
        for rect in [rect for rect in self._panels if rect not in shown or sketch.atlas is not self._atlas]:
            self._panels.pop(rect)[0].delete()
        self._atlas = sketch.atlas
        width, height = sketch.size
        gl.glViewport(0, 0, width, height)
        with borrowed_state() as target:
            for each in sketch.passes:
                if not isinstance(each, Batch):
                    each()
                elif each.opaque is None:
                    self._draw(sketch, each.quads, Rect(0, height, width, -height))
                elif each.opaque.width and each.opaque.height:
                    self._copy_panel(sketch, each.quads, each.opaque, target)

    def _copy_panel(self, sketch: DrawList, quads: list[Quad], rect: Rect, target: int) -> None:
        x, y, width, height = map(int, rect)
        picture, drawn = self._panels.get(rect) or (RenderTarget(width, height), None)
        if drawn is not quads and drawn != quads:
            picture.bind()
            gl.glClearColor(*theme.PANEL)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            self._draw(sketch, quads, rect)
        self._panels[rect] = picture, quads
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, target)
        top = sketch.size[1] - y
        picture.blit((0, 0, width, height), (x, top, x + width, top - height))

    def _draw(self, sketch: DrawList, quads: list[Quad], view: Rect) -> None:
        if not quads:
            return
        vertices = np.repeat(np.array(quads, np.float32), VERTICES_A_QUAD, axis=0)
        gl.glViewport(0, 0, int(view.width), int(abs(view.height)))
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        sketch.atlas.texture.bind()
        self._program["view"] = view
        with self._program, self._array:
            self._buffer.bind()
            gl.glBufferData(gl.GL_ARRAY_BUFFER, vertices.nbytes, vertices.ctypes.data, gl.GL_STREAM_DRAW)
            gl.glDrawArrays(gl.GL_TRIANGLES, 0, len(vertices))
        gl.glDisable(gl.GL_BLEND)
