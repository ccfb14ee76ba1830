"""What a caller builds from numpy's values is the same as from Python's, or is refused at once."""

import msgspec
import numpy as np
import pytest

from betafite.generator import generate
from betafite.solver.effort import Effort
from components.commands import ACT_COMMANDS, Lay, Lift, Run, Slew, Step
from components.level import Phase
from components.machine import Place
from components.tables import PieceKind
from ecs.game import Game
from plates.authoring import simulate
from plates.logs import log_of, read_log
from tests.support import tiny
from tests.support.cases import cases

Strike = ACT_COMMANDS["strike"]


def as_numpy(value, number):
    if isinstance(value, tuple):
        return np.array(value, None if isinstance(value[0], str) else number)
    if isinstance(value, str):
        return np.str_(value)
    return value and (number if isinstance(value, int) else np.float32)(value)


@pytest.mark.parametrize("number", [np.int8, np.float64])
@pytest.mark.parametrize("path", cases("format-1/*.jsonl"), ids=lambda path: path.stem)
def test_a_game_of_numpy_values_has_the_same_log(path, number):
    log = read_log(path)
    plain = [entry.command for entry in log.entries]
    odd = [type(each)(*(as_numpy(value, number) for value in msgspec.structs.astuple(each))) for each in plain]
    assert log_of(log.level, odd) == log_of(log.level, plain)
    assert set(odd) == set(plain)


@pytest.mark.parametrize(
    ("odd", "plain"),
    [
        (Step(np.uint8(1), [2.0, np.int64(3)]), Step(1, (2, 3))),
        (Step(1, Place(2, 3)), Step(1, (2, 3))),
        (Strike(1.0, np.int32(4)), Strike(1, 4)),
        (Slew(1, np.int8(-1)), Slew(1, -1)),
        (Run(np.float32(12.3)), Run(12.3)),
        (Run(np.int8(3)), Run(3.0)),
        (Lay("bar", iter(["a1", np.str_("b1")]), np.int64(2)), Lay(PieceKind.BAR, ("a1", "b1"), 2)),
        (Lift(np.str_("a1")), Lift("a1")),
    ],
)
def test_each_field_becomes_plain(odd, plain):
    assert (repr(odd), hash(odd), msgspec.json.encode(odd)) == (repr(plain), hash(plain), msgspec.json.encode(plain))


@pytest.mark.parametrize(
    ("kind", "fields", "word"),
    [
        (Step, (True, (1, 2)), "unit"),
        (Step, (1, (1, 2.5)), r"`int`, got `float`.*to\[1\]"),
        (Step, (1, (1, 2, 3)), "length 2.*to"),
        (Step, (1, 2), "`array`, got `int`.*to"),
        (Strike, (1, "2"), "target"),
        (Strike, (1, np.nan), "target"),
        (Slew, (1, np.True_), "by"),
        (Run, (True,), "seconds"),
        (Run, ("3",), "seconds"),
        (Lay, ("crystal", "b3"), "cells"),
        (Lay, ("crystal", [15]), "`str`, got `int`.*cells"),
        (Lay, ("cristal", ["b3"]), "cristal"),
        (Lift, (["b3"],), "`str`, got `array`.*cell"),
        (Phase, (True,), "seconds"),
        (Effort, (1, np.nan), "seconds"),
        (generate, ("darkroom", "a", True), "difficulty"),
    ],
)
def test_what_has_no_plain_meaning_is_refused(kind, fields, word):
    with pytest.raises(ValueError, match=word):
        kind(*fields)


def test_the_time_of_a_command_is_plain_or_changes_nothing():
    game = Game(tiny.level(tiny.plate("a1")))
    with pytest.raises(ValueError, match="t must"):
        game.apply(Run(1.0), "soon")
    assert game.position == game.start
    game.apply(Run(1.0), np.float32(2.4))
    assert msgspec.json.encode(game.node.t) == b"2.4"


def test_other_calls_give_the_same_for_numpy_numbers():
    assert simulate([Phase(np.float32(12.3), ("d5",))]) == simulate([Phase(12.3, ("d5",))])
    assert generate("darkroom", np.int64(7), np.float64(1)) == generate("darkroom", "7", 1)


def test_a_phase_of_numpy_values_and_lists_is_the_plain_one():
    phase = Phase(np.float32(12.3), np.array(["b3"]), [["g3"]])
    assert {phase} == {Phase(12.3, ("b3",), (("g3",),))} and msgspec.json.encode(phase)
