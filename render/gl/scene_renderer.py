"""Draws scenes. The last frame is kept, and is drawn again only where its layers have changed."""

from collections.abc import Iterable, Sequence

from PIL import Image
from pyglet import gl

from render.gl.backdrop import NO_BACKDROP, Backdrop
from render.gl.device import RenderTarget, borrowed_state
from render.gl.layer_renderer import LayerRenderer
from render.gl.layers import Layer, Scene, View, uncached
from render.rect import Rect


class SceneRenderer:
    def __init__(self, backdrop: Backdrop = NO_BACKDROP) -> None:
        self._backdrop = backdrop
        self._cache: FrameCache | None = None

    def draw(self, scene: Scene, left: float, top: float) -> None:
        """Draws into the bound framebuffer. `top` counts as OpenGL does, from the bottom."""
        with borrowed_state() as framebuffer:
            self._render(scene).present(framebuffer, left, top)

    def image(self, scene: Scene) -> Image.Image:
        with borrowed_state():
            return Image.frombytes("RGBa", scene.view.size, self._render(scene).read()).convert("RGBA")

    def delete(self) -> None:
        """Frees all that it holds. It can still draw, from scratch."""
        self._cache = None

    def _render(self, scene: Scene) -> RenderTarget:
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glFrontFace(gl.GL_CW)  # Render targets are upside down.
        if self._cache is None or self._cache.frame.size != scene.view.size:
            self._cache = FrameCache(scene.view, self._backdrop)
        self._cache.update(scene)
        return self._cache.frame


class FrameCache:
    """Three pictures of one size, each drawn over a copy of the one before: the backdrop, the background, the frame."""

    def __init__(self, view: View, backdrop: Backdrop) -> None:
        self._renderer = LayerRenderer(view)
        self._backdrop = RenderTarget(*view.size)
        self._renderer.draw_backdrop(backdrop)
        self._background, self.frame = RenderTarget(*view.size, depth=True), RenderTarget(*view.size, depth=True)
        self._background_key: object = None
        self._last_tilt_and_zoom: object = None
        self._last_foreground: Sequence[Layer] = ()

    def update(self, scene: Scene) -> None:
        if self._renderer.view is not scene.view:
            self._renderer = LayerRenderer(scene.view)
        (self._redraw_all if scene.camera_moving else self._redraw_changes)(scene)
        self._last_tilt_and_zoom = scene.view.tilt_and_zoom

    def _redraw_all(self, scene: Scene) -> None:
        symmetric, background = uncached(scene.symmetric), uncached(scene.background)
        if symmetric and scene.view.tilt_and_zoom == self._last_tilt_and_zoom:
            self._update_background(symmetric, self._last_tilt_and_zoom)
            self._draw(background, self.frame, over=self._background, keep_depth=True)
        else:
            # Straight into the frame, since a copy from the background would wait until that is drawn.
            self._background_key = None
            self._draw([*symmetric, *background], self.frame, over=self._backdrop)
        self._draw(scene.foreground(), self.frame)

    def _redraw_changes(self, scene: Scene) -> None:
        renderer, all_new = self._renderer, self._update_background(scene.background, scene.view)
        layers = scene.foreground()
        dirty = [renderer.whole] if all_new else disjoint(map(renderer.bounds, _changed(self._last_foreground, layers)))
        self._last_foreground = layers
        if not dirty:
            return
        renderer.prepare(layers)
        self.frame.bind()
        for rect in dirty:
            self._background.blit(rect, rect)
        _clear_depth_for(layers)
        bounds = [renderer.bounds(layer) for layer in layers]
        gl.glEnable(gl.GL_SCISSOR_TEST)
        for rect in dirty:
            gl.glScissor(*map(int, rect))
            for layer, touched in zip(layers, bounds, strict=True):
                if touched.meets(rect):
                    renderer.draw(layer)
        gl.glDisable(gl.GL_SCISSOR_TEST)

    def _update_background(self, layers: Sequence[Layer], seen_from: object) -> bool:
        """Returns whether it had to be drawn again."""
        if self._background_key == (seen_from, layers):
            return False
        self._background_key = seen_from, layers
        self._draw(layers, self._background, over=self._backdrop)
        self._renderer.sprites.clear()
        return True

    def _draw(
        self, layers: Sequence[Layer], target: RenderTarget, over: RenderTarget | None = None, keep_depth: bool = False
    ) -> None:
        """Draws on the target, or on a copy of `over`. With `keep_depth`, what is nearer in that hides the layers."""
        self._renderer.prepare(layers)
        target.bind()
        if over:
            over.blit(self._renderer.whole, self._renderer.whole, keep_depth)
        if not keep_depth:
            _clear_depth_for(layers)
        for layer in layers:
            self._renderer.draw(layer)


def disjoint(rects: Iterable[Rect]) -> list[Rect]:
    """Rectangles that hold all of these and don't overlap."""
    found: list[Rect] = []
    for rect in (each for each in rects if each.area):
        while touched := next(filter(rect.meets, found), None):
            found.remove(touched)
            rect = rect.union(touched)
        found.append(rect)
    return found


def _changed(before: Sequence[Layer], after: Sequence[Layer]) -> list[Layer]:
    """The layers that came, went, or changed places with another."""
    if len(before) == len(after):  # As in most frames. To compare layers is far quicker than to hash them.
        return [layer for was, now in zip(before, after, strict=True) if was != now for layer in (was, now)]
    old, new = set(before), set(after)
    old_order, new_order = [each for each in before if each in new], [each for each in after if each in old]
    if len(old_order) != len(new_order):
        return [*before, *after]
    return [*(old ^ new), *(was for was, now in zip(old_order, new_order, strict=True) if was != now)]


def _clear_depth_for(layers: Sequence[Layer]) -> None:
    """Only metal that is drawn with no sprite uses a target's depth."""
    if any(layer.shader == "metal" and not layer.sharpness for layer in layers):
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
