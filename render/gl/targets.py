"""Pictures that can be drawn into."""

import numpy as np
from pyglet import gl
from pyglet.image import Texture
from pyglet.image.buffer import Framebuffer, Renderbuffer

from render.gl.changes import disjoint
from render.gl.device import current_device
from render.gl.mesh import Array
from render.rect import Rect


class RenderTarget:
    """A texture that can be drawn into, with premultiplied alpha. A new one is bound.

    It is BGRA with its top row first, as a window's own pixels are, so that Mesa's blit to the window is a plain copy.
    """

    def __init__(self, width: int, height: int, depth: bool = False, wide: bool = False) -> None:
        """A `wide` one has 16 bits to a colour."""
        self.size, self.wide = (width, height), wide
        colour_format = gl.GL_RGBA16 if wide else gl.GL_RGBA
        self.texture = Texture.create(width, height, internalformat=None)  # pyglet would flush after sizing it.
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, colour_format, width, height, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, axis, gl.GL_CLAMP_TO_EDGE)
        self.framebuffer = Framebuffer()
        self.framebuffer.attach_texture(self.texture)
        self.depth = Renderbuffer(width, height, gl.GL_DEPTH_COMPONENT32F) if depth else None
        if self.depth:
            self.framebuffer.attach_renderbuffer(self.depth, attachment=gl.GL_DEPTH_ATTACHMENT)
        self.bind()

    def bind(self) -> None:
        self.framebuffer.bind()
        gl.glViewport(0, 0, *self.size)

    def clear(self) -> None:
        """It must be bound."""
        gl.glClearColor(0, 0, 0, 0)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)

    def blit(self, source: Rect, target: Rect, depth: bool = False) -> None:
        """Copies into the framebuffer that is bound. A target of negative height turns the picture over."""
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.framebuffer.id)
        buffers = gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT * depth
        gl.glBlitFramebuffer(*source.corners, *target.corners, buffers, gl.GL_NEAREST)

    def present(self, framebuffer: int, left: float, top: float) -> None:
        """Binds a framebuffer, and copies all of this into it. `top` counts as OpenGL does, from the bottom."""
        width, height = self.size
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, framebuffer)
        self.blit(Rect(0, 0, width, height), Rect(left, top, width, -height))

    def write(self, pixels: Array, x: int = 0, y: int = 0) -> None:
        """Rows of RGBA bytes."""
        (height, width, _), address = pixels.shape, pixels.ctypes.data
        self.texture.bind()
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, x, y, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, address)

    def read(self) -> bytes:
        """RGBA, from the first row on."""
        pixels = (gl.GLubyte * (4 * self.size[0] * self.size[1]))()
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.framebuffer.id)
        gl.glPixelStorei(gl.GL_PACK_ALIGNMENT, 4)
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return bytes(pixels)


class Canvas(RenderTarget):
    """A target that is drawn into often, in the format that is the quickest for that.

    On Arm, Mesa's software renderer takes longer to pack a pixel into bytes than to light it. So in software a canvas
    is wide, and numpy narrows it, in a fifth of that time and only once however often a pixel was drawn over.
    """

    def __init__(self, width: int, height: int, depth: bool = False) -> None:
        self._narrowed = RenderTarget(width, height) if current_device().software else None
        self.changed: list[Rect] = []
        """Whoever draws adds where, so that it is presented."""
        super().__init__(width, height, depth, wide=bool(self._narrowed))

    def present(self, framebuffer: int, left: float, top: float) -> None:
        RenderTarget.present(self._in_bytes(), framebuffer, left, top)

    def read(self) -> bytes:
        return RenderTarget.read(self._in_bytes())

    def _in_bytes(self) -> RenderTarget:
        changed, self.changed = self.changed, []
        if not self._narrowed:
            return self
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.framebuffer.id)
        for rect in disjoint(changed):
            x, y, width, height = map(int, rect)
            wide, narrow = (np.empty((height, width, 4), each) for each in (np.uint16, np.uint8))
            gl.glReadPixels(x, y, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_SHORT, wide.ctypes.data)
            self._narrowed.write(np.right_shift(wide, 8, out=narrow, casting="unsafe"), x, y)
        return self._narrowed
