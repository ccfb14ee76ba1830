"""A Vigil is called lost only when it is, and sooner than a cell-by-cell bound could say."""

from random import Random

import pytest
from msgspec import structs

from betafite.solver.plate import impossible
from betafite.solver.plate.dawn_bound import cannot_finish_by_dawn
from components.commands import Lay, Lift, Tick
from components.grid import CELL_NAMES, rows_of
from components.refusals import Refused
from components.tables import CLEAR, DARK, TICK_MS
from ecs.game import Game
from ecs.plate_forecast import PlateForecaster
from plates.campaign import load_level
from plates.proofs import play_to_win, stored_solutions
from tests.support.campaign import machine_levels

VIGILS = [name for name, level in machine_levels().items() if level.plate]


def just_enough(plate, won):
    """The plate with no more of any budget than this win used."""
    used = won.ledger
    return structs.replace(plate, solution=(), night=used.ms / 1000, dose=used.dose / 1000, lays=used.lays)


@pytest.mark.parametrize("name", VIGILS)
def test_it_is_never_said_on_the_way_to_a_stored_win_even_with_nothing_to_spare(name):
    level = load_level(name)
    for commands in stored_solutions(level).values():
        win, game = play_to_win(level, commands), Game(level)
        tight, seen = just_enough(level.plate, win.position), set()
        for command in win.commands:
            # It reads only the plate, which orders on the machine leave as it was.
            if (state := (game.position.ledger, game.position.pieces)) not in seen:
                seen.add(state)
                assert not any(cannot_finish_by_dawn(each, game.position) for each in (level.plate, tight))
                assert impossible(tight, game.position, TICK_MS) is None
            game.apply(command)


def test_it_is_never_said_on_the_way_to_whatever_picture_random_play_makes():
    level, random, checked = load_level("last-night").without_solutions(), Random(1), 0
    forecast, start = PlateForecaster(level), Game(level).position
    for _ in range(150):
        path = [start]
        for _ in range(random.randint(1, 6)):
            cell = random.choice(CELL_NAMES)
            for order in (
                Lay("crystal", [cell]),
                *(Lift(CELL_NAMES[each]) for each in path[-1].crystals if random.random() < 0.4),
            ):
                try:
                    path.append(forecast(path[-1], [order]).before)
                except Refused:
                    continue
            path.append(forecast(path[-1]).after)
        exposure = path[-1].exposure
        if max(exposure) >= DARK and not any(CLEAR < units < DARK for units in exposure):
            target = "\n".join(rows_of("".join("#" if units >= DARK else "." for units in exposure)))
            plate = structs.replace(just_enough(level.plate, path[-1]), target=target, friskets={})
            assert not any(cannot_finish_by_dawn(plate, position) for position in path)
            checked += 1
    assert checked >= 20


@pytest.mark.parametrize(("name", "idle_ticks"), [("long-exposure", 1), ("lamplighter", 3), ("report-for-duty", 2)])
def test_it_is_said_in_the_first_tick_that_is_too_late(name, idle_ticks):
    game = Game(load_level(name))
    for _ in range(idle_ticks):
        assert not cannot_finish_by_dawn(game.level.plate, game.position)
        game.apply(Tick())
    assert cannot_finish_by_dawn(game.level.plate, game.position)
    assert impossible(game.level.plate, game.position, TICK_MS) is None
