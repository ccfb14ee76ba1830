"""What a slow renderer draws while the camera moves, and that the picture at rest is the same as a quick one's."""

from itertools import count

import numpy as np
import pytest

from betafite.app.hud.stages_and_camera import StageGroup
from ecs.forecast import Forecaster
from ecs.game import Game
from plates.campaign import load_level
from render.gl import speed
from render.gl.device import current_device
from render.gl.layer_renderer import LayerRenderer
from render.gl.sprite_reuse import RENEWED_A_FRAME
from render.stage.base import SHARPENING_FRAMES
from render.stage.machine import MachineStage
from render.stage.marks import MachineMarks
from render.stage.plate import PlateStage
from tests.render.stage.staging import changed, framed, moves, pixels

LEVEL, START, _, EVENTS, AFTER = next(moves("vigil-6"))
FRAME_S = 1 / 30
each_stage = pytest.mark.parametrize("make", [MachineStage, PlateStage])


def coarse_and_full(make):
    stages = [framed(make(LEVEL), START) for _ in range(2)]
    stages[0].coarse = True
    for stage in stages if make is MachineStage else ():
        stage.mark(MachineMarks(Forecaster(LEVEL)(START)))
    return stages


def settle(stage):
    """Draws each frame until it is still, and returns how many that took."""
    frames = 0
    while stage.moving:
        stage.advance(FRAME_S, idle=False)
        stage.image()
        frames += 1
    return frames


def blocks(stage):
    """The picture in blocks of 4 pixels square, in which smooth and jagged edges come out alike."""
    return np.asarray(stage.image().reduce(4), int)


@each_stage
def test_it_opens_rough_and_sharpens_from_the_top(make):
    coarse, full = coarse_and_full(make)
    sharp = pixels(full)
    assert changed(pixels(coarse), sharp).mean() > 0.02
    for _ in range(SHARPENING_FRAMES // 2):
        coarse.advance(FRAME_S, idle=False)
    upper, lower = np.split(changed(pixels(coarse), sharp), 2)
    assert upper.mean() < 0.001 and lower.mean() > 0.01
    assert settle(coarse) == SHARPENING_FRAMES // 2 + 1


@each_stage
@pytest.mark.parametrize("way", [(30, 0, 0), (-60, -20, 0), (0, 0, 5)])
def test_at_rest_it_is_as_sharp_as_a_quick_renderer_draws_it(make, way):
    stages = coarse, full = coarse_and_full(make)
    for stage in stages:
        stage.image()
        stage.camera.orbit(*way[:2])
        stage.camera.zoom(way[2])
    settle(coarse)
    full.advance(10, idle=False)
    # Where a sprite lies on its sheet can decide a texel that is right on an edge.
    assert changed(pixels(coarse), pixels(full)).mean() < 0.001


@pytest.mark.parametrize("way", [(6, 0, 0), (4, -2, 0), (0, 0, 0.4)])
def test_reused_sprites_keep_to_their_places(way):
    stages = coarse, full = coarse_and_full(MachineStage)
    settle(coarse)
    for _ in range(12):
        for stage in stages:
            stage.camera.orbit(*way[:2])
            stage.camera.zoom(way[2])
            stage.advance(FRAME_S, idle=False)
        coarse.image()
    assert (np.abs(blocks(coarse) - blocks(full)).max(-1) > 48).mean() < 0.005


def sprites_made_in_ten_frames(stage, monkeypatch):
    made, make_sprites = [], LayerRenderer.make_sprites
    monkeypatch.setattr(LayerRenderer, "make_sprites", lambda it, boxes: [made.extend(boxes), make_sprites(it, boxes)])
    for _ in range(10):
        stage.camera.orbit(3, 0)
        stage.advance(FRAME_S, idle=False)
        stage.image()
    return made


def test_a_moving_frame_makes_few_sprites(monkeypatch):
    coarse, _ = coarse_and_full(MachineStage)
    settle(coarse)
    made = sprites_made_in_ten_frames(coarse, monkeypatch)
    assert len(made) <= 10 * RENEWED_A_FRAME
    assert {layer.unit for layer in made} >= {unit.id for unit in START.units}


def test_the_likeness_of_a_barged_automaton_is_not_lit_in_every_frame(monkeypatch):
    game = Game(level := load_level("leading-light"))
    for command in level.machine.proof[:-1]:
        game.apply(command)
    stage = framed(MachineStage(level), game.position)
    stage.coarse = True
    stage.mark(MachineMarks(Forecaster(level)(game.position)))
    settle(stage)
    made = sprites_made_in_ten_frames(stage, monkeypatch)
    assert 0 < sum(layer.shader == "metal" and layer.unit not in stage.unit_layers() for layer in made) <= 3


def test_a_command_that_comes_before_it_is_sharp_is_seen_whole():
    stages = coarse, full = coarse_and_full(MachineStage)
    for stage in stages:
        stage.image()
        stage.show(AFTER, EVENTS)
        stage.advance(FRAME_S, idle=False)
    assert changed(pixels(coarse), pixels(full)).sum() <= 2


def test_with_reduced_motion_it_is_never_rough():
    coarse, full = coarse_and_full(MachineStage)
    coarse.reduced_motion = True
    assert not coarse.moving
    assert np.array_equal(pixels(coarse), pixels(full))


@pytest.mark.parametrize(
    ("fills_s", "slow"), [((0.5, 0.0002), False), ((0.5, 0.02, 0.0002), False), ((0.003,) * 3, True)]
)
def test_a_renderer_is_slow_only_if_every_try_is(monkeypatch, fills_s, slow):
    clock = (time for start, took in zip(count(), fills_s) for time in (start, start + took))
    monkeypatch.setattr(speed, "perf_counter", clock.__next__)
    monkeypatch.setattr(current_device(), "slow", not slow)
    speed.measure_speed()
    assert current_device().slow == slow


@pytest.mark.parametrize("pinned", [False, True])
def test_the_interface_follows_the_camera_only_if_something_is_pinned_to_the_stage(pinned):
    stages, refreshes = StageGroup(LEVEL, START), []
    framed(stages.machine, START).pick(120, 90)
    stages.steer("orbit_right")
    for _ in range(3):
        if pinned:
            stages.machine.locate((1, 1))
        stages.advance(FRAME_S, False, lambda: refreshes.append(1))
    assert len(refreshes) == 3 * pinned
