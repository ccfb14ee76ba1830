"""Draws scenes into the window, or as pictures."""

from PIL import Image
from pyglet import gl

from render.gl.backdrop import NO_BACKDROP, Backdrop
from render.gl.device import borrowed_state
from render.gl.frame_cache import FrameCache
from render.gl.layer_renderer import LayerRenderer
from render.gl.layers import Layer, Scene, View
from render.gl.targets import RenderTarget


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
            return _image_of(self._render(scene))

    def delete(self) -> None:
        """Frees all that it holds. It can still draw, from scratch."""
        self._cache = None

    def _render(self, scene: Scene) -> RenderTarget:
        _set_up()
        if self._cache is None or self._cache.frame.size != scene.view.size:
            self._cache = FrameCache(scene.view, self._backdrop)
        self._cache.update(scene)
        return self._cache.frame


def picture_of(view: View, layer: Layer) -> Image.Image:
    """One layer on a clear ground, with nothing kept."""
    with borrowed_state():
        _set_up()
        renderer = LayerRenderer(view)
        renderer.prepare([layer])
        target = RenderTarget(*view.size)
        target.clear()
        renderer.draw([layer])
        return _image_of(target)


def _set_up() -> None:
    gl.glActiveTexture(gl.GL_TEXTURE0)
    gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
    gl.glFrontFace(gl.GL_CW)  # Render targets are upside down.


def _image_of(target: RenderTarget) -> Image.Image:
    return Image.frombytes("RGBa", target.size, target.read()).convert("RGBA")
