"""A level on open glass, won by mouse in a real window."""

from components.events import Beamed, Chipped, Shaded
from components.grid import CELL_INDEX
from ecs.game import Game
from plates.campaign import load_level
from plates.logs import read_log
from tests.support.cases import CASES
from tests.support.desktop import logged, replayed, until
from tests.support.driver import Driver, prove_by_mouse

LEVEL = CASES / "hud" / "beam-and-shade.toml"


def test_a_win_by_mouse_in_which_a_beam_destroys_rust_and_rust_shades_the_plate(screen, tmp_path, log):
    screen.open("play", LEVEL, "--record", log)
    given = prove_by_mouse(screen, Driver(tmp_path / "twin", screen.size()).open("twin", load_level(LEVEL)))
    until(lambda: logged(log) == given)
    assert replayed(log).won

    game, events = Game(read_log(log).level), []
    for command in logged(log):
        events += game.apply(command)
        if game.position.tick == 1:
            break
    spore, canker = 4, 3
    assert any(isinstance(event, Beamed) and event.targets == (spore,) for event in events)
    assert Chipped(spore, 1, 0) in events and Shaded(canker, 4) in events
    # Both are beside the crystal on f6, but e6 is in the canker's wedge.
    assert game.position.exposure[CELL_INDEX["e6"]] == 0 < game.position.exposure[CELL_INDEX["g6"]]
