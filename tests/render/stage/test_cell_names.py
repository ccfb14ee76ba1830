import numpy as np
import pytest

from components.machine import Place
from ecs.forecast import Forecaster
from ecs.game import Game
from plates.campaign import load_level
from render.stage.machine import MachineStage
from render.stage.marks import MachineMarks
from render.stage.scenery.cell_names import lit_name, name_layers
from tests.render.stage.staging import NEW_GAMES, framed, moves
from tests.support.visibility import pixels_of


def test_a_cell_shows_its_name_only_while_it_is_empty():
    on_grinders = 0
    for name in NEW_GAMES:
        for level, position, *_ in list(moves(name))[::5]:
            stage = framed(MachineStage(level), position)
            scene, bearing = stage.scene(), stage.camera.aim.bearing
            drawn = {*scene.background, *scene.foreground()}
            for place, layer in name_layers(len(level.machine.rings), bearing).items():
                assert (layer in drawn) == (position.unit_at(place) is None)
            for place in position.grinders:
                on_grinders += position.unit_at(place) is not None
                assert (lit_name(Place(*place), bearing) in drawn) == (position.unit_at(place) is None)
    assert on_grinders


@pytest.mark.parametrize("elevation", [90, 63, 45, 35])
def test_a_rusts_letter_leaves_the_name_of_its_cell_in_view(elevation):
    game = Game(level := load_level("high-water"))
    stage = framed(MachineStage(level), game.position, (740, 610))
    stage.mark(MachineMarks(Forecaster(level)(game.position)))
    stage.camera.orbit(0, elevation - stage.camera.aim.elevation)
    stage.advance(10, idle=False)
    tags = [mark.tag for mark in stage.forecast_layers().marks.values()]
    assert len(tags) == 5
    for name, disc in tags:
        assert np.isin(pixels_of(stage.view, name), pixels_of(stage.view, disc)).mean() < 0.05
