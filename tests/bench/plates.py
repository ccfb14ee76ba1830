"""Solving plates, beside OR-Tools CP-SAT. Our times include playing the result through the real systems."""

from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import geometric_mean, mean
from time import perf_counter

from betafite.generator import generate
from betafite.solver.effort import Effort
from betafite.solver.plate import schedules
from betafite.solver.solve import USUAL_SECONDS
from components.level import FORMAT, Level
from components.tables import Mode
from plates.authoring import commands_of
from plates.level_files import read_level
from plates.proofs import play_to_win
from tests.bench.figure import Figure
from tests.bench.plates_cpsat import solve_with_cpsat
from tests.support.cases import cases
from tests.support.planted import planted_plate

SEEDS = 5
PEER_LIMIT_S = 15
SMALL = [(phases, crystals, 2) for phases in (1, 2, 3) for crystals in (2, 3, 4)]
LARGE = [(phases, crystals, 3) for phases in (4, 5, 6) for crystals in (2, 3, 4)]
GENERATED = 6
TIMES_AS_FAST, AVERAGE_TIGHT_S, HARDEST_S = 100, 0.4, 4


def measure() -> Iterator[Figure]:
    given = [read_level(path) for path in cases("unsolved/plate-*.toml")]
    dice = Random("bench")
    small, large = (
        [Level(format=FORMAT, title="Planted", plate=planted_plate(dice, *sizes)) for sizes in each]
        for each in (SMALL, LARGE)
    )
    _our_seconds(given[0], 0)
    yield _loose("sample", list(map(_both_seconds, given)))
    small, large = (list(map(_both_seconds, levels)) for levels in (small, large))
    yield from (_loose("random", small + large), _loose("small random", small), _loose("large random", large))

    fresh = [generate(Mode.DARKROOM, f"bench {number}", 5) for number in range(GENERATED)]
    yield _tight(f"solving {len(fresh)} tight generated plates", fresh, AVERAGE_TIGHT_S)
    for level in map(read_level, cases("unsolved/tight-*.toml")):
        yield _tight(f"solving the tight plate {level.title}", [level], HARDEST_S)


def _both_seconds(level: Level) -> tuple[float, float]:
    return geometric_mean(_our_seconds(level, seed) for seed in range(SEEDS)), _peer(level)[1]


def _loose(kind: str, seconds: list[tuple[float, float]]) -> Figure:
    ours, peer = map(geometric_mean, zip(*seconds, strict=True))
    return Figure(
        f"solving {len(seconds)} loose {kind} plates, geometric mean",
        f"{ours * 1000:.1f} ms",
        f"CP-SAT {peer * 1000:.0f} ms",
        f"{peer / ours:.0f}× as fast",
        f"{TIMES_AS_FAST}×",
        peer / ours >= TIMES_AS_FAST,
    )


def _tight(work: str, levels: list[Level], target_s: float) -> Figure:
    ours = [seconds for level in levels for seconds in map(partial(_our_seconds, level), range(SEEDS))]
    won = sum(_peer(level)[0] for level in levels)
    return Figure(
        f"{work}, mean of {SEEDS} seeds",
        f"{mean(ours):.2f} s",
        f"CP-SAT wins {won} of {len(levels)} in {PEER_LIMIT_S} s",
        f"all won, the slowest in {max(ours):.2f} s",
        f"at most {target_s} s",
        mean(ours) <= target_s,
    )


def _our_seconds(level: Level, seed: int) -> float:
    started = perf_counter()
    play_to_win(level, commands_of(next(schedules(level.plate, None, Effort(seconds=USUAL_SECONDS), seed=seed))))
    return perf_counter() - started


def _peer(level: Level) -> tuple[bool, float]:
    phases, seconds = solve_with_cpsat(level.plate, PEER_LIMIT_S)
    if phases:
        play_to_win(level, commands_of(phases))
    return phases is not None, seconds
