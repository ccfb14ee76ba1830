"""What a person waits for, through the command and from Python."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import betafite
from tests.bench.figure import Figure, best_of
from tests.support.cases import CASES, level_of
from tests.support.command import start_betafite
from tests.support.random_play import legal_command, long_vigil, recorded

STRAY_COMMANDS = 4


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        log = Path(folder, "vigil.jsonl")
        log.write_bytes(b"".join(recorded(*long_vigil(level_of("vigil-1"), 3_000))))
        yield _both("replay, 3,000 commands", ["replay", log], lambda: betafite.replay(betafite.read_log(log)))
    names = list(betafite.shipped())
    yield _both(
        f"verify, {len(names)} levels",
        ["verify"],
        lambda: [betafite.verify(betafite.load_level(name)) for name in names],
    )
    for path in ("unsolved/plate-05", "unsolved/tight-pine", "levels/lazy-susan", "levels/long-exposure"):
        file = CASES / f"{path}.toml"
        yield _both(f"solve {file.stem}", ["solve", file], partial(betafite.solve, betafite.load_level(file)))
    for mode in betafite.Mode:
        yield _both(
            f"generate {mode}", ["generate", mode, "--seed", "bench"], partial(betafite.generate, mode, "bench", 3)
        )
    for work, unlisted_levels in (
        ("hint at the start", 0),
        (f"hint after {STRAY_COMMANDS} random commands", STRAY_COMMANDS),
    ):
        waits = [best_of(1, _hint(name, unlisted_levels))[0] for name in names[:: max(1, len(names) // 20)]]
        yield Figure(f"{work}, {len(waits)} levels", f"median {median(waits):.3f} s, longest {max(waits):.2f} s")


def _both(work, words, call):
    def command():
        process = start_betafite(*words)
        complaint = process.communicate()[1]
        assert process.returncode == 0, complaint

    outside, inside = best_of(3, command, call)
    return Figure(work, f"command {outside:.2f} s", f"Python {inside:.3f} s")


def _hint(name, unlisted_levels):
    dice, game = Random(name), betafite.Game(betafite.load_level(name))
    for _ in range(unlisted_levels):
        game.apply(legal_command(dice, game))
    return partial(betafite.find_hint, game.level, game.commands)
