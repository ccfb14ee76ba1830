from components.machine import Place
from render.stage.machine import MachineStage
from render.stage.scenery.cell_names import lit_name, name_layers
from tests.render.stage.staging import NEW_GAMES, framed, moves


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
