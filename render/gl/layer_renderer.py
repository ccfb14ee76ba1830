"""Draws layers from one view, and caches each as a sprite, so that one that stays still is never lit twice."""

from collections import OrderedDict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import lru_cache, reduce
from math import ceil, floor, prod, sqrt
from typing import NamedTuple, TypeVar
from weakref import WeakSet

import numpy as np
from pyglet import gl

from render.gl.backdrop import Backdrop
from render.gl.device import Program, RenderTarget, current_device
from render.gl.layers import Layer, Part, ShaderName, View
from render.gl.mesh import FINISH, Array, Mesh
from render.rect import Rect

SHEET_SIDE = 1024
SHEET_FORMAT = gl.GL_RGBA16
"""On Arm, Mesa draws a quarter faster into this than into bytes, which it is slow to pack."""
GRID = 10
"""So many pixels are a whole number of texels, as a sharpness is a whole number of tenths."""
LARGEST_SPRITE = 9_000_000
"""In texels. A layer that would exceed it is drawn less sharp, which only happens where pixels are too small to see."""
SPARE_SPRITES, SPARE_TEXELS = 200, 12_000_000
"""Limits on the sprites that are kept though not in use, since idle motion repeats."""
SWITCHES = {"metal": (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE), "shadow": (gl.GL_CULL_FACE,)}
UNIT_SQUARE = Mesh(np.pad([(0, 0), (1, 0), (0, 1), (1, 1)], ((0, 0), (0, FINISH.stop - 2))), [(0, 1, 2), (2, 1, 3)])
Key = TypeVar("Key")


class Sprite(NamedTuple):
    sheet: RenderTarget
    """Sprites that are made together share one, since each change of target stalls a renderer."""
    mapping: tuple[float, float, float, float]
    """The scales and then the offsets that take a pixel of the view to its place on the sheet, from 0 to 1."""
    box: Rect
    """The pixels that it shows."""


class LayerRenderer:
    def __init__(self, view: View, within: Rect | None = None) -> None:
        """Sprites hold only what is `within` a part of the view, if one is given."""
        self.view = view
        self.whole = Rect(0, 0, *view.size)
        self.sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        """By `Layer.sprite_key`, with the least recently used first."""
        self._within = within or self.whole
        self._sheets: WeakSet[RenderTarget] = WeakSet()
        self._pixels_to_clip = _to_clip(self.whole)
        self._world_to_clip = self._pixels_to_clip @ view.to_pixels
        self._device = current_device()

    def reach(self, layer: Layer) -> Rect:
        """The pixels that a layer may touch, whether or not they are in the view."""
        return _reach(self.view, *layer.sprite_key)

    def bounds(self, layer: Layer) -> Rect:
        return _bounds(self.view, self._within, *layer.sprite_key)

    def prepare(self, layers: Iterable[Layer]) -> None:
        """Makes the sprites that these layers lack, and drops some that they don't need."""
        wanted = {layer.sprite_key: layer for layer in layers if layer.sharpness}
        missing = {layer: self.bounds(layer) for key, layer in wanted.items() if not self._touch(key)}
        self.make_sprites({layer: box for layer, box in missing.items() if box.area})
        self._evict(keep=len(wanted))

    def make_sprites(self, boxes: Mapping[Layer, Rect]) -> None:
        """Each shows these pixels of its layer."""
        padded = {layer: _padded(self.view, box, layer.sharpness) for layer, box in boxes.items()}
        for places in packed({layer: _texels(rect, layer.sharpness) for layer, rect in padded.items()}):
            solid = any(layer.shader == "metal" for layer in places)
            width, height = reduce(Rect.union, places.values()).size
            # Mesa would stop to compile another shader for a side that happened to be a power of two.
            sheet = RenderTarget(width | 3, height | 3, solid, SHEET_FORMAT)
            self._sheets.add(sheet)
            sheet.clear()
            for layer, texels in places.items():
                gl.glViewport(*map(int, texels))
                self._draw_parts(layer, _to_clip(padded[layer]) @ self.view.to_pixels)
                self.sprites[layer.sprite_key] = Sprite(sheet, _mapping(sheet, texels, padded[layer]), boxes[layer])
            sheet.depth = None  # Nothing more will be drawn into it.

    def draw(self, layer: Layer) -> None:
        """Draws a prepared layer over the bound target, which is the size of the view."""
        if not layer.sharpness:
            self._draw_parts(layer, self._world_to_clip)
        elif sprite := self.sprites.get(layer.sprite_key):
            self.draw_sprite(layer, sprite)

    def draw_sprite(self, layer: Layer, sprite: Sprite, to_world: Array | None = None) -> None:
        """`to_world` places the pixels of a sprite that was drawn from another view."""
        _enable_only(gl.GL_BLEND)
        gl.glBindTexture(gl.GL_TEXTURE_2D, sprite.sheet.texture.id)
        self._device.program("sprite", "outlined" if layer.outline[3] else "sprite").use(
            to_clip=self._pixels_to_clip if to_world is None else self._world_to_clip @ to_world,
            box=sprite.box.corners,
            mapping=sprite.mapping,
            outline=layer.outline,
            style=(self.view.outline_width, layer.opacity, 0, 0),
        )
        self._device.draw(UNIT_SQUARE)

    def _draw_parts(self, layer: Layer, to_clip: Array) -> None:
        program = self._device.program("metal" if layer.shader == "metal" else "flat", layer.shader)
        _enable_only(*SWITCHES.get(layer.shader, (gl.GL_BLEND,)))
        program.use(to_eye=self.view.to_eye, to_clip=to_clip)
        for part in layer.parts:
            program.set(to_world=self.view.to_world(part, layer.shader), tone=part.tone)
            self._device.draw(part.mesh)

    def _touch(self, key: Hashable) -> bool:
        """Marks a sprite as just used, and returns whether there is one."""
        try:
            self.sprites.move_to_end(key)
        except KeyError:
            return False
        return True

    def _evict(self, keep: int) -> None:
        """Spares the `keep` sprites that were used last."""
        while (spare := len(self.sprites) - keep) > 0:
            if spare <= SPARE_SPRITES and sum(prod(sheet.size) for sheet in self._sheets) <= SPARE_TEXELS:
                return
            self.sprites.popitem(last=False)


