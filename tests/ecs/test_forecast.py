from random import Random

import pytest

from components.commands import Lay, Restart, Step, Tick, Undo
from components.grid import indices
from components.refusals import Refused
from components.tables import Mode, PieceKind
from ecs.forecast import Forecaster
from ecs.game import Game
from tests.support.random_play import legal_command, random_level
from tests.support.tiny import level, machine, plate


@pytest.mark.parametrize("mode", [Mode.ESCAPEMENT, Mode.VIGIL])
@pytest.mark.parametrize("seed", range(10))
def test_the_forecast_is_what_the_tick_then_does_and_changes_nothing(mode, seed):
    dice = Random(seed)
    game = Game(random_level(dice, mode))
    forecast = Forecaster(game.level)
    for _ in range(60):
        order, before = legal_command(dice, game), game.position
        if isinstance(order, Restart):
            game.apply(order)
            continue
        told = forecast(before, [] if isinstance(order, Tick) else [order])
        assert game.world.snapshot() == before
        if not isinstance(order, Tick):
            assert (tuple(game.apply(order)), game.position) == (told.order_events, told.before)
        assert (tuple(game.apply(Tick())), game.position) == (told.events, told.after)
        if dice.random() < 0.5:
            game.apply(Undo())


def test_it_names_the_cells_about_to_darken_or_spoil():
    game = Game(level(plate("a1"), machine()))
    told = Forecaster(game.level)(game.position, [Lay(PieceKind.CRYSTAL, (cell,), 1) for cell in ("a1", "g10")])
    assert (told.darkens, told.spoils) == (set(indices(["a1"])), set(indices(["g10"])))


def test_a_refused_order_leaves_the_next_forecast_true():
    game = Game(level(machine=machine(hour=5)))
    forecast = Forecaster(game.level)
    first = forecast(game.position)
    with pytest.raises(Refused):
        forecast(game.position, [Step(1, (1, 7)), Step(1, (1, 8))])
    assert forecast(game.position) == first
