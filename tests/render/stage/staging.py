"""Stages set up on the sample games, and ways to compare what they draw."""

import numpy as np

from ecs.game import Game
from plates.logs import read_log
from render.rect import Rect
from tests.support.cases import CASES, cases

SIZE = (240, 180)
NEW_GAMES = [f"format-2/{path.stem}" for path in cases("format-2/[ev]*.jsonl")]
"""Those of format 2 that have a machine."""


def moves(name):
    """For each command of a sample game: the level, the position before, the command, its events and the position."""
    log = read_log(CASES / ("" if "/" in name else "games") / f"{name}.jsonl")
    game = Game(log.level)
    for entry in log.entries:
        before, events = game.position, game.apply(entry.command)
        yield log.level, before, entry.command, events, game.position


def framed(stage, position, size=SIZE):
    stage.frame(Rect(0, 0, *size), size)
    stage.show(position)
    return stage


def pixels(stage):
    return np.asarray(stage.image(), int)


def changed(first, second):
    """Which pixels differ to the eye."""
    return np.abs(first - second).max(-1) > 8
