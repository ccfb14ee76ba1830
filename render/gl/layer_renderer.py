"""Draws layers from one view, and keeps each as a sprite so that a still one is never lit twice."""

from collections.abc import Iterable
from functools import reduce
from math import ceil, floor, sqrt

import numpy as np
from pyglet import gl

from render.gl.boxes import Box
from render.gl.device import RenderTarget, device_of
from render.gl.layers import NOTHING, Layer, View
from render.gl.mesh import Array, Colour
from render.gl.sprites import Sprite, Sprites, packed

LARGEST_SPRITE = 9_000_000
"""In texels. A layer that would pass it is drawn less sharp, which only happens where pixels are too small to see."""
MOST_BOXES = 4096
SWITCHES = {"metal": (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE), "shadow": (gl.GL_CULL_FACE,)}
Shape = tuple[object, ...]


def _shape(layer: Layer) -> Shape:
    """All that decides a layer's sprite. Opacity and outline are added as it is laid down."""
    return layer.parts, layer.shader, layer.sharpness


def _texels(box: Box, sharpness: float) -> tuple[int, int]:
    (width, height), sharpness = box.size, min(sharpness, sqrt(LARGEST_SPRITE / box.area))
    return ceil(width * sharpness), ceil(height * sharpness)


def _to_clip(box: Box) -> Array:
    width, height = box.size
    across, down = (box.left + box.right) / width, (box.top + box.bottom) / height
    return np.array([[2 / width, 0, 0, -across], [0, 2 / height, 0, -down], [0, 0, 1, 0], [0, 0, 0, 1]])


def _switch_on(*wanted: int) -> None:
    for switch in (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_BLEND):
        (gl.glEnable if switch in wanted else gl.glDisable)(switch)


class LayerRenderer:
    def __init__(self, view: View) -> None:
        self.view = view
        self.whole = Box(0, 0, *view.size)
        self._to_whole = _to_clip(self.whole) @ view.to_pixels
        self._device = device_of(gl.current_context)
        self._boxes: dict[Shape, Box] = {}
        self._sprites = Sprites()

    def box(self, layer: Layer) -> Box:
        """The pixels that a layer may touch."""
        shape = _shape(layer)
        if (box := self._boxes.get(shape)) is None:
            if len(self._boxes) > MOST_BOXES:
                self._boxes.clear()
            box = self._boxes[shape] = self._measure(layer)
        return box

    def prepare(self, layers: Iterable[Layer]) -> None:
        """Makes the sprites that these layers lack."""
        wanted = {_shape(layer): layer for layer in layers if layer.sharpness and self.box(layer).area}
        # A sprite holds a little more than is laid down, so that nothing of its neighbours bleeds into it.
        missing = {
            layer: self.box(layer).grown(ceil(self._margin(layer)))
            for shape, layer in wanted.items()
            if shape not in self._sprites
        }
        for places in packed({layer: _texels(box, layer.sharpness) for layer, box in missing.items()}):
            sheet = RenderTarget(*reduce(Box.joined, places.values()).size, depth=True)
            gl.glClearBufferfv(gl.GL_COLOR, 0, (gl.GLfloat * 4)(*NOTHING))
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
            for layer, texels in places.items():
                gl.glViewport(texels.left, texels.top, *texels.size)
                self._draw_parts(layer, missing[layer])
                self._sprites.add(_shape(layer), Sprite.of(sheet, texels, missing[layer]))
            sheet.drop_depth()
        self._sprites.trim(wanted)

    def lay(self, layer: Layer) -> None:
        """Draws a prepared layer over the bound picture, which is the size of the view."""
        if not layer.sharpness:
            self._draw_parts(layer, self.whole)
        elif (box := self.box(layer)).area:
            sheet, mapping = self._sprites[_shape(layer)]
            _switch_on(gl.GL_BLEND)
            gl.glBindTexture(gl.GL_TEXTURE_2D, sheet.texture)
            self._device.program("sprite", "outlined" if layer.outline[3] else "sprite").use(
                box=box, mapping=mapping, outline=layer.outline, style=(*self.view.size, self.view.line, layer.opacity)
            )
            self._device.draw_quad()

    def fill(self, middle: Colour, corners: Colour) -> None:
        """Covers the bound picture with a pool of light."""
        _switch_on()
        self._device.program("sprite", "ground").use(
            box=(0, 0, 1, 1), mapping=(1, 1, 0, 0), style=(1, 1, 0, 0), middle=middle, corners=corners
        )
        self._device.draw_quad()

    def forget(self) -> None:
        self._sprites.clear()

    def _margin(self, layer: Layer) -> float:
        """How far past its triangles a layer's outline and filtering reach."""
        return self.view.line + 1 / (layer.sharpness or 1)

    def _measure(self, layer: Layer) -> Box:
        view = self.view
        pixels = np.hstack([view.project(part.mesh.points, view.placing(part, layer.shader)) for part in layer.parts])
        margin = self._margin(layer)
        (left, top), (right, bottom) = pixels.min(1) - margin, pixels.max(1) + margin
        box = Box(
            max(0, floor(left)), max(0, floor(top)), min(view.size[0], ceil(right)), min(view.size[1], ceil(bottom))
        )
        return box if box.area else Box(0, 0, 0, 0)

    def _draw_parts(self, layer: Layer, box: Box) -> None:
        view = self.view
        program = self._device.program("metal" if layer.shader == "metal" else "flat", layer.shader)
        _switch_on(*SWITCHES.get(layer.shader, (gl.GL_BLEND,)))
        program.use(to_eye=view.to_eye, to_clip=self._to_whole if box is self.whole else _to_clip(box) @ view.to_pixels)
        for part in layer.parts:
            program.set(to_world=view.placing(part, layer.shader), tone=part.tone)
            self._device.draw_mesh(part.mesh)
