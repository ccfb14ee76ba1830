"""Draws layers from one view, and caches each as a sprite, so that one that stays still is never lit twice."""

from collections import OrderedDict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import groupby
from math import ceil, floor, prod, sqrt
from typing import NamedTuple, TypeVar
from weakref import WeakSet

import numpy as np
from pyglet import gl

from render.gl.backdrop import Backdrop
from render.gl.device import current_device
from render.gl.layers import SOLID, Layer, Part, ShaderName, View
from render.gl.mesh import FINISH, Array, Mesh
from render.gl.targets import RenderTarget
from render.rect import Rect

SHEET_SIDE = 1024
GRID = 10
"""So many pixels are a whole number of texels, as a sharpness is a whole number of tenths."""
LARGEST_SPRITE = 9_000_000
"""In texels. A layer that would exceed it is drawn less sharp, which only happens where pixels are too small to see."""
SPARE_SPRITES, SPARE_TEXELS = 200, 12_000_000
"""Limits on the sprites that are kept though not in use, since idle motion repeats."""
SWITCHES = {**dict.fromkeys(SOLID, (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE)), "shadow": (gl.GL_CULL_FACE,)}
SPRITE_ATTRIBUTES = 4, 4, 4, 2, 3, 3, 3
TRIANGLES_A_SPRITE = 100
"""About as many as would take as long."""
ON_PLANE = np.ix_((0, 1, 3), (0, 1, 3))
"""The rows and columns of a matrix that are left where z is 0."""
COVERING_TRIANGLE = Mesh(np.pad([(0, 0), (2, 0), (0, 2)], ((0, 0), (0, FINISH.stop - 2))), [(0, 1, 2)])
Key = TypeVar("Key")


class Sprite(NamedTuple):
    sheet: RenderTarget
    """Sprites that are made together share one, since each change of target stalls a renderer."""
    mapping: tuple[float, float, float, float]
    """The scales and then the offsets that take a pixel of the view to its place on the sheet, from 0 to 1."""
    box: Rect
    """The pixels that it shows."""


class Placed(NamedTuple):
    """A layer that is ready to be drawn: directly, or from a sprite."""

    layer: Layer
    sprite: Sprite | None = None
    to_clip: Sequence[float] = ()
    """The 3×3 matrix that places the pixels of the view in which the sprite was drawn, row by row."""


class LayerRenderer:
    def __init__(self, view: View, within: Rect | None = None) -> None:
        """Sprites hold only what is `within` a part of the view, if one is given."""
        self.view = view
        self.whole = Rect(0, 0, *view.size)
        self.sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        """By `Layer.sprite_key`, with the least recently used first."""
        self._within = within or self.whole
        self._sheets: WeakSet[RenderTarget] = WeakSet()
        self._pixels_to_clip = _to_clip(self.whole)[ON_PLANE].ravel().tolist()
        self.world_to_clip = _to_clip(self.whole) @ view.to_pixels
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
            solid = any(layer.shader in SOLID for layer in places)
            width, height = reduce(Rect.union, places.values()).size
            # Mesa would stop to compile another shader for a side that happened to be a power of two.
            sheet = RenderTarget(width | 3, height | 3, solid, wide=True)
            self._sheets.add(sheet)
            sheet.clear()
            for layer, texels in places.items():
                gl.glViewport(*map(int, texels))
                self._draw_parts(layer, _to_clip(padded[layer]) @ self.view.to_pixels)
                self.sprites[layer.sprite_key] = Sprite(sheet, _mapping(sheet, texels, padded[layer]), boxes[layer])
            sheet.depth = None  # Nothing more will be drawn into it.

    def draw(self, layers: Iterable[Layer]) -> None:
        """Draws prepared layers over the bound target, which is the size of the view."""
        found = (Placed(layer, self.sprites.get(layer.sprite_key), self._pixels_to_clip) for layer in layers)
        self.draw_placed([each for each in found if each.sprite or not each.layer.sharpness])

    def draw_placed(self, placed: Sequence[Placed]) -> None:
        """Sprites that follow one another, and come from one sheet, take one draw call."""
        quads, width, first = self._device.quads(SPRITE_ATTRIBUTES), self.view.outline_width, 0
        rows = [
            (*sprite.box.corners, *sprite.mapping, *layer.outline, width, layer.opacity, *to_clip)
            for layer, sprite, to_clip in placed
            if sprite
        ]
        if rows:
            quads.upload(rows)
        for batch, run in groupby(placed, _batch_of):
            if batch is None:
                for each in run:
                    self._draw_parts(each.layer, self.world_to_clip)
                continue
            (sheet, shader), count = batch, len(list(run))
            _enable_only(gl.GL_BLEND)
            gl.glBindTexture(gl.GL_TEXTURE_2D, sheet.texture.id)
            self._device.program("sprite", shader).use()
            quads.draw(first, count)
            self._device.note_queued(count * TRIANGLES_A_SPRITE)
            first += count

    def _draw_parts(self, layer: Layer, to_clip: Array) -> None:
        program = self._device.program(layer.shader if layer.shader in SOLID else "flat", layer.shader)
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


def fill() -> None:
    """Covers the viewport with the program in use, whose vertex shader is `fill`."""
    _enable_only()
    current_device().draw(COVERING_TRIANGLE)


def draw_backdrop(target: RenderTarget, backdrop: Backdrop) -> None:
    target.bind()
    shape = target.size[0] / target.size[1], 0, 0, 0
    current_device().program("fill", "backdrop" if backdrop.glow[3] else "pool").use(shape=shape, **backdrop._asdict())
    fill()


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


def _batch_of(placed: Placed) -> tuple[RenderTarget, str] | None:
    return placed.sprite and (placed.sprite.sheet, "outlined" if placed.layer.outline[3] else "sprite")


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
