"""A picture that is kept from frame to frame, and redrawn only where its layers have changed."""

from collections.abc import Sequence

from PIL import Image
from pyglet import gl

from render.gl.boxes import cover
from render.gl.device import Picture, borrowed_state
from render.gl.layers import NOTHING, Layer, View
from render.gl.mesh import Colour
from render.gl.painter import Painter


def _clear_depth_for(layers: Sequence[Layer]) -> None:
    """Only metal that is drawn with no sprite uses a picture's depth."""
    if any(layer.shader == "metal" and not layer.sharpness for layer in layers):
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)


class Canvas:
    """Scenery changes only with the view. The cast lies over it, and may change in any frame."""

    def __init__(self, ground: tuple[Colour, Colour] = (NOTHING, NOTHING)) -> None:
        """`ground` is the colour behind everything, in the middle and at the corners."""
        self._ground = ground
        self._painter: Painter | None = None
        self._pictures: list[Picture] = []
        self._scenery: Sequence[Layer] | None = None
        self._cast: Sequence[Layer] = ()

    def draw(self, view: View, scenery: Sequence[Layer], cast: Sequence[Layer], left: int, top: int) -> None:
        """Draws into the bound framebuffer. `top` counts as OpenGL does, from the bottom."""
        width, height = view.size
        with borrowed_state() as target:
            picture = self._update(view, scenery, cast)
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, target)
            picture.blit((0, 0, width, height), (left, top, left + width, top - height))

    def image(self, view: View, scenery: Sequence[Layer], cast: Sequence[Layer]) -> Image.Image:
        with borrowed_state():
            pixels = self._update(view, scenery, cast).read()
        return Image.frombytes("RGBa", view.size, pixels).convert("RGBA")

    def delete(self) -> None:
        """Frees all that it holds. It can still be drawn, from scratch."""
        if self._painter:
            self._painter.forget()
        for picture in self._pictures:
            picture.delete()
        self._painter, self._pictures = None, []

    def _update(self, view: View, scenery: Sequence[Layer], cast: Sequence[Layer]) -> Picture:
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glFrontFace(gl.GL_CW)  # Pictures are upside down.
        painter = self._painter_for(view)
        _, backing, picture = self._pictures
        if scenery != self._scenery:
            self._paint_scenery(painter, scenery, backing)
            changed = [painter.whole]
        else:
            changed = cover(map(painter.box, self._changes(cast)))
        self._scenery, self._cast = scenery, cast
        if not changed:
            return picture
        painter.prepare(cast)
        picture.bind()
        _clear_depth_for(cast)
        for box in changed:
            backing.blit(box, box)
        boxes = [painter.box(layer) for layer in cast]
        gl.glEnable(gl.GL_SCISSOR_TEST)
        for box in changed:
            gl.glScissor(box.left, box.top, *box.size)
            for layer, touched in zip(cast, boxes, strict=True):
                if touched.meets(box):
                    painter.lay(layer)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        return picture

    def _changes(self, cast: Sequence[Layer]) -> list[Layer]:
        """The layers that came, went, or changed places with another."""
        if cast == self._cast:
            return []
        old, new = set(self._cast), set(cast)
        before, after = [each for each in self._cast if each in new], [each for each in cast if each in old]
        if len(before) != len(after):
            return [*self._cast, *cast]
        return [*(old ^ new), *(was for was, now in zip(before, after, strict=True) if was != now)]

    def _painter_for(self, view: View) -> Painter:
        if self._painter and self._painter.view.size != view.size:
            self.delete()
        if self._painter is None or self._painter.view is not view:
            if self._painter:
                self._painter.forget()
            self._painter, self._scenery = Painter(view), None
        if not self._pictures:
            ground = Picture(*view.size)
            self._painter.fill(*self._ground)
            self._pictures = [ground, Picture(*view.size, depth=True), Picture(*view.size, depth=True)]
        return self._painter

    def _paint_scenery(self, painter: Painter, scenery: Sequence[Layer], backing: Picture) -> None:
        painter.prepare(scenery)
        backing.bind()
        _clear_depth_for(scenery)
        self._pictures[0].blit(painter.whole, painter.whole)
        for layer in scenery:
            if not layer.sharpness or painter.box(layer).area:
                painter.lay(layer)
        painter.forget()
