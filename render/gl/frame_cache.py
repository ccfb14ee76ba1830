"""The last frame of a scene, which is drawn again only where its layers have changed."""

from collections.abc import Sequence
from itertools import compress

from pyglet import gl

from render.gl.backdrop import Backdrop
from render.gl.changes import changed_items, disjoint
from render.gl.device import scissored
from render.gl.layer_renderer import LayerRenderer, draw_backdrop
from render.gl.layers import SOLID, Layer, Scene, View, uncached
from render.gl.sprite_reuse import SpriteReuse
from render.gl.targets import Canvas, RenderTarget
from render.rect import Rect


class FrameCache:
    """Three pictures of one size, each drawn over a copy of the one before: the backdrop, the background, the frame."""

    def __init__(self, view: View, backdrop: Backdrop) -> None:
        self._renderer = LayerRenderer(view)
        self.frame = Canvas(*view.size, depth=True)
        self._backdrop = RenderTarget(*view.size, wide=self.frame.wide)
        self._background = RenderTarget(*view.size, depth=True, wide=self.frame.wide)
        draw_backdrop(self._backdrop, backdrop)
        gl.glFlush()
        self._background_key: object = None
        self._sharp_rows = 0
        """How far down the background and the frame are those of a still camera."""
        self._last_view: View | None = None
        self._last_foreground: Sequence[Layer] = ()
        self._reuse: SpriteReuse | None = None

    def update(self, scene: Scene) -> None:
        if self._last_view is None:  # Worked out while the backdrop is being drawn, since its copy will wait for that.
            foreground = scene.foreground()
            scene = scene._replace(foreground=lambda: foreground)
        # Where a still picture is not sharp yet, it shows a moving one from the same view.
        as_moving = scene.camera_moving or (scene.sharp_share < 1 and scene.view is not self._last_view)
        if as_moving and scene.coarse and not self._reuse:
            self._reuse = SpriteReuse(self._renderer, self._last_foreground)
        if self._renderer.view is not scene.view:
            self._renderer = LayerRenderer(scene.view)
        if as_moving:
            self._draw_moving_background(scene)
            self._draw_moving_foreground(scene)
        if not scene.camera_moving:
            self._draw_still(scene)
        self._last_view = scene.view

    def _draw_moving_background(self, scene: Scene) -> None:
        symmetric, background = uncached(scene.symmetric), uncached(scene.background)
        finish = _roughened if scene.coarse else list
        tilt_and_zoom = scene.view.tilt_and_zoom
        tilting = self._last_view is not None and tilt_and_zoom != self._last_view.tilt_and_zoom
        if symmetric and self._last_view and not tilting:
            if self._background_key != (key := (tilt_and_zoom, symmetric)):
                self._background_key = key
                self._draw(symmetric, self._background, over=self._backdrop)
            self._draw(finish(background), self.frame, over=self._background, keep_depth=True)
        else:
            # Straight into the frame, since a copy from the background would wait until that is drawn.
            self._background_key = None
            self._draw(finish([*symmetric, *background]), self.frame, over=self._backdrop)

    def _draw_moving_foreground(self, scene: Scene) -> None:
        layers = scene.foreground()
        self.frame.changed = [self._renderer.whole]
        if not (scene.coarse and self._reuse):
            self._draw(layers, self.frame)
            return
        placed = self._reuse.place(self._renderer, layers)
        self.frame.bind()
        _clear_depth_for(layers)
        self._renderer.draw_placed(placed)

    def _draw_still(self, scene: Scene) -> None:
        renderer, sharpened = self._renderer, self._sharpen_background(scene)
        sharp, layers = renderer.whole._replace(height=self._sharp_rows), scene.foreground()
        changed = () if sharpened == sharp else changed_items(self._last_foreground, layers)
        dirty = disjoint([sharpened, *(renderer.bounds(layer).overlap(sharp) for layer in changed)])
        self._last_foreground = layers
        if not dirty:
            return
        bounds = [renderer.bounds(layer) for layer in layers]
        renderer.prepare(layer for layer, touched in zip(layers, bounds, strict=True) if touched.y < sharp.bottom)
        self.frame.bind()
        self.frame.changed += dirty
        for rect in dirty:
            self._background.blit(rect, rect)
        _clear_depth_for(layers)
        for rect in dirty:
            with scissored(rect):
                renderer.draw(compress(layers, map(rect.meets, bounds)))

    def _sharpen_background(self, scene: Scene) -> Rect:
        """Draws the rows that must be sharp and are not yet, and returns them."""
        if self._background_key != (key := (scene.view, scene.background)):
            self._background_key, self._sharp_rows = key, 0
        width, height = scene.view.size
        rows = Rect(0, self._sharp_rows, width, max(0, round(height * scene.sharp_share) - self._sharp_rows))
        if rows.area:
            renderer = LayerRenderer(scene.view, rows)
            renderer.prepare(scene.background)
            self._background.bind()
            self._backdrop.blit(rows, rows)
            _clear_depth_for(scene.background)
            with scissored(rows):
                renderer.draw(scene.background)
            self._sharp_rows = int(rows.bottom)
        if self._sharp_rows == height:
            self._reuse = None
        return rows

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
        self._renderer.draw(layers)


def _roughened(layers: Sequence[Layer]) -> list[Layer]:
    return [layer._replace(shader="rough") if layer.shader == "metal" else layer for layer in layers]


def _clear_depth_for(layers: Sequence[Layer]) -> None:
    """Only metal that is drawn with no sprite uses a target's depth."""
    if any(layer.shader in SOLID and not layer.sharpness for layer in layers):
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
