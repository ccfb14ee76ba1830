"""OpenGL objects: the programs and meshes that all canvases of a context share, and pictures to draw into."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from render.gl.mesh import ATTRIBUTES, Array, Mesh

SHADERS = Path(__file__).with_name("shaders")
MOST_MESHES = 512
MOST_QUEUED, TRIANGLES_A_DRAW = 10_000, 200
Matrix = gl.GLfloat * 16


def _made(generate: Any) -> int:
    name = gl.GLuint()
    generate(1, name)
    return name.value


def _integers(name: int, count: int = 1) -> list[int]:
    values = (gl.GLint * count)()
    gl.glGetIntegerv(name, values)
    return list(values)


@contextmanager
def borrowed_state() -> Iterator[int]:
    """Yields the framebuffer that is bound. Afterwards it and its viewport are back, with every test off."""
    (target,), viewport = _integers(gl.GL_DRAW_FRAMEBUFFER_BINDING), _integers(gl.GL_VIEWPORT, 4)
    gl.glDisable(gl.GL_SCISSOR_TEST)
    try:
        yield target
    finally:
        for switch in (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_SCISSOR_TEST, gl.GL_BLEND):
            gl.glDisable(switch)
        gl.glFrontFace(gl.GL_CCW)
        gl.glBindVertexArray(0)
        gl.glUseProgram(0)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, target)
        gl.glViewport(*viewport)


class Program:
    def __init__(self, vertex: str, fragment: str) -> None:
        self._program = ShaderProgram(
            Shader((SHADERS / f"{vertex}.vert").read_text("utf-8"), "vertex"),
            Shader((SHADERS / f"{fragment}.frag").read_text("utf-8"), "fragment"),
        )
        self._locations = {name: found["location"] for name, found in self._program.uniforms.items()}

    def use(self, **uniforms: Array | tuple[float, ...]) -> None:
        self._program.use()
        self.set(**uniforms)

    def set(self, **uniforms: Array | tuple[float, ...]) -> None:
        """Sets matrices and vectors of four in the program in use, passing over those that it doesn't read."""
        for name, value in uniforms.items():
            if (location := self._locations.get(name)) is None:
                continue
            if isinstance(value, tuple):
                gl.glUniform4f(location, *value)
            else:
                gl.glUniformMatrix4fv(location, 1, gl.GL_TRUE, Matrix.from_buffer(value.astype(np.float32).data))


def _unit_quad() -> int:
    """The corners are an attribute, because outside a core context strict drivers draw nothing without attribute 0."""
    array, corners = _made(gl.glGenVertexArrays), np.array([0, 0, 1, 0, 0, 1, 1, 1], np.float32)
    gl.glBindVertexArray(array)
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, _made(gl.glGenBuffers))
    gl.glBufferData(gl.GL_ARRAY_BUFFER, corners.nbytes, corners.ctypes.data, gl.GL_STATIC_DRAW)
    gl.glEnableVertexAttribArray(0)
    gl.glVertexAttribPointer(0, 2, gl.GL_FLOAT, gl.GL_FALSE, 0, 0)
    gl.glBindVertexArray(0)
    return array


class Device:
    """Compiles a program and uploads a mesh when it is first drawn, so that a start pays only for what it shows."""

    def __init__(self) -> None:
        self.program = cache(Program)
        self._meshes: OrderedDict[Mesh, tuple[int, int, int]] = OrderedDict()
        self._quad = _unit_quad()
        self._queued = 0

    def draw_mesh(self, mesh: Mesh) -> None:
        if mesh not in self._meshes:
            self._upload(mesh)
        self._meshes.move_to_end(mesh)
        gl.glBindVertexArray(self._meshes[mesh][0])
        gl.glDrawElements(gl.GL_TRIANGLES, mesh.triangles.size, gl.GL_UNSIGNED_INT, None)
        self._queue(len(mesh.triangles))

    def draw_quad(self) -> None:
        gl.glBindVertexArray(self._quad)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)
        self._queue(2)

    def _queue(self, triangles: int) -> None:
        """A software renderer's threads start only at a flush, so they are handed work while more is being issued."""
        self._queued += TRIANGLES_A_DRAW + triangles
        if self._queued > MOST_QUEUED:
            self._queued = 0
            gl.glFlush()

    def _upload(self, mesh: Mesh) -> None:
        if len(self._meshes) >= MOST_MESHES:
            _, (array, *buffers) = self._meshes.popitem(last=False)
            gl.glDeleteVertexArrays(1, gl.GLuint(array))
            gl.glDeleteBuffers(2, (gl.GLuint * 2)(*buffers))
        array, vertices, triangles = _made(gl.glGenVertexArrays), _made(gl.glGenBuffers), _made(gl.glGenBuffers)
        self._meshes[mesh] = array, vertices, triangles
        gl.glBindVertexArray(array)
        for kind, buffer, data in (
            (gl.GL_ARRAY_BUFFER, vertices, mesh.vertices),
            (gl.GL_ELEMENT_ARRAY_BUFFER, triangles, mesh.triangles),
        ):
            gl.glBindBuffer(kind, buffer)
            gl.glBufferData(kind, data.nbytes, data.ctypes.data, gl.GL_STATIC_DRAW)
        size = mesh.vertices.itemsize
        for index, columns in enumerate(ATTRIBUTES):
            count, stride = columns.stop - columns.start, size * mesh.vertices.shape[1]
            gl.glEnableVertexAttribArray(index)
            gl.glVertexAttribPointer(index, count, gl.GL_FLOAT, gl.GL_FALSE, stride, size * columns.start)


@cache
def device_of(context: object) -> Device:
    return Device()


class RenderTarget:
    """A texture that can be drawn into, with premultiplied alpha.

    It is BGRA with its top row first, as a window's own pixels are, so that Mesa's blit to the window is a plain copy.
    """

    def __init__(self, width: int, height: int, depth: bool = False) -> None:
        self.size = width, height
        self.texture = _made(gl.glGenTextures)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.texture)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, width, height, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
        for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, axis, gl.GL_CLAMP_TO_EDGE)
        self.framebuffer = _made(gl.glGenFramebuffers)
        self.bind()
        gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self.texture, 0)
        self._depth = _made(gl.glGenRenderbuffers) if depth else 0
        if depth:
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, self._depth)
            gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, gl.GL_DEPTH_COMPONENT24, width, height)
            gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, gl.GL_RENDERBUFFER, self._depth)

    def bind(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.framebuffer)
        gl.glViewport(0, 0, *self.size)

    def drop_depth(self) -> None:
        """For the bound picture, once nothing more will be drawn into it."""
        gl.glDeleteRenderbuffers(1, gl.GLuint(self._depth))
        self._depth = 0

    def blit(self, source: tuple[int, int, int, int], target: tuple[int, int, int, int], depth: bool = False) -> None:
        """Copies between two boxes, into the framebuffer that is bound."""
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.framebuffer)
        gl.glBlitFramebuffer(*source, *target, gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT * depth, gl.GL_NEAREST)

    def read(self) -> bytes:
        """RGBA, from the first row on."""
        pixels = (gl.GLubyte * (4 * self.size[0] * self.size[1]))()
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.framebuffer)
        gl.glPixelStorei(gl.GL_PACK_ALIGNMENT, 4)
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return bytes(pixels)

    def delete(self) -> None:
        gl.glDeleteFramebuffers(1, gl.GLuint(self.framebuffer))
        gl.glDeleteRenderbuffers(1, gl.GLuint(self._depth))
        gl.glDeleteTextures(1, gl.GLuint(self.texture))
