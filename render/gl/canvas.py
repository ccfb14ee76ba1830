"""A picture that is kept from frame to frame, and redrawn only where its layers have changed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PIL import Image
from pyglet import gl

from render.gl.boxes import cover
from render.gl.device import Picture, borrowed_state
from render.gl.layers import NOTHING, Layer, View
from render.gl.mesh import Colour
from render.gl.painter import Painter


class Scene(NamedTuple):
    view: View
    scenery: Sequence[Layer]
    """It changes only with the view."""
    cast: Callable[[], Sequence[Layer]] = tuple
    """What lies over the scenery, and may change in any frame. It is worked out while the scenery is being drawn."""
    passing: bool = False
    """Whether the next frame will have another view."""
    turned: Sequence[Layer] = ()
    """Solid scenery, as from a lathe, that looks the same from every bearing. Only a passing scene sets it apart."""


class Pictures(NamedTuple):
    ground: Picture
    backing: Picture
    """The ground, and as much of the scenery as can be kept."""
    front: Picture


class Canvas:
    def __init__(self, ground: tuple[Colour, Colour] = (NOTHING, NOTHING)) -> None:
        """`ground` is the colour behind everything, in the middle and at the corners."""
        self._ground = ground
        self._painter: Painter | None = None
        self._pictures: Pictures | None = None
        self._backed: object = None
        """What the backing shows, and from where."""
        self._stance: object = None
        self._cast: Sequence[Layer] = ()

    def draw(self, scene: Scene, left: int, top: int) -> None:
        """Draws into the bound framebuffer. `top` counts as OpenGL does, from the bottom."""
        width, height = scene.view.size
        with borrowed_state() as target:
            picture = self._update(scene)
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, target)
            picture.blit((0, 0, width, height), (left, top, left + width, top - height))

    def image(self, scene: Scene) -> Image.Image:
        with borrowed_state():
            pixels = self._update(scene).read()
        return Image.frombytes("RGBa", scene.view.size, pixels).convert("RGBA")

    def delete(self) -> None:
        """Frees all that it holds. It can still be drawn, from scratch."""
        if self._painter:
            self._painter.forget()
        for picture in self._pictures or ():
            picture.delete()
        self._painter = self._pictures = self._backed = None

    def _update(self, scene: Scene) -> Picture:
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glFrontFace(gl.GL_CW)  # Pictures are upside down.
        painter, pictures = self._tools_for(scene.view)
        (self._repaint if scene.passing else self._patch)(painter, scene, pictures)
        self._stance = scene.view.stance
        return pictures.front

    def _back(self, painter: Painter, layers: Sequence[Layer], seen_from: object, pictures: Pictures) -> bool:
        """Makes the backing show these layers, and returns whether it had to be painted."""
        if self._backed == (seen_from, layers):
            return False
        self._backed = seen_from, layers
        _paint(painter, layers, pictures.backing, over=pictures.ground)
        painter.forget()
        return True

    def _repaint(self, painter: Painter, scene: Scene, pictures: Pictures) -> None:
        if scene.turned and scene.view.stance == self._stance:
            self._back(painter, scene.turned, self._stance, pictures)
            _paint(painter, scene.scenery, pictures.front, over=pictures.backing, among=True)
        else:
            # Not by way of the backing, since the copy would wait until all before it is drawn.
            self._backed = None
            _paint(painter, [*scene.turned, *scene.scenery], pictures.front, over=pictures.ground)
        _paint(painter, scene.cast(), pictures.front)

    def _patch(self, painter: Painter, scene: Scene, pictures: Pictures) -> None:
        afresh = self._back(painter, scene.scenery, scene.view, pictures)
        cast = scene.cast()
        changed = [painter.whole] if afresh else cover(map(painter.box, self._changes(cast)))
        self._cast = cast
        if not changed:
            return
        painter.prepare(cast)
        pictures.front.bind()
        for box in changed:
            pictures.backing.blit(box, box)
        _clear_depth_for(cast)
        boxes = [painter.box(layer) for layer in cast]
        gl.glEnable(gl.GL_SCISSOR_TEST)
        for box in changed:
            gl.glScissor(box.left, box.top, *box.size)
            for layer, touched in zip(cast, boxes, strict=True):
                if touched.meets(box):
                    painter.lay(layer)
        gl.glDisable(gl.GL_SCISSOR_TEST)

    def _changes(self, cast: Sequence[Layer]) -> list[Layer]:
        """The layers that came, went, or changed places with another."""
        if cast == self._cast:
            return []
        old, new = set(self._cast), set(cast)
        before, after = [each for each in self._cast if each in new], [each for each in cast if each in old]
        if len(before) != len(after):
            return [*self._cast, *cast]
        return [*(old ^ new), *(was for was, now in zip(before, after, strict=True) if was != now)]

    def _tools_for(self, view: View) -> tuple[Painter, Pictures]:
        if self._painter and self._painter.view.size != view.size:
            self.delete()
        if self._painter is None or self._painter.view is not view:
            if self._painter:
                self._painter.forget()
            self._painter = Painter(view)
        if self._pictures is None:
            ground = Picture(*view.size)
            self._painter.fill(*self._ground)
            self._pictures = Pictures(ground, Picture(*view.size, depth=True), Picture(*view.size, depth=True))
        return self._painter, self._pictures


def _clear_depth_for(layers: Sequence[Layer]) -> None:
    """Only metal that is drawn with no sprite uses a picture's depth."""
    if any(layer.shader == "metal" and not layer.sharpness for layer in layers):
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)


def _paint(
    painter: Painter, layers: Sequence[Layer], target: Picture, over: Picture | None = None, among: bool = False
) -> None:
    """Lays every layer on the target, or on a copy of `over`. With `among`, what is nearer in that copy hides them."""
    painter.prepare(layers)
    target.bind()
    if over:
        over.blit(painter.whole, painter.whole, depth=among)
    if not among:
        _clear_depth_for(layers)
    for layer in layers:
        painter.lay(layer)
