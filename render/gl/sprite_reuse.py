"""A slow renderer's way of following the camera: a layer's last sprite is moved to where the layer now is."""

from collections.abc import Hashable, Iterable, Sequence
from heapq import nlargest
from math import prod
from typing import NamedTuple

import numpy as np

from render.gl.layer_renderer import ON_PLANE, LayerRenderer, Placed, Sprite
from render.gl.layers import TRANSPARENT, Layer, View
from render.gl.mesh import Array, matrix_of

RENEWED_A_FRAME = 3
BODY_FRAMES, OTHER_FRAMES = 3, 30
"""After how many frames a sprite is due to be drawn again. A body shows another side as the camera goes round."""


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
                self._kept[_key(layer)] = self._kept_of(layer, renderer)

    def place(self, renderer: LayerRenderer, layers: Sequence[Layer]) -> list[Placed]:
        """Makes the sprites that are lacking, and a few of those that are due."""
        self._frame += 1
        keys = [_key(layer) if layer.sharpness else None for layer in layers]
        wanted = {key: layer for key, layer in zip(keys, layers, strict=True) if key}
        old = {key: kept for key, kept in self._kept.items() if key in wanted}
        ages = {key: (self._frame - kept.frame) / _lifetime(wanted[key]) for key, kept in old.items()}
        due = [key for key in nlargest(RENEWED_A_FRAME, ages, ages.__getitem__) if ages[key] >= 1]
        fresh = {key: layer for key, layer in wanted.items() if key not in old or key in due}
        renderer.make_sprites({layer: renderer.reach(layer) for layer in fresh.values()})
        new = {key: self._kept_of(layer, renderer) for key, layer in fresh.items()}
        # A renewed sprite shows from the next frame, since to use it would wait for all that is being drawn.
        self._kept, shown = old | new, new | old
        return [
            _placed(layer, shown[key], renderer) if key else Placed(layer)
            for key, layer in zip(keys, layers, strict=True)
        ]

    def _kept_of(self, layer: Layer, renderer: LayerRenderer) -> Kept:
        to_plane = np.linalg.inv((renderer.view.to_pixels @ _plane(layer, renderer.view))[ON_PLANE])
        return Kept(renderer.sprites[layer.sprite_key], np.insert(to_plane, 2, 0, axis=0), self._frame)


def _placed(layer: Layer, kept: Kept, renderer: LayerRenderer) -> Placed:
    to_x, to_y, _to_z, to_w = renderer.world_to_clip.dot(_plane(layer, renderer.view)).dot(kept.to_plane).tolist()
    if layer.unit is None and layer.shader == "metal":  # An outline triples the cost of a pixel.
        layer = layer._replace(outline=TRANSPARENT)
    return Placed(layer, kept.sprite, to_x + to_y + to_w)


def _is_flat(layer: Layer) -> bool:
    return layer.shader == "paint" and len(layer.parts) == 1


def _key(layer: Layer) -> Hashable:
    """Layers with one key can share a sprite. A flat shape looks the same wherever it is laid."""
    if layer.unit is not None:
        return layer.unit
    if _is_flat(layer):
        mesh, poses, tone = layer.parts[0]
        return mesh, tone, prod(pose.scale for pose in poses)
    return layer.sprite_key


def _lifetime(layer: Layer) -> int:
    return OTHER_FRAMES if layer.unit is None else BODY_FRAMES


def _plane(layer: Layer, view: View) -> Array:
    """Where a sprite is taken to lie: facing the eye at a unit's feet, in a flat shape's own plane, or on the floor."""
    poses = layer.parts[0].poses
    if layer.unit is None:
        return matrix_of(*poses) if _is_flat(layer) else matrix_of()
    facing = np.eye(4)
    facing[:3, :3], facing[:3, 3] = view.to_eye[:3, :3].T, poses[0][:3]
    return facing
