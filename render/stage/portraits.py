"""Small pictures of single pieces, for the roster, the tray and the help."""

from functools import lru_cache

import numpy as np
from PIL import Image

from components.tables import AUTOMATA, BLIGHT, PieceKind
from render.gl.layers import Layer, Scene
from render.gl.mesh import Pose, matrix_of
from render.gl.scene_renderer import SceneRenderer
from render.stage.camera import Camera
from render.stage.models.bodies import apply_frozen, build_body, parts_of
from render.stage.shapes.materials import BLACK


@lru_cache(maxsize=128)
def portrait(kind: str, size: int, seized: bool = False) -> Image.Image:
    """A square RGBA picture. It needs a current context, and is cached, so copy it to change it."""
    body = build_body(kind)
    parts = parts_of(apply_frozen(body, seized), Pose(turn=150)) if kind in AUTOMATA else parts_of(body, Pose())
    elevation, reach = _framing(kind)
    to_world = [matrix_of(*part.poses) for part in parts]
    points = np.vstack([part.mesh.points @ to[:3, :3].T + to[:3, 3] for part, to in zip(parts, to_world, strict=True)])
    middle = (points.min(0) + points.max(0)) / 2
    subject = np.vstack([middle + (points - middle) * 1.07, middle + np.array([(reach, 0, 0), (-reach, 0, 0)])])
    view = Camera(subject, elevation).view((max(1, size), max(1, size)))
    view.outline_width = max(1, size / 80)
    return SceneRenderer().image(Scene(view, [Layer(parts, outline=BLACK)]))


def _framing(kind: str) -> tuple[float, float]:
    """The camera's elevation, and the least half-width that it frames: size helps to tell some kinds apart."""
    if kind in AUTOMATA:
        return 20, 0
    if kind in BLIGHT:
        return 42, 0.5
    return (42, 0) if kind == PieceKind.CRYSTAL else (80, 1)
