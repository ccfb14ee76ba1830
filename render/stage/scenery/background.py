"""The background: a room's things, which fade into the dark below the stage, and its light on the stage itself."""

from functools import cache, lru_cache

import numpy as np

from render.gl.layers import Layer, Part
from render.gl.mesh import RGB, Mesh, Pose, merged
from render.stage.scenery import props
from render.stage.scenery.rooms import Room
from render.stage.shapes.solids import occluded

ON_THE_STAGE = 0.6
"""The share of a room's tint that the board takes. Pieces and marks take none, so that they read alike everywhere."""


@cache
def _background_mesh(room: Room | None) -> Mesh:
    mesh = merged(room.props() if room else props.wheels())
    distance = np.hypot(*mesh.points[:, :2].T)
    under_stage = np.clip((distance - 0.92) * 3, 0.01, 1)
    fading = np.exp(3 * mesh.points[:, 2] - 3 * np.maximum(0, distance - 1.1) ** 1.5)
    if room is None:
        return occluded(mesh, 0.3 * under_stage * fading)
    return occluded(mesh.replaced(RGB, mesh.vertices[:, RGB] * room.tint), 0.55 * under_stage * fading**0.55)


def background_layer(radius: float, room: Room | None = None, safelight: float = 0) -> Layer:
    """For a stage of this radius. With no room it stands among plain wheels."""
    return Layer((Part(_background_mesh(room), (Pose(scale=radius),), (0, 0, safelight, 0)),), sharpness=1.6)


def shadow_layers(radius: float, room: Room | None) -> list[Layer]:
    """The room's things again, black and blurred, on its floor. It needs a sprite, so is only for a still camera."""
    if room is None:
        return []
    lower = Pose(0.04 * radius, 0, -0.1 * radius, scale=radius)
    return [Layer((Part(_background_mesh(room), (lower,), (1, 0, 0, 1)),), sharpness=0.5, opacity=0.42)]


@lru_cache(maxsize=8)
def in_light_of(room: Room | None, mesh: Mesh) -> Mesh:
    return mesh.replaced(RGB, mesh.vertices[:, RGB] * np.power(room.tint, ON_THE_STAGE)) if room else mesh
