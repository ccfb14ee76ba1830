"""One texture that holds every picture of the interface, words included, each at the size that it is shown."""

from collections.abc import Callable, Hashable

import pyglet
from PIL import Image

from render.rect import Rect

FIRST_SIDE = 2048


class Atlas:
    def __init__(self, side: int = FIRST_SIDE) -> None:
        self.side = side
        self._allocator = pyglet.image.atlas.Allocator(side, side)
        self._found: dict[Hashable, Rect] = {}
        self.texture = pyglet.image.Texture.create(side, side, blank_data=False)
        self.white = self.region("white", lambda: Image.new("RGBA", (1, 1), "white"))._replace(width=0, height=0)

    def region(self, key: Hashable, make: Callable[[], Image.Image]) -> Rect:
        """Where a picture lies, made on first use. Raises pyglet's `AllocatorException` when the atlas is full."""
        found = self._found.get(key)
        if found is None:
            picture = make()
            if picture.mode == "L":
                picture = Image.merge("RGBA", (*[Image.new("L", picture.size, 255)] * 3, picture))
            x, y = self._allocator.alloc(*picture.size)
            found = self._found[key] = Rect(x, y, *picture.size)
            gl, pixels = pyglet.gl, picture.convert("RGBA").tobytes()
            self.texture.bind()
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, x, y, *picture.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return found

    def emptied(self, grow: bool) -> "Atlas":
        return Atlas(min(self.side * 2, pyglet.image.get_max_texture_size()) if grow else self.side)
