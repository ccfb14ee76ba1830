"""OpenGL objects: shader programs and uploaded meshes. pyglet frees each when it is no longer used."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.graphics.vertexarray import VertexArray
from pyglet.graphics.vertexbuffer import BufferObject

from render.gl.mesh import ATTRIBUTE_SIZES, Array, Mesh
from render.rect import Rect

SHADERS = Path(__file__).with_name("shaders")
MOST_MESHES = 512
MOST_QUEUED, TRIANGLES_A_DRAW = 10_000, 200
FLOAT_BYTES = 4
Matrix = gl.GLfloat * 16


@contextmanager
def borrowed_state() -> Iterator[int]:
    """Yields the framebuffer that is bound. Afterwards it and its viewport are back, with every test off."""
    target, viewport = gl.GLint(), (gl.GLint * 4)()
    gl.glGetIntegerv(gl.GL_DRAW_FRAMEBUFFER_BINDING, target)
    gl.glGetIntegerv(gl.GL_VIEWPORT, viewport)
    gl.glDisable(gl.GL_SCISSOR_TEST)
    try:
        yield target.value
    finally:
        for switch in (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_SCISSOR_TEST, gl.GL_BLEND):
            gl.glDisable(switch)
        gl.glFrontFace(gl.GL_CCW)
        gl.glBindVertexArray(0)
        gl.glUseProgram(0)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, target.value)
        gl.glViewport(*viewport)


@contextmanager
def scissored(rect: Rect) -> Iterator[None]:
    gl.glEnable(gl.GL_SCISSOR_TEST)
    gl.glScissor(*map(int, rect))
    yield
    gl.glDisable(gl.GL_SCISSOR_TEST)


def shader_source(name: str) -> str:
    """A file of `SHADERS`, with those that it includes."""
    return re.sub(r'#include "(.+)"', lambda found: shader_source(found[1]), (SHADERS / name).read_text("utf-8"))


class Program:
    """Two files of `SHADERS`, linked. It sets uniforms straight from numpy, which pyglet's setters can't."""

    def __init__(self, vertex: str, fragment: str) -> None:
        self._program = ShaderProgram(
            Shader(shader_source(f"{vertex}.vert"), "vertex"), Shader(shader_source(f"{fragment}.frag"), "fragment")
        )
        self._locations = {name: found["location"] for name, found in self._program.uniforms.items()}
        self._values: dict[str, object] = {}

    def use(self, **uniforms: Array | tuple[float, ...]) -> None:
        self._program.use()
        self.set(**uniforms)

    def set(self, **uniforms: Array | tuple[float, ...]) -> None:
        """Sets matrices and vectors of four in the program in use. Those that it doesn't read are ignored.

        A matrix that is the same object as last time is taken to be unchanged.
        """
        for name, value in uniforms.items():
            if (location := self._locations.get(name)) is None or value is self._values.get(name):
                continue
            self._values[name] = value
            if isinstance(value, tuple):
                gl.glUniform4f(location, *value)
            else:
                gl.glUniformMatrix4fv(location, 1, gl.GL_TRUE, Matrix.from_buffer(value.astype(np.float32).data))


class VertexData:
    """A vertex array with its buffers. A vertex is a row of floats, split into attributes of these sizes."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self.array, self._indices, self._vertices = VertexArray(), BufferObject(0), BufferObject(0)
        self.array.bind()
        self._vertices.bind()
        stride = sum(sizes) * FLOAT_BYTES
        for index, size in enumerate(sizes):
            gl.glEnableVertexAttribArray(index)
            gl.glVertexAttribPointer(index, size, gl.GL_FLOAT, gl.GL_FALSE, stride, sum(sizes[:index]) * FLOAT_BYTES)

    def upload(self, vertices: Array, triangles: Array | None = None) -> "VertexData":
        """Fills the buffers, and leaves the array bound."""
        self.array.bind()
        self._vertices.bind()
        gl.glBufferData(gl.GL_ARRAY_BUFFER, vertices.nbytes, vertices.ctypes.data, gl.GL_DYNAMIC_DRAW)
        if triangles is not None:
            self._indices.bind_to_index_buffer()
            gl.glBufferData(gl.GL_ELEMENT_ARRAY_BUFFER, triangles.nbytes, triangles.ctypes.data, gl.GL_STATIC_DRAW)
        return self


class Quads:
    """Rectangles, each of which is a row of floats. Its six vertices all carry that row, and find their own corners."""

    VERTICES = 6

    def __init__(self, sizes: tuple[int, ...]) -> None:
        self._data = VertexData(sizes)

    def upload(self, rows: Sequence[Sequence[float]]) -> None:
        self._data.upload(np.repeat(np.array(rows, np.float32), self.VERTICES, axis=0))

    def draw(self, first: int, count: int) -> None:
        self._data.array.bind()
        gl.glDrawArrays(gl.GL_TRIANGLES, first * self.VERTICES, count * self.VERTICES)


class Device:
    """Compiles a program and uploads a mesh when it is first drawn, so that a start pays only for what it shows."""

    def __init__(self) -> None:
        self.program, self.quads = cache(Program), cache(Quads)
        self._uploaded = lru_cache(MOST_MESHES)(_upload)
        self._queued = 0
        self.software = "llvmpipe" in gl.gl_info.get_renderer()
        self.slow = False
        """Whether stages may draw coarser while the camera moves. Only a window measures it."""

    def draw(self, mesh: Mesh) -> None:
        self._uploaded(mesh).array.bind()
        gl.glDrawElements(gl.GL_TRIANGLES, mesh.triangles.size, gl.GL_UNSIGNED_INT, None)
        self.note_queued(len(mesh.triangles))

    def note_queued(self, triangles: int) -> None:
        """A software renderer's threads start only at a flush, so they are handed work while more is being issued."""
        self._queued += TRIANGLES_A_DRAW + triangles
        if self._queued > MOST_QUEUED:
            self._queued = 0
            gl.glFlush()


def _upload(mesh: Mesh) -> VertexData:
    return VertexData(ATTRIBUTE_SIZES).upload(mesh.vertices, mesh.triangles)


def current_device() -> Device:
    return _device_of(gl.current_context)


@cache
def _device_of(context: object) -> Device:
    return Device()