def fill(program: Program) -> None:
    """Covers the viewport with a program that is in use, in which `spot` then runs from 0 to 1."""
    _enable_only()
    program.set(box=(0, 0, 1, 1), mapping=(1, 1, 0, 0), to_clip=_to_clip(Rect(0, 0, 1, 1)))
    current_device().draw(UNIT_SQUARE)


def draw_backdrop(target: RenderTarget, backdrop: Backdrop) -> None:
    target.bind()
    program = current_device().program("sprite", "backdrop")
    program.use(shape=(target.size[0] / target.size[1], 0, 0, 0), **backdrop._asdict())
    fill(program)


def packed(sizes: Mapping[Key, tuple[int, int]]) -> Iterator[dict[Key, Rect]]:
    """Sheets of rectangles in rows, tallest first. Only one that is itself too large reaches past a sheet's side."""
    sheet: dict[Key, Rect] = {}
    left = top = bottom = 0
    for key, (width, height) in sorted(sizes.items(), key=lambda each: -each[1][1]):
        if left and left + width > SHEET_SIDE:
            left, top = 0, bottom
        if top and top + height > SHEET_SIDE:
            yield sheet
            sheet, left, top, bottom = {}, 0, 0, 0
        sheet[key] = Rect(left, top, width, height)
        left, bottom = left + width, max(bottom, top + height)
    if sheet:
        yield sheet


@lru_cache(maxsize=4096)
def _bounds(view: View, within: Rect, parts: tuple[Part, ...], shader: ShaderName, sharpness: float) -> Rect:
    return _reach(view, parts, shader, sharpness).overlap(within)


@lru_cache(maxsize=4096)
def _reach(view: View, parts: tuple[Part, ...], shader: ShaderName, sharpness: float) -> Rect:
    pixels = np.hstack([view.project(part.mesh.points, view.to_world(part, shader)) for part in parts])
    margin = _margin(view, sharpness)
    (left, top), (right, bottom) = map(floor, pixels.min(1) - margin), map(ceil, pixels.max(1) + margin)
    return Rect(left, top, right - left, bottom - top)


def _margin(view: View, sharpness: float) -> float:
    """How far past its triangles a layer's outline and filtering reach."""
    return view.outline_width + 1 / (sharpness or 1)


def _padded(view: View, box: Rect, sharpness: float) -> Rect:
    """A sprite holds a little more than is drawn of it, so that nothing of its neighbours bleeds in.

    Its texels lie on one grid for the whole view, so a layer that is drawn in bands has no seams.
    """
    step = 1 if sharpness % 1 == 0 else GRID
    left, top, right, bottom = box.inset(-ceil(_margin(view, sharpness))).corners
    left, top = left - left % step, top - top % step
    return Rect(left, top, ceil((right - left) / step) * step, ceil((bottom - top) / step) * step)


def _texels(rect: Rect, sharpness: float) -> tuple[int, int]:
    sharpness = min(sharpness, sqrt(LARGEST_SPRITE / rect.area))
    return round(rect.width * sharpness), round(rect.height * sharpness)


def _mapping(sheet: RenderTarget, texels: Rect, pixels: Rect) -> tuple[float, float, float, float]:
    """For the texels of a sheet that show these pixels of the view."""
    width, height = sheet.size
    across, down = texels.width / pixels.width / width, texels.height / pixels.height / height
    return across, down, texels.x / width - pixels.x * across, texels.y / height - pixels.y * down


def _to_clip(rect: Rect) -> Array:
    """The matrix that makes these pixels fill OpenGL's viewport."""
    across, down = (rect.x + rect.right) / rect.width, (rect.y + rect.bottom) / rect.height
    return np.array([[2 / rect.width, 0, 0, -across], [0, 2 / rect.height, 0, -down], [0, 0, 1, 0], [0, 0, 0, 1]])


def _enable_only(*wanted: int) -> None:
    for switch in (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_BLEND):
        (gl.glEnable if switch in wanted else gl.glDisable)(switch)
