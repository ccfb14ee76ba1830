"""Seeded properties of play, in every mode."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random

import esper
import pytest
from msgspec.structs import replace

from components.commands import Lay, Lift, Redo, Restart, Run, Tick, Undo
from components.grid import CELL_INDEX, indices, names_of
from components.refusals import Refused
from components.tables import Mode
from ecs.game import Game
from ecs.hashing import position_hash
from ecs.world import World
from plates.logs import log_of, parse_log, replay
from systems.blight import blight_turn
from tests.support import tiny
from tests.support.random_play import a_lay, any_command, legal_command, random_level


@pytest.fixture(params=product(Mode, range(4), (1, 2)), ids=lambda found: "{}-{}-format-{}".format(*found))
def played(request):
    """Dice, a level, some legal commands, and the hash before each and after the last."""
    mode, seed, level_format = request.param
    return play(Random(seed), mode, level_format)


def play(dice, mode, level_format=1):
    game = Game(random_level(dice, mode, level_format))
    commands, hashes = [], [game.hash]
    for _ in range(50):
        commands.append(legal_command(dice, game))
        game.apply(commands[-1])
        hashes.append(game.hash)
    return dice, game.level, commands, hashes


def live_hash(game):
    """Of the entities themselves, whatever the game remembers."""
    return position_hash(game.world.snapshot())


def test_undo_and_redo_restore_the_hash(played):
    _, level, commands, hashes = played
    game = replay(parse_log(log_of(level, commands)))
    for command, expected in ((Undo(), hashes[-2::-1]), (Redo(), hashes[1:])):
        for each in expected:
            game.apply(command)
            assert game.hash == live_hash(game) == each
        with pytest.raises(Refused, match=f"nothing to {command.verb}"):
            game.apply(command)


def test_play_goes_on_alike_after_an_undo_and_clears_redo(played):
    _, level, commands, hashes = played
    game = Game(level)
    for command, expected in zip(commands, hashes[1:], strict=True):
        for each in (command, Undo(), Restart(), Undo(), command):
            game.apply(each)
        assert live_hash(game) == expected
    with pytest.raises(Refused):
        game.apply(Redo())


def as_listed(command, position):
    """The list has a lay's cells in order, a lift at its piece's first cell, and the shortest run for every run."""
    match command:
        case Lay():
            return replace(command, cells=names_of(indices(command.cells)))
        case Lift() if piece := position.piece_at(CELL_INDEX[command.cell]):
            return Lift(names_of(piece.cells)[0])
    return Run(0.1) if isinstance(command, Run) else command


def test_a_command_is_either_listed_as_legal_or_refused_with_nothing_changed(played):
    dice, level, commands, _ = played
    game = Game(level)
    for command in commands:
        before, legal = (live_hash(game), game.bookmark), set(game.legal_commands())
        for attempt in [*(any_command(dice) for _ in range(8)), *(a_lay(dice) for _ in range(4))]:
            try:
                game.apply(attempt)
            except Refused:
                assert as_listed(attempt, game.position) not in legal
            else:
                assert as_listed(attempt, game.position_at(before[1].node)) in legal or attempt.verb in (
                    "undo",
                    "redo",
                )
                game.seek(before[1])
            assert (live_hash(game), game.bookmark) == before
        game.apply(command)


def test_a_replay_equals_the_play(played):
    _, level, commands, hashes = played
    log = parse_log(log_of(level, commands))
    assert (log.level, [entry.command for entry in log.entries]) == (level, commands)
    assert [entry.hash for entry in log.entries] == hashes[1:]
    assert replay(log).hash == hashes[-1]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("level_format", [1, 2])
def test_splitting_a_run_changes_nothing(seed, level_format):
    _, level, commands, hashes = play(Random(seed), Mode.DARKROOM, level_format)
    game = Game(level)
    for command, expected in zip(commands, hashes[1:], strict=True):
        if not isinstance(command, Run):
            game.apply(command)
        for _ in range(round(getattr(command, "seconds", 0) * 10)):
            if not game.position.ended:
                game.apply(Run(0.1))
        assert game.hash == expected


@pytest.mark.parametrize("seed", range(8))
def test_a_second_blight_turn_in_one_tick_does_nothing(seed):
    class Idle:
        def spend(self, unit, amount): ...

        def finish(self, outcome, reason): ...

    world, first, second = World(random_level(Random(seed), Mode.ESCAPEMENT)), [], []
    with world:
        blight_turn(Idle(), first)
        after = world.snapshot()
        world.restore(after)
        blight_turn(Idle(), second)
    assert first
    assert (second, world.snapshot()) == ([], after)


def test_a_copy_has_the_history_and_then_goes_its_own_way():
    game = Game(random_level(Random(1), Mode.VIGIL))
    game.apply(Tick())
    twin, before = game.copy(), game.hash
    twin.apply(Undo())
    assert (twin.position, live_hash(game), game.commands) == (game.start, before, [Tick()])


def test_going_back_plays_few_commands_and_fewer_the_second_time(monkeypatch):
    game = Game(tiny.level(tiny.plate("a1")))
    for _ in range(3 * 64 - 1):
        game.apply(Run(0.1))
    played = []
    monkeypatch.setattr(World, "apply", lambda *args, apply=World.apply: played.append(apply(*args)))
    assert (game.position_at(game.node).ledger.ms, len(played)) == (19_100, 63)
    played.clear()
    assert (game.position_at(game.node.parent).ledger.ms, len(played)) == (19_000, 14)


def test_games_in_threads_never_disturb_each_other():
    def hashes(seed):
        return play(Random(seed), Mode.ESCAPEMENT)[-1]

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(hashes, range(8))) == list(map(hashes, range(8)))


def test_games_leave_espers_current_world_alone_and_no_worlds_behind():
    level, current, count = random_level(Random(1), Mode.VIGIL), esper.current_world, len(esper.list_worlds())
    for _ in range(20):
        Game(level).apply(Tick())
    assert esper.current_world == current
    assert len(esper.list_worlds()) <= count + 1
