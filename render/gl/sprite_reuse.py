"""A slow renderer's way of following the camera: a layer's last sprite is moved to where the layer now is."""

from collections.abc import Hashable, Iterable, Sequence
from heapq import nlargest
from math import prod
from typing import NamedTuple

import numpy as np

from render.gl.layer_renderer import LayerRenderer, Sprite
from render.gl.layers import TRANSPARENT, Layer, View
from render.gl.mesh import Array, matrix_of

RENEWED_A_FRAME = 3
BODY_FRAMES, OTHER_FRAMES = 3, 30
"""After how many frames a sprite is due to be drawn again. A body shows another side as the camera goes round."""
ON_PLANE = np.ix_((0, 1, 3), (0, 1, 3))
"""The rows and columns of a matrix that are left where z is 0."""


class Kept(NamedTuple):
    sprite: Sprite
    to_plane: Array
    """From the pixels of the view that it was drawn in to the layer's `_plane`."""
    frame: int


class SpriteReuse:
    def __init__(self, renderer: LayerRenderer, layers: Iterable[Layer]) -> None:
        """It starts with the sprites that a still picture has for these layers, but for those that its edge cuts."""
        self._frame = 0
        self._kept: dict[Hashable, Kept] = {}
        for layer in layers:
            sprite = renderer.sprites.get(layer.sprite_key)
            if sprite and sprite.box == renderer.reach(layer):
                self._keep(layer, sprite, renderer.view)

    def prepare(self, renderer: LayerRenderer, layers: Sequence[Layer]) -> None:
        """Makes the sprites that are lacking, and a few of those that are due."""
        self._frame += 1
        wanted = {_key(layer): layer for layer in layers if layer.sharpness}
        self._kept = {key: kept for key, kept in self._kept.items() if key in wanted}
        ages = {key: (self._frame - kept.frame) / _lifetime(wanted[key]) for key, kept in self._kept.items()}
        due = [key for key in nlargest(RENEWED_A_FRAME, ages, ages.__getitem__) if ages[key] >= 1]
        fresh = [layer for key, layer in wanted.items() if key not in ages or key in due]
        renderer.make_sprites({layer: renderer.reach(layer) for layer in fresh})
        for layer in fresh:
            self._keep(layer, renderer.sprites[layer.sprite_key], renderer.view)

    def draw(self, renderer: LayerRenderer, layer: Layer) -> None:
        if layer.sharpness:
            sprite, to_plane, _frame = self._kept[_key(layer)]
            if layer.unit is None and layer.shader == "metal":  # An outline triples the cost of a pixel.
                layer = layer._replace(outline=TRANSPARENT)
            renderer.draw_sprite(layer, sprite, _plane(layer, renderer.view) @ to_plane)
        else:
            renderer.draw(layer)

    def _keep(self, layer: Layer, sprite: Sprite, view: View) -> None:
        to_plane = np.zeros((4, 4))
        to_plane[ON_PLANE] = np.linalg.inv((view.to_pixels @ _plane(layer, view))[ON_PLANE])
        self._kept[_key(layer)] = Kept(sprite, to_plane, self._frame)


def _is_flat(layer: Layer) -> bool:
    return layer.shader == "paint" and len(layer.parts) == 1


def _key(layer: Layer) -> Hashable:
    """Layers with one key can share a sprite. A flat shape looks the same wherever it is laid."""
    if layer.unit is not None:
        return layer.unit, layer.shader
    if _is_flat(layer):
        mesh, poses, tone = layer.parts[0]
        return mesh, tone, prod(pose.scale for pose in poses)
    return layer.sprite_key


def _lifetime(layer: Layer) -> int:
    return BODY_FRAMES if layer.unit is not None and layer.shader == "metal" else OTHER_FRAMES


def _plane(layer: Layer, view: View) -> Array:
    """Where a sprite is taken to lie: facing the eye at a unit's feet, in a flat shape's own plane, or on the floor."""
    poses = layer.parts[0].poses
    if layer.unit is None:
        return matrix_of(*poses) if _is_flat(layer) else matrix_of()
    facing = np.eye(4)
    facing[:3, :3], facing[:3, 3] = view.to_eye[:3, :3].T, poses[0][:3]
    return facing
