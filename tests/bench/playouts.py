"""Random playouts beside python-chess, and `copy` and `apply` beside an earlier commit. Times are CPU time."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory
from time import process_time

import chess

from betafite import Game, Level, Mode, generate, level_text, load_level
from tests.bench.figure import Figure

SHIPPED = ("two-lamps", "owl", "first-blow", "midnight", "lamplighter", "last-night", "leading-light")
SEED, DIFFICULTIES = os.environ.get("SEED", "playouts"), (1, 4)
ROUNDS, MOVES, LONGEST_PLAYOUT = 5, 1_000, 200
EARLIER_COMMIT = "8741040"
ROOT = Path(__file__).parents[2]


def measure() -> Iterator[Figure]:
    levels = {name: load_level(name) for name in SHIPPED}
    levels |= {
        f"generated, difficulty {each}, {mode}": generate(mode, SEED, each) for mode in Mode for each in DIFFICULTIES
    }
    yield from playouts(levels)
    # The earlier commit reads only format 1.
    yield from copies({name: level for name, level in levels.items() if level.format == 1})


def playouts(levels: dict[str, Level]) -> Iterator[Figure]:
    ratios: dict[Mode, list[float]] = {mode: [] for mode in Mode}
    for name, level in levels.items():
        game, ours, rounds = Game(level), 0.0, []
        # They take turns, and no round repeats another's dice, which would flatter a cache.
        for seed in range(ROUNDS):
            ours += _seconds(game, Game.legal_commands, Game.apply, Random(seed))
            rounds.append(
                _seconds(chess.Board(), lambda board: list(board.legal_moves), chess.Board.push, Random(seed))
            )
        theirs = median(rounds) * ROUNDS  # Collecting our garbage may fall in one of its rounds.
        ratios[level.mode].append(theirs / ours)
        rates = f"{ROUNDS * MOVES / ours:,.0f} a second", f"python-chess, {ROUNDS * MOVES / theirs:,.0f}"
        yield _ratio(f"playouts of {name}", *rates, theirs / ours, 1)
    for mode, each in ratios.items():
        yield _ratio(f"playouts in {mode}, geometric mean", "", "", geometric_mean(each), 1)


def _seconds(start, legal_moves, play, dice):
    """Each playout is on a copy of the start. It lists every legal move and plays one, until there is none."""
    started, left = process_time(), MOVES
    while left:
        game = start.copy()
        for _ in range(min(left, LONGEST_PLAYOUT)):
            if not (moves := legal_moves(game)):
                break
            play(game, dice.choice(moves))
            left -= 1
    return process_time() - started


def copies(levels: dict[str, Level]) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", EARLIER_COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        paths = [Path(folder, f"level-{number}.toml") for number in range(len(levels))]
        for path, level in zip(paths, levels.values(), strict=True):
            path.write_text(level_text(level), encoding="utf-8")
        now, earlier = _copy_rates(ROOT, paths), _copy_rates(folder, paths)
    for column, work in enumerate(("`copy` and `apply`", "the same, reading `position` too")):
        for name, ours, theirs in zip(levels, now[column], earlier[column], strict=True):
            yield _ratio(
                f"{work}: {name}", f"{ours:,.0f} a second", f"{EARLIER_COMMIT}, {theirs:,.0f}", ours / theirs, 3
            )


def _copy_rates(tree, paths):
    command = [sys.executable, "-P", Path(__file__).with_name("playouts_copies.py"), *paths]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tree)}))


def _ratio(work, ours, beside, ratio, least):
    return Figure(work, ours, beside, f"{ratio:.2f}×", f"{least}×", ratio >= least)
