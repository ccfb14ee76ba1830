from itertools import combinations, pairwise, product

import numpy as np
import pytest

from components.tables import (
    AUTOMATA,
    BLIGHT,
    FRISKETS,
    FULL_WINDING,
    SECTORS,
    SHAPES,
    AutomatonKind,
    PieceKind,
    full_crust,
)
from render.gl.mesh import FINISH, RGB, Pose, matrix_of
from render.stage.animation import AnimatedUnit
from render.stage.camera import Aim
from render.stage.models.blight import BLIGHT_SHAPES
from render.stage.models.bodies import apply_frozen, build_body, parts_of, refresh_rust, refresh_winding
from render.stage.models.pieces import frisket_mesh
from render.stage.portraits import portrait
from render.stage.shapes.materials import LENS
from render.stage.shapes.solids import unit
from render.stage.unit_layers import unit_layers
from tests.pictures.sheet import contact_sheet, unit_tile

KINDS = [*AUTOMATA, *BLIGHT, *PieceKind]


def lit_coils(body):
    heights = np.unique(body.glow.points[body.glow.vertices[:, FINISH][:, 1] > 0, 2].round(3))
    return len(heights) and 1 + int((np.diff(heights) > 0.03).sum())


def top(body):
    return max(drawn_points(part)[:, 2].max() for part in parts_of(body, Pose()))


@pytest.mark.parametrize("kind", KINDS)
def test_build_body_makes_a_sound_mesh_and_a_portrait(kind):
    for part in parts_of(build_body(kind), Pose()):
        assert np.isfinite(part.mesh.vertices).all()
        assert part.mesh.triangles.max() < len(part.mesh.vertices)
    picture = portrait(kind, 48)
    assert (picture.mode, picture.size) == ("RGBA", (48, 48))
    assert 0.05 < (np.asarray(picture)[..., 3] > 128).mean() < 0.95


@pytest.mark.parametrize("winding", range(FULL_WINDING + 1))
def test_refresh_winding_lights_that_many_coils(winding):
    assert lit_coils(refresh_winding(build_body("pawl"), winding)) == winding


@pytest.mark.parametrize("kind", AUTOMATA)
def test_apply_frozen_puts_the_coils_out_and_sinks_the_body_until_it_is_turned_off(kind):
    running = refresh_winding(build_body(kind), 4)
    seized = apply_frozen(running, True)
    assert lit_coils(seized) == 0
    assert top(seized) < top(running)
    assert apply_frozen(seized, False) == running
    brightest = [np.asarray(portrait(kind, 48, each).convert("L")).max() for each in (True, False)]
    assert brightest[0] < 0.8 * brightest[1]


@pytest.mark.parametrize("kind", ["creep", "canker", "scale", "seep", "gall", "nest"])
def test_refresh_rust_shrinks_a_blight_with_its_crust(kind):
    whole = build_body(kind, 7)
    shells = [refresh_rust(whole, crust).shell for crust in range(1, full_crust(kind) + 1)]
    assert all(
        np.ptp(less.points, axis=0).prod() < np.ptp(more.points, axis=0).prod() for less, more in pairwise(shells)
    )
    assert np.array_equal(shells[-1].vertices, whole.shell.vertices)


def test_no_two_blight_are_alike():
    assert len({build_body("creep", seed).shell.vertices.tobytes() for seed in range(10)}) == 10


@pytest.mark.parametrize("shape", [*(SHAPES[kind] for kind in FRISKETS), ((0, 0), (1, 0), (1, 1), (2, 1))])
def test_a_frisket_covers_just_the_cells_of_its_shape(shape):
    points = frisket_mesh(shape).points
    inner = points[np.abs(points[:, :2] - points[:, :2].round()).max(1) < 0.3]
    assert {(round(x), -round(y)) for x, y, _ in inner} == set(shape)


def drawn_points(part):
    matrix = matrix_of(*part.poses)
    return part.mesh.points @ matrix[:3, :3].T + matrix[:3, 3]


def outward_share(kind, sector, bearing):
    """From 1, if the drawn body looks straight away from the hub, to -1 if straight at it."""
    layers = unit_layers(AnimatedUnit(1, kind, 2, sector, 1), Aim(bearing, 50))
    if kind in AUTOMATA:
        torso = layers.body.parts[1]
        front = drawn_points(torso)[np.isclose(torso.mesh.vertices[:, RGB], LENS[:3]).all(1)]
    else:
        front = drawn_points(layers.body.parts[-1])
    return unit(front.mean(0)[:2] - layers.at) @ unit(np.array(layers.at))


@pytest.mark.parametrize("kind", [*AUTOMATA, *BLIGHT])
def test_an_automatons_eyes_look_outward_and_a_blights_bloom_leans_to_the_hub(kind):
    for sector, bearing in product(range(1, SECTORS + 1), (0, 150)):
        assert outward_share(kind, sector, bearing) == pytest.approx(1 if kind in AUTOMATA else -1, abs=0.01)


def test_a_new_kind_of_blight_needs_only_its_row_of_shapes(monkeypatch):
    monkeypatch.setitem(BLIGHT, "mould", BLIGHT["canker"])
    monkeypatch.setitem(BLIGHT_SHAPES, "mould", BLIGHT_SHAPES["creep"]._replace(height=0.3))
    pictures = [unit_tile(kind, 2, 4)[0] for kind in ("mould", "canker", "creep")]
    assert all(picture.getbbox() for picture in pictures) and len({picture.tobytes() for picture in pictures}) == 3
    assert portrait("mould", 48).getbbox()


@pytest.mark.parametrize("sector", range(1, SECTORS + 1))
def test_silhouettes_tell_the_automata_apart_in_every_sector(sector):
    shadows = [np.asarray(unit_tile(kind, 3, sector)[1])[..., 3] > 128 for kind in AutomatonKind]
    for first, second in combinations(shadows, 2):
        assert (first ^ second).sum() > 0.18 * (first | second).sum()


def test_the_contact_sheet_can_be_made():
    assert len(contact_sheet().getcolors(1 << 24)) > 1000
