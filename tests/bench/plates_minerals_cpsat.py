"""Plates with prisms, needles, salt, flaws and old pictures, beside OR-Tools CP-SAT. Every answer is played."""

from collections.abc import Iterator
from random import Random
from statistics import geometric_mean
from time import process_time

from betafite.solver.solve import solve
from components.level import new_level
from plates.authoring import commands_of
from plates.proofs import play_to_win
from tests.bench.figure import Figure
from tests.bench.plates_cpsat import solve_with_cpsat
from tests.support.planted_minerals import FAMILIES, planted_minerals

PHASES = (2, 4)
PEER_LIMIT_S, HARD_S, TIMES_AS_FAST = 3, 0.5, 100


def measure() -> Iterator[Figure]:
    dice, ratios = Random("beside CP-SAT"), []
    solve(new_level("First", planted_minerals(Random(0), "flaws and friskets", 1)))
    for family in FAMILIES:
        for phases in PHASES:
            level = new_level("Planted", planted_minerals(dice, family, phases)).without_solutions()
            started = process_time()
            assert solve(level)
            ours = process_time() - started
            found, peer = solve_with_cpsat(level.plate, PEER_LIMIT_S)
            if found:
                play_to_win(level, commands_of(found))
            ratios += [peer / ours] * (peer > HARD_S)
            over = "" if found else "over "
            beside = f"CP-SAT {over}{peer:.2f} s"
            yield Figure(f"{family}, {phases} phases", f"{ours * 1000:.1f} ms", beside, f"{over}{peer / ours:.0f}×")
    mean, each_met = geometric_mean(ratios), sum(ratio >= TIMES_AS_FAST for ratio in ratios)
    yield Figure(
        f"the {len(ratios)} that take CP-SAT over {HARD_S} s, geometric mean",
        f"at least {mean:.0f}× as fast",
        result=f"{each_met} reach the target each, and the least is {min(ratios):.0f}×",
        target=f"{TIMES_AS_FAST}×",
        met=mean >= TIMES_AS_FAST,
    )
