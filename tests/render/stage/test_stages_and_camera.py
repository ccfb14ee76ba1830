"""What a drag across the stages does to the camera, and when they ask for a frame."""

import pytest

from betafite.app.hud.stages_and_camera import DEGREES_A_PIXEL, StageGroup
from ecs.game import Game
from plates.campaign import load_level
from render.ui.controls import Pointer
from tests.render.stage.staging import moves

LEVEL, START, *_ = next(moves("vigil-6"))


def dragged(path):
    """The degrees by which the camera has gone round, and up."""
    stages = StageGroup(LEVEL, START)
    before = stages.camera.aim
    stages.grab(Pointer(0, 0, True))
    for x, y in path:
        stages.drag(Pointer(x, y, True))
    stages.camera.advance(10)
    return stages.camera.aim.bearing - before.bearing, stages.camera.aim.elevation - before.elevation


def test_an_unsteady_sweep_keeps_the_camera_at_its_height():
    assert dragged((x, x // 5 + x % 4) for x in range(301)) == pytest.approx((300 * DEGREES_A_PIXEL, 0))


@pytest.mark.parametrize("slope", [-1, 1])
def test_a_steep_drag_tilts(slope):
    around, up = dragged((x, slope * x) for x in range(81))
    assert around == pytest.approx(80 * DEGREES_A_PIXEL)
    assert 0.8 < slope * up / around <= 1


def test_a_sweep_can_turn_into_a_tilt():
    _, up = dragged([*((x, 0) for x in range(300)), *((300, y) for y in range(51))])
    assert up > 40 * DEGREES_A_PIXEL


def test_a_drag_that_is_let_go_settles_on_a_sector():
    stages = StageGroup(LEVEL, START)
    stages.grab(Pointer(0, 0, True))
    stages.drag(Pointer(47 / DEGREES_A_PIXEL, 0, True))
    assert stages.let_go() is None
    stages.camera.advance(10)
    assert stages.camera.aim.bearing == 60


@pytest.mark.parametrize(("name", "frames"), [("vigil-6", 24), ("two-lamps", 0)])
def test_idle_motion_asks_for_one_frame_a_step_and_a_bare_plate_for_none(name, frames):
    level = LEVEL if name == "vigil-6" else load_level(name)
    stages = StageGroup(level, Game(level).position)
    assert sum(stages.advance(1 / 60, idle=True) for _ in range(61)) == frames
