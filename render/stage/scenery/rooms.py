"""The twelve rooms of the tower, from the cellar to the lantern: the floor, the light and the things in each."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from render.gl.backdrop import Backdrop, Four
from render.gl.mesh import Colour, Mesh
from render.stage.scenery import props

FLAGSTONES, BRICKS, BOARDS = (4.5, 6, 0.1, 0.9), (9, 22, 0, 0.8), (0.8, 11, 1.57, 0.9)
IRON_PLATES, NO_FLOOR = (3, 3, 0.785, 0.55), (1, 1, 0, 0)


class Room(NamedTuple):
    props: Callable[[], Iterable[Mesh]]
    backdrop: Backdrop
    tint: tuple[float, float, float] = (1, 1, 1)
    """What its light multiplies a colour by."""


def _colour(code: int) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, 1


def _lit(dark: int, paving: Four, daylight: int, window: Four, panes: Four, glow: int, glow_at: Four) -> Backdrop:
    red, green, blue, _ = middle = _colour(dark)
    corners = red * 0.3, green * 0.3, blue * 0.35, 1
    return Backdrop(middle, corners, paving, _colour(daylight), window, panes, _colour(glow), glow_at)


ROOMS = (
    Room(
        props.cellar,
        _lit(0x1C1715, FLAGSTONES, 0x17222A, (0.62, 0.02, 0.2, 0.3), (5, 1, 0.4, 0), 0x6A1A10, (-0.6, 0.1, 0.6, 0)),
        (1.25, 0.85, 0.75),
    ),
    Room(
        props.weights,
        _lit(0x0E191A, BRICKS, 0x1B3632, (0, -0.1, 0.9, 0.9), (4, 1, -0.35, 0), 0x16302C, (0.5, -0.5, 0.6, 0.06)),
        (0.8, 1.1, 1),
    ),
    Room(
        props.workshop,
        _lit(0x2A1C0F, BOARDS, 0x3C2D14, (-0.6, -0.05, 0.3, 0.42), (2, 3, 0.3, 0), 0x553510, (0.62, -0.3, 0.6, 0.05)),
        (1.3, 1.05, 0.7),
    ),
    Room(
        props.pendulum,
        _lit(0x17142A, FLAGSTONES, 0x282C4A, (-0.55, -0.1, 0.2, 0.6), (2, 4, -0.5, 0), 0x221C34, (0.6, 0.2, 0.6, 0.04)),
        (1, 0.9, 1.3),
    ),
    Room(
        props.bedroom,
        _lit(0x241210, BOARDS, 0x101626, (-0.62, -0.2, 0.2, 0.25), (2, 2, 0.2, 0), 0x8A4216, (0.52, -0.33, 0.55, 0)),
        (1.4, 0.92, 0.68),
    ),
    Room(
        props.wheels,
        _lit(0x131C26, IRON_PLATES, 0x1C2C3C, (0, 0, 1.1, 0.8), (9, 1, 0.6, 0), 0x18222C, (-0.6, -0.4, 0.6, 0)),
        (0.85, 1, 1.2),
    ),
    Room(
        props.escapement,
        _lit(
            0x151C16, IRON_PLATES, 0x2C3620, (0.6, -0.25, 0.34, 0.34), (8, 2, 0, 1), 0x30361C, (-0.6, 0.35, 0.6, 0.05)
        ),
        (1, 1.15, 0.72),
    ),
    Room(
        props.dial,
        _lit(0x26303C, NO_FLOOR, 0x364252, (0, 0.04, 1.05, 0.95), (12, 1, 0.26, 1), 0x3C4452, (0.6, -0.35, 0.5, 0)),
        (1, 1.08, 1.2),
    ),
    Room(
        props.bells,
        _lit(0x1A1420, BOARDS, 0x502C14, (0.1, 0, 1.1, 0.7), (1, 11, -0.3, 0), 0x2C1A2C, (-0.7, -0.3, 0.7, 0)),
        (1.35, 0.92, 0.9),
    ),
    Room(
        props.rafters,
        _lit(
            0x11181E,
            (0.8, 14, 0, 0.9),
            0x263E4C,
            (-0.6, 0.02, 0.25, 0.25),
            (4, 1, 0.5, 1),
            0x1A2C38,
            (0.7, 0, 0.5, 0.3),
        ),
        (0.85, 1.08, 1.3),
    ),
    Room(
        props.stair,
        _lit(0x16121C, BRICKS, 0x241C2C, (0.6, 0, 0.1, 0.7), (1, 1, 0.6, 0), 0x462C3C, (0.4, -0.5, 0.6, 0.12)),
        (1.15, 0.95, 1.15),
    ),
    Room(
        props.lantern,
        _lit(0x0E1C48, NO_FLOOR, 0x0C1834, (0, 0, 1.3, 1.3), (16, 1, 0, 1), 0x70500C, (0, 0, 0.4, 0.9)),
        (1.2, 1.12, 0.85),
    ),
)
