"""Small pictures of single pieces, for the roster, the tray and the help."""

from functools import lru_cache

import numpy as np
from PIL import Image

from components.machine import Place
from components.tables import AUTOMATA, BLIGHT, FITTINGS, FRISKETS, BlightKind, Fitting, PieceKind
from render.gl.layers import Layer, Part
from render.gl.mesh import Pose, matrix_of
from render.gl.scene_renderer import picture_of
from render.stage.camera import Camera
from render.stage.models.bodies import apply_frozen, build_body, parts_of
from render.stage.models.fittings import fitting_mesh
from render.stage.scenery.glass_marks import flawed_pane
from render.stage.scenery.grinders import grinder_part
from render.stage.shapes.materials import BLACK

FACING: dict[str, float] = {BlightKind.SCALE: 130, BlightKind.SEEP: 180, BlightKind.GALL: 110, PieceKind.NEEDLE: -35}
"""The turn that shows a kind's feature best."""


@lru_cache(maxsize=128)
def portrait(kind: str, size: int, seized: bool = False, fittings: tuple[Fitting, ...] = ()) -> Image.Image:
    """A square RGBA picture of a unit, a piece, a fitting, a "grinder" or a "flaw".

    It needs a current context, and is cached, so copy it to change it.
    """
    parts = _parts(kind, seized, fittings)
    elevation, reach = _framing(kind)
    to_world = [matrix_of(*part.poses) for part in parts]
    points = np.vstack([part.mesh.points @ to[:3, :3].T + to[:3, 3] for part, to in zip(parts, to_world, strict=True)])
    middle = (points.min(0) + points.max(0)) / 2
    subject = np.vstack([(points - middle) * 1.07, [(reach, 0, 0), (-reach, 0, 0)]]) + middle
    view = Camera(subject, elevation).view((max(1, size), max(1, size)))
    view.outline_width = max(1, size / 80)
    return picture_of(view, Layer(parts, "paint" if kind == "flaw" else "metal", outline=BLACK))


def _parts(kind: str, seized: bool, fittings: tuple[Fitting, ...]) -> tuple[Part, ...]:
    if kind in AUTOMATA:
        return parts_of(apply_frozen(build_body(kind, 0, fittings), seized), Pose(turn=150))
    if kind == "grinder":
        return (grinder_part(Place(1, 12)),)
    if kind == "flaw":
        return (Part(flawed_pane()),)
    if kind in FITTINGS:
        return (Part(fitting_mesh(kind)),)
    return parts_of(build_body(kind), Pose(turn=FACING.get(kind, 0)))


def _framing(kind: str) -> tuple[float, float]:
    """The camera's elevation, and the least half-width that it frames: size helps to tell some kinds apart."""
    if kind in AUTOMATA:
        return 20, 0
    if kind in BLIGHT:
        return 42, 0.5
    if kind in FRISKETS:
        return 80, 1
    return (42, 0) if kind in (PieceKind.CRYSTAL, PieceKind.PRISM, PieceKind.SALT) else (75, 0)
