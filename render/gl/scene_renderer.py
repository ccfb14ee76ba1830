"""A picture that is kept from frame to frame, and redrawn only where its layers have changed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PIL import Image
from pyglet import gl

from render.gl.boxes import cover
from render.gl.device import RenderTarget, borrowed_state
from render.gl.layer_renderer import LayerRenderer
from render.gl.layers import NOTHING, Layer, View
from render.gl.mesh import Colour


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
    ground: RenderTarget
    backing: RenderTarget
    """The ground, and as much of the scenery as can be kept."""
    front: RenderTarget


class SceneRenderer:
    def __init__(self, ground: tuple[Colour, Colour] = (NOTHING, NOTHING)) -> None:
        """`ground` is the colour behind everything, in the middle and at the corners."""
        self._ground = ground
        self._renderer: LayerRenderer | None = None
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
        if self._renderer:
            self._renderer.forget()
        for picture in self._pictures or ():
            picture.delete()
        self._renderer = self._pictures = self._backed = None

    def _update(self, scene: Scene) -> RenderTarget:
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glFrontFace(gl.GL_CW)  # Pictures are upside down.
        renderer, pictures = self._tools_for(scene.view)
        (self._repaint if scene.passing else self._patch)(renderer, scene, pictures)
        self._stance = scene.view.stance
        return pictures.front

    def _back(self, renderer: LayerRenderer, layers: Sequence[Layer], seen_from: object, pictures: Pictures) -> bool:
        """Makes the backing show these layers, and returns whether it had to be painted."""
        if self._backed == (seen_from, layers):
            return False
        self._backed = seen_from, layers
        _paint(renderer, layers, pictures.backing, over=pictures.ground)
        renderer.forget()
        return True

    def _repaint(self, renderer: LayerRenderer, scene: Scene, pictures: Pictures) -> None:
        if scene.turned and scene.view.stance == self._stance:
            self._back(renderer, scene.turned, self._stance, pictures)
            _paint(renderer, scene.scenery, pictures.front, over=pictures.backing, among=True)
        else:
            # Not by way of the backing, since the copy would wait until all before it is drawn.
            self._backed = None
            _paint(renderer, [*scene.turned, *scene.scenery], pictures.front, over=pictures.ground)
        _paint(renderer, scene.cast(), pictures.front)

    def _patch(self, renderer: LayerRenderer, scene: Scene, pictures: Pictures) -> None:
        afresh = self._back(renderer, scene.scenery, scene.view, pictures)
        cast = scene.cast()
        changed = [renderer.whole] if afresh else cover(map(renderer.box, self._changes(cast)))
        self._cast = cast
        if not changed:
            return
        renderer.prepare(cast)
        pictures.front.bind()
        for box in changed:
            pictures.backing.blit(box, box)
        _clear_depth_for(cast)
        boxes = [renderer.box(layer) for layer in cast]
        gl.glEnable(gl.GL_SCISSOR_TEST)
        for box in changed:
            gl.glScissor(box.left, box.top, *box.size)
            for layer, touched in zip(cast, boxes, strict=True):
                if touched.meets(box):
                    renderer.lay(layer)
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

    def _tools_for(self, view: View) -> tuple[LayerRenderer, Pictures]:
        if self._renderer and self._renderer.view.size != view.size:
            self.delete()
        if self._renderer is None or self._renderer.view is not view:
            if self._renderer:
                self._renderer.forget()
            self._renderer = LayerRenderer(view)
        if self._pictures is None:
            ground = RenderTarget(*view.size)
            self._renderer.fill(*self._ground)
            self._pictures = Pictures(
                ground, RenderTarget(*view.size, depth=True), RenderTarget(*view.size, depth=True)
            )
        return self._renderer, self._pictures


def _clear_depth_for(layers: Sequence[Layer]) -> None:
    """Only metal that is drawn with no sprite uses a picture's depth."""
    if any(layer.shader == "metal" and not layer.sharpness for layer in layers):
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)


def _paint(
    renderer: LayerRenderer,
    layers: Sequence[Layer],
    target: RenderTarget,
    over: RenderTarget | None = None,
    among: bool = False,
) -> None:
    """Lays every layer on the target, or on a copy of `over`. With `among`, what is nearer in that copy hides them."""
    renderer.prepare(layers)
    target.bind()
    if over:
        over.blit(renderer.whole, renderer.whole, depth=among)
    if not among:
        _clear_depth_for(layers)
    for layer in layers:
        renderer.lay(layer)
