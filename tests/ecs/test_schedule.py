"""Which systems run for which command."""

import pytest

from components.commands import Lay, Lift, Run, Step, Tick
from components.level import StartingBlight
from ecs.game import Game
from ecs.schedule import SCHEDULE
from tests.support.tiny import OPEN, SHUT, level, machine, plate

VIGIL = level(plate("a1", friskets={"pip": 1}), machine())
AT_THE_GATE = level(plate("a1"), machine(OPEN, SHUT, blight=(StartingBlight("spore", (1, 12)),)))


@pytest.mark.parametrize(
    ("played", "command", "expected"),
    [
        (VIGIL, Step(1, (1, 5)), "Orders"),
        (VIGIL, Lay("pip", ("b2",), 1), "Orders Masking"),
        (VIGIL, Lay("crystal", ("b2",), 1), "Orders"),
        (VIGIL, Tick(), "Orders Hazard Shade Exposure Blight Clockwork Budding Spawning Winding Referee"),
        (
            level(machine=machine(hour=3)),
            Tick(),
            "Orders Hazard Shade Blight Clockwork Budding Spawning Winding Referee",
        ),
        (level(plate("a1")), Run(1.0), "Orders Exposure Referee"),
        (AT_THE_GATE, Tick(), "Orders Hazard Shade Exposure Blight"),
    ],
)
def test_a_command_runs_just_the_systems_that_it_needs(monkeypatch, played, command, expected):
    ran = []
    for system, _ in SCHEDULE:

        def noted(self, update, process=system.process):
            ran.append(type(self).__name__.removesuffix("System"))
            process(self, update)

        monkeypatch.setattr(system, "process", noted)
    Game(played).apply(command)
    assert ran == expected.split()


def test_a_cell_is_masked_from_the_lay_until_the_lift():
    game = Game(VIGIL)
    game.apply(Lay("pip", ("b1",), 1))
    assert game.position.masked == {1}
    game.apply(Lift("b1"))
    assert game.position.masked == set()
