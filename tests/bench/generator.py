"""The generator on fresh seeds: whether any fails, how many differ, how long they take and who wins them.

`SEEDS=40` in the environment takes that many a mode at difficulties 4 and 5, and half as many below.
`WORD` draws others.
"""

import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from statistics import geometric_mean, mean
from time import process_time
from typing import NamedTuple

from betafite.generator import DIFFICULTIES, generate
from betafite.generator.bots import LAZY
from betafite.solver.effort import Effort
from betafite.solver.solve import solve
from components.tables import SECTORS, Mode
from plates.proofs import pars
from tests.bench.figure import Figure
from tests.support.fights import with_machine
from tests.support.fixed_plans import PLANS, fixed_plans, wins_with
from tests.support.ladder import LADDER, SOLVER_WORK, wins

SEEDS, WORD = int(os.environ.get("SEEDS", "20")), os.environ.get("WORD", "benchmark")
DRAWS = [(each, number) for each in DIFFICULTIES for number in range(SEEDS if each > 3 else SEEDS // 2)]
DISTINCT = len(DRAWS) * 95 // 100
MOST_GREEDY_WINS, MOST_FIXED_WINS = {4: 0.4, 5: 0.1}, 0.2
SECONDS, QUIET_WORK = 2, 600


class Trial(NamedTuple):
    difficulty: int
    title: str
    seconds: float
    proven: bool
    model_picture: str
    winners: list[str]
    solver_work: int
    fixed_wins: dict[str, bool]
    """For a hard Vigil, whether a wide search wins it with each fixed plan."""
    sound_plans: int
    """How many of those plans win it with no rust."""


def measure() -> Iterator[Figure]:
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for mode in Mode:
            yield from figures(mode, list(pool.map(trial, [mode] * len(DRAWS), DRAWS)))


def trial(mode, draw):
    (difficulty, number), started = draw, process_time()
    level = generate(mode, f"{WORD} {number}", difficulty)
    seconds = process_time() - started
    effort = Effort(SOLVER_WORK)
    winners = [bot for bot in LADDER if (solve(level, effort=effort) if bot == "solver" else wins(bot, level))]
    plans = fixed_plans(level.plate) if mode is Mode.VIGIL and difficulty > 3 else {}
    fixed = {name: wins_with(level, boards) for name, boards in plans.items()}
    sound = sum(wins_with(with_machine(level, blight=(), waves=((),)), each, QUIET_WORK) for each in plans.values())
    return Trial(
        difficulty, level.title, seconds, bool(pars(level)), model_picture(level), winners, effort.spent, fixed, sound
    )


def figures(mode, trials):
    proven, distinct = sum(each.proven for each in trials), len({each.model_picture for each in trials})
    yield Figure(f"{mode}: proven", f"{proven} of {len(trials)}", target="all", met=proven == len(trials))
    yield Figure(
        f"{mode}: unlike, turns and mirrors aside", str(distinct), target=str(DISTINCT), met=distinct >= DISTINCT
    )
    grades = [[each for each in trials if each.difficulty == difficulty] for difficulty in DIFFICULTIES]
    means = [mean(each.seconds for each in grade) for grade in grades]
    yield Figure(
        f"{mode}: mean CPU seconds, difficulty 1 to 5",
        " / ".join(f"{seconds:.2f}" for seconds in means),
        target=f"about {SECONDS} s",
        met=max(means) <= SECONDS,
    )
    slowest, slow = max(each.seconds for each in trials), sum(each.seconds > SECONDS for each in trials)
    yield Figure(f"{mode}: the slowest", f"{slowest:.1f} s", "", f"{slow} over", f"about {SECONDS} s", not slow)
    rates = {bot: [mean(bot in each.winners for each in grade) for grade in grades] for bot in LADDER}
    for bot, won in rates.items():
        yield Figure(f"{mode}: {bot} wins", " / ".join(f"{rate:.0%}" for rate in won), "", "", *_demand(bot, won))
    if tried := [each.fixed_wins for each in trials if each.fixed_wins]:
        for name in PLANS:
            yield Figure(f"{mode}: fixed lays win, {name}", f"{sum(each[name] for each in tried)} of {len(tried)}")
        titles = {each.title for each in trials if each.fixed_wins}
        yield Figure(f"{mode}: motifs at difficulties 4 and 5", f"{len(titles)} in {len(tried)}")
        sound = sum(each.sound_plans for each in trials)
        yield Figure(f"{mode}: fixed lays win with no rust", f"{sound} of {len(tried) * len(PLANS)}")
        fallen = sum(any(each.values()) for each in tried)
        met = fallen <= MOST_FIXED_WINS * len(tried)
        yield Figure(f"{mode}: any fixed lays win", f"{fallen} of {len(tried)}", target="2 in 10 at most", met=met)
    climbed = [sum(won) for won in zip(*rates.values(), strict=True)]
    work = [geometric_mean(each.solver_work + 1 for each in grade) for grade in grades]
    # Where the solver is the only bot left, its work tells the difficulties apart.
    hardness = [(-bots, spent) for bots, spent in zip(climbed, work, strict=True)]
    yield Figure(
        f"{mode}: bots that win, beside the solver's work",
        " / ".join(f"{bots:.2f}" for bots in climbed),
        " / ".join(f"{spent:.0f}" for spent in work),
        target="harder at each step",
        met=all(easier < harder for easier, harder in pairwise(hardness)),
    )


def _demand(bot, won):
    if bot == "idle":
        return "none", not any(won)
    if bot in LAZY:
        return "none from 3", not any(won[2:])
    if bot == "greedy":
        bites = all(won[difficulty - 1] <= most for difficulty, most in MOST_GREEDY_WINS.items())
        return "falling, to 40% and 10%", bites and won == sorted(won, reverse=True)
    return ("all", min(won) == 1) if bot == "solver" else ("", None)


def model_picture(level):
    """Text that two levels share if they differ only in title, or by a turn or mirror of the plate or the machine.

    A plate counts by its picture, wherever on the glass it lies, with its tray, budgets and flaws.
    """
    plate = (min(_pictures(level.plate.target)), *_terms(level.plate)) if level.plate else None
    views = (_view(level.machine, turn, way) for turn in range(SECTORS) for way in (1, -1)) if level.machine else [None]
    return repr((plate, min(views)))


def _terms(plate):
    return plate.tray, plate.budget, len(plate.flaws), plate.old.count("#")


def _pictures(target):
    cells = [(x, y) for y, row in enumerate(target.split()) for x, mark in enumerate(row) if mark == "#"]
    for _ in range(4):
        cells = [(-y, x) for x, y in cells]
        for way in (1, -1):
            left, top = min(way * x for x, _ in cells), min(y for _, y in cells)
            yield sorted((way * x - left, y - top) for x, y in cells)


def _view(machine, turn, way):
    def moved(sector):
        return (way * sector + turn) % SECTORS

    rings = [
        (sorted(map(moved, r.bridges)), way * r.bridge_step, r.bridge_every, r.bridge_first, way * r.turn, r.turn_every)
        for r in machine.rings
    ]
    units = sorted((unit.kind, unit.at[0], moved(unit.at[1])) for unit in machine.automata + machine.blight)
    return rings, sorted(map(moved, machine.vents)), units, machine.waves
