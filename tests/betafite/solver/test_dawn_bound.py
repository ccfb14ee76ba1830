"""A Vigil is called lost only when it is, and sooner than a cell-by-cell bound could say."""

from random import Random

import pytest
from msgspec import structs

from betafite.solver.effort import Effort
from betafite.solver.hints import find_hint
from betafite.solver.plate import impossible
from betafite.solver.plate.dawn_bound import cannot_finish_by_dawn
from betafite.solver.plate.dead_ends import BRIEF_PROOF, outlook, still_finishes, why_no_win
from components.commands import Lay, Lift, Run, Tick
from components.grid import CELL_NAMES, rows_of
from components.refusals import Refused
from components.tables import CLEAR, DARK, TICK_MS
from ecs.game import Game
from ecs.plate_forecast import PlateForecaster
from plates.authoring import commands_of, lay_count, simulate
from plates.campaign import load_level
from plates.proofs import play_to_win, stored_solutions
from tests.support import tiny
from tests.support.campaign import machine_levels
from tests.support.planted_minerals import FAMILIES, planted_minerals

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
                *(Lift(CELL_NAMES[each.cells[0]]) for each in path[-1].pieces if random.random() < 0.4),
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


@pytest.mark.parametrize(("seed", "family"), list(enumerate([*FAMILIES, *["no salt"] * 4])))
def test_it_is_never_said_on_the_way_to_a_planted_win_of_any_minerals(seed, family):
    dice = Random(seed)
    plate = planted_minerals(dice, family, dice.randint(1, 3), seconds=(3.0, 6.0, 12.0, 24.0))
    game, path = Game(tiny.level(plate)), []
    for command in commands_of(plate.solution):
        for each in [Run(3)] * round(command.seconds / 3) if isinstance(command, Run) else [command]:
            if not game.position.ended:
                path.append(game.position)
                game.apply(each)
    # The game may be won in the middle of its last tick.
    used = simulate(plate.solution, old=plate.old)
    tight = structs.replace(plate, night=used.seconds, dose=used.crystal_seconds or 1, lays=lay_count(plate.solution))
    assert not any(cannot_finish_by_dawn(tight, position, 1500) for position in path)

    # Shade could have done the friskets' work for no lay.
    bare = [structs.replace(phase, friskets=()) for phase in plate.solution]
    shaded = structs.replace(tight, open=True, friskets={}, lays=lay_count(bare))
    assert not cannot_finish_by_dawn(shaded, path[0], 1500) and impossible(shaded, path[0], TICK_MS) is None


def idle(name, ticks):
    level = load_level(name)
    forecast, position = PlateForecaster(level), Game(level).position
    for _ in range(ticks):
        position = forecast(position).after
    return level, position


@pytest.mark.parametrize(("name", "last_start"), [("masks-can-wait", 1), ("gambit", 1), ("hare-and-hound", 2)])
def test_with_friskets_the_proof_comes_one_tick_after_the_last_start_that_wins(name, last_start):
    level, position = idle(name, last_start)
    assert still_finishes(level.plate, position, [outlook(level, position).way])
    assert "by dawn" in why_no_win(*idle(name, last_start + 1), BRIEF_PROOF)


def test_a_hint_gives_the_proof_and_the_way_back():
    hint = find_hint(load_level("long-exposure"), [Tick()], Effort(work=0))
    assert "by dawn" in hint.trouble and hint.undo == 1


@pytest.mark.parametrize(("name", "idle_ticks"), [("long-exposure", 1), ("lamplighter", 3), ("report-for-duty", 2)])
def test_it_is_said_in_the_first_tick_that_is_too_late(name, idle_ticks):
    game = Game(load_level(name))
    for _ in range(idle_ticks):
        assert not cannot_finish_by_dawn(game.level.plate, game.position)
        game.apply(Tick())
    assert cannot_finish_by_dawn(game.level.plate, game.position)
    assert impossible(game.level.plate, game.position, TICK_MS) is None
