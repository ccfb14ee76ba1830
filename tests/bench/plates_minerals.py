"""Solving plates with prisms, needles, salt, flaws and old pictures. The times are the processor's."""

from collections.abc import Iterator
from random import Random
from statistics import mean
from time import process_time

from betafite.solver.solve import solve
from components.level import Level, new_level
from plates.level_files import read_level
from tests.bench.figure import Figure
from tests.support.cases import cases
from tests.support.planted_minerals import FAMILIES, planted_minerals

SECONDS = ((3.0, 6.0, 12.0, 12.0, 16.0), (12.0, 24.0, 48.0), (3.0, 4.0, 8.0, 12.0))
"""For each plate, the phases take their lengths from one of these."""
TARGET_S = 5


def measure() -> Iterator[Figure]:
    yield _solved("sample plates", [read_level(path) for path in cases("unsolved/minerals-*.toml")])
    dice = Random("bench")
    for family in FAMILIES:
        plates = (planted_minerals(dice, family, phases, seconds) for phases in range(1, 7) for seconds in SECONDS)
        yield _solved(f"random plates: {family}", [new_level("Planted", plate) for plate in plates])


def _solved(name: str, levels: list[Level]) -> Figure:
    won, seconds = 0, []
    for level in levels:
        started = process_time()
        won += bool(solve(level))
        seconds.append(process_time() - started)
    return Figure(
        f"solving {len(levels)} {name}",
        f"{mean(seconds) * 1000:.0f} ms",
        result=f"{won} won, the slowest in {max(seconds):.2f} s",
        target=f"at most {TARGET_S} s",
        met=won == len(levels) and max(seconds) <= TARGET_S,
    )
