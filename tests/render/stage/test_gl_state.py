"""How a stage treats the framebuffer and the context that it is lent."""

import gc
from itertools import combinations
from random import Random

import numpy as np
import pytest
from pyglet import gl

from render.gl.changes import disjoint
from render.gl.device import borrowed_state, current_device
from render.gl.layer_renderer import SHEET_SIDE, packed
from render.gl.targets import RenderTarget
from render.rect import Rect
from render.stage.machine import MachineStage
from render.stage.plate import PlateStage
from tests.render.stage.staging import framed, moves, pixels

LEVEL, START, *_, AFTER = next(moves("vigil-6"))
each_stage = pytest.mark.parametrize("make", [MachineStage, PlateStage])


def live_textures():
    return sum(gl.glIsTexture(name) for name in range(1, 20_000))


@each_stage
def test_it_draws_upright_and_only_in_its_viewport(make):
    stage = framed(make(LEVEL), START)
    stage.frame(Rect(30, 10, 120, 90), (200, 150))
    with borrowed_state():
        target = RenderTarget(200, 150)
        gl.glClearBufferfv(gl.GL_COLOR, 0, (gl.GLfloat * 4)(1, 0, 1, 1))
        stage.draw()
        bound = gl.GLint()
        gl.glGetIntegerv(gl.GL_DRAW_FRAMEBUFFER_BINDING, bound)
        assert bound.value == target.framebuffer.id
        assert not any(map(gl.glIsEnabled, (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_SCISSOR_TEST)))
        drawn = np.frombuffer(target.read(), np.uint8).reshape(150, 200, 4)[::-1, :, :3].copy()
    assert np.array_equal(drawn[10:100, 30:150], pixels(stage))
    drawn[10:100, 30:150] = 255, 0, 255
    assert (drawn == (255, 0, 255)).all()


@each_stage
@pytest.mark.parametrize("size", [(0, 0), (1, 1), (0, 50), (700, 2), (2, 700)])
def test_any_viewport_will_do(make, size):
    gl.glGetError()
    stage = framed(make(LEVEL), START, size)
    for turn in (0, 40):
        stage.camera.orbit(turn, -turn)
        stage.camera.zoom(turn)
        stage.advance(0.05)
        stage.draw()
    assert stage.pick(-1, -1) is None
    assert gl.glGetError() == gl.GL_NO_ERROR


@each_stage
def test_delete_frees_every_texture(make):
    gc.collect()  # Or an earlier test's stages might be freed in the middle of this one.
    before, stage = live_textures(), framed(make(LEVEL), START)
    for width in (100, 120, 140):
        stage.frame(Rect(0, 0, width, 100), (width, 100))
        stage.advance(0.3)
        stage.image()
    assert live_textures() > before
    stage.delete()
    assert live_textures() == before


def test_each_sprite_has_room_of_its_own_on_a_sheet():
    rng = Random(0)
    sizes = {number: (rng.randint(1, 400), rng.randint(1, 400)) for number in range(60)}
    sizes |= {"wide": (SHEET_SIDE + 1, 9), "tall": (9, SHEET_SIDE + 1)}
    sheets = list(packed(sizes))
    assert {key: box.size for sheet in sheets for key, box in sheet.items()} == sizes
    assert len(sheets) < 8
    for sheet in sheets:
        assert not any(one.meets(other) for one, other in combinations(sheet.values(), 2))
        assert {key for key, box in sheet.items() if max(box.corners) > SHEET_SIDE} <= {"wide", "tall"}


def test_boxes_that_meet_are_joined_even_through_a_third():
    rects = [Rect(0, 0, 2, 2), Rect(4, 4, 2, 2), Rect(9, 9, 1, 1), Rect(1, 1, 4, 4), Rect(20, 20, 0, 0)]
    assert sorted(disjoint(rects)) == [Rect(0, 0, 6, 6), Rect(9, 9, 1, 1)]


@each_stage
def test_a_graphics_cards_plain_canvas_shows_what_the_wide_one_of_software_does(make, monkeypatch):
    pictures = []
    for software in (True, False):
        monkeypatch.setattr(current_device(), "software", software)
        stage = framed(make(LEVEL), START)
        stage.image()
        stage.show(AFTER)
        pictures.append(pixels(stage))
    assert np.abs(pictures[0] - pictures[1]).max() <= 4
