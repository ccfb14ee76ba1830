"""Draws layers from one view, and keeps each as a sprite so that a still one is never lit twice."""

from collections import OrderedDict
from collections.abc import Iterable
from math import ceil, floor, prod, sqrt

import numpy as np
from pyglet import gl

from render.gl.boxes import Box
from render.gl.device import Picture, device_of
from render.gl.layers import NOTHING, Layer, View
from render.gl.mesh import Array, Colour

LARGEST_SPRITE = 9_000_000
"""In texels. A layer that would pass it is drawn less sharp, which only happens where pixels are too small to see."""
SPARE_SPRITES, SPARE_TEXELS = 200, 24_000_000
MOST_BOXES = 4096
Shape = tuple[object, ...]


def _shape(layer: Layer) -> Shape:
    """All that decides a layer's sprite. Opacity and outline are added as it is laid down."""
    return layer.parts, layer.shader, layer.sharpness


def _to_clip(box: Box) -> Array:
    width, height = box.size
    across, down = (box.left + box.right) / width, (box.top + box.bottom) / height
    return np.array([[2 / width, 0, 0, -across], [0, 2 / height, 0, -down], [0, 0, 1, 0], [0, 0, 0, 1]])


class Painter:
    def __init__(self, view: View) -> None:
        self.view = view
        self.whole = Box(0, 0, *view.size)
        self._device = device_of(gl.current_context)
        self._boxes: dict[Shape, Box] = {}
        self._sprites: OrderedDict[Shape, Picture] = OrderedDict()
        self._texels = 0

    def box(self, layer: Layer) -> Box:
        """The pixels that a layer may touch."""
        shape = _shape(layer)
        if (box := self._boxes.get(shape)) is None:
            if len(self._boxes) > MOST_BOXES:
                self._boxes.clear()
            box = self._boxes[shape] = self._measure(layer)
        return box

    def prepare(self, layers: Iterable[Layer]) -> None:
        """Makes the sprites that these layers lack. Some old ones are kept, since idle motion comes round again."""
        wanted = [layer for layer in layers if layer.sharpness and self.box(layer).area]
        for layer in wanted:
            shape = _shape(layer)
            if shape not in self._sprites:
                self._sprites[shape] = self._sprite(layer)
            self._sprites.move_to_end(shape)
        spare = len(self._sprites) - len(set(map(_shape, wanted)))
        while spare > SPARE_SPRITES or (spare and self._texels > SPARE_TEXELS):
            self._drop_oldest()
            spare -= 1

    def lay(self, layer: Layer) -> None:
        """Draws a prepared layer over the bound picture, which is the size of the view."""
        if not layer.sharpness:
            self._draw_parts(layer, self.whole)
            return
        box, (width, height) = self.box(layer), self.view.size
        self._set_solid(solid=False)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._sprites[_shape(layer)].texture)
        self._device.program("sprite", "outlined" if layer.outline[3] else "sprite").use(
            box=(box.left / width, box.top / height, box.right / width, box.bottom / height),
            outline=layer.outline,
            style=(self.view.line / box.size[0], self.view.line / box.size[1], layer.opacity, 0),
        )
        self._device.draw_quad()

    def fill(self, middle: Colour, corners: Colour) -> None:
        """Covers the bound picture with a pool of light."""
        self._set_solid(solid=False)
        gl.glDisable(gl.GL_BLEND)
        self._device.program("sprite", "ground").use(box=(0, 0, 1, 1), middle=middle, corners=corners)
        self._device.draw_quad()

    def forget(self) -> None:
        while self._sprites:
            self._drop_oldest()

    def _drop_oldest(self) -> None:
        _, sprite = self._sprites.popitem(last=False)
        self._texels -= prod(sprite.size)
        sprite.delete()

    def _measure(self, layer: Layer) -> Box:
        view = self.view
        pixels = np.hstack([view.project(part.mesh.points, view.placing(part, layer.shader)) for part in layer.parts])
        margin = view.line + 1 / (layer.sharpness or 1)
        (left, top), (right, bottom) = pixels.min(1) - margin, pixels.max(1) + margin
        box = Box(
            max(0, floor(left)), max(0, floor(top)), min(view.size[0], ceil(right)), min(view.size[1], ceil(bottom))
        )
        return box if box.area else Box(0, 0, 0, 0)

    def _sprite(self, layer: Layer) -> Picture:
        box = self.box(layer)
        sharpness = min(layer.sharpness, sqrt(LARGEST_SPRITE / box.area))
        width, height = (ceil(side * sharpness) for side in box.size)
        sprite = Picture(width, height, depth=layer.shader == "metal")
        gl.glClearBufferfv(gl.GL_COLOR, 0, (gl.GLfloat * 4)(*NOTHING))
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        self._draw_parts(layer, box)
        sprite.drop_depth()
        self._texels += width * height
        return sprite

    def _draw_parts(self, layer: Layer, box: Box) -> None:
        view, solid = self.view, layer.shader == "metal"
        program = self._device.program("metal" if solid else "flat", layer.shader)
        to_clip = _to_clip(box) @ view.to_pixels
        self._set_solid(solid)
        program.use(to_eye=view.to_eye, to_clip=to_clip)
        for part in layer.parts:
            program.use(to_world=view.placing(part, layer.shader), tone=part.tone)
            self._device.draw_mesh(part.mesh)

    @staticmethod
    def _set_solid(solid: bool) -> None:
        for switch, on in ((gl.GL_DEPTH_TEST, solid), (gl.GL_CULL_FACE, solid), (gl.GL_BLEND, not solid)):
            (gl.glEnable if on else gl.glDisable)(switch)
