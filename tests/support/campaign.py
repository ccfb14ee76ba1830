"""The shipped levels, and the checks of them that the tests and the benchmark share."""

from functools import cache

from betafite.solver.effort import Effort
from betafite.solver.solve import solve
from plates.campaign import load_level, main_road, shipped
from plates.proofs import play_to_win, stored_solutions

# What the solver gets through in well under a minute.
SOLVER_WORK = 200_000
TIMES_THE_WORK_WITHOUT = 10


def solution(name):
    """The commands of a shipped level's first stored solution, up to the win."""
    level = load_level(name)
    return play_to_win(level, next(iter(stored_solutions(level).values()))).commands


@cache
def machine_levels():
    """Every shipped Escapement and Vigil level, by name."""
    levels = {name: load_level(name) for name in shipped()}
    return {name: level for name, level in levels.items() if level.machine}


def machine_finales():
    """Those of them that end a chapter of the main road."""
    finales = {shipped()[name].chapter: name for name in main_road()}.values()
    return [name for name in finales if name in machine_levels()]


@cache
def work_to_win(name):
    """The work in which the solver wins a level without its stored solutions, or None if it doesn't."""
    effort = Effort(SOLVER_WORK)
    return effort.spent if solve(machine_levels()[name].without_solutions(), effort=effort) else None


def needless_features(name):
    """Those of a level's featured verbs and friskets that the solver can win without."""
    level, work = machine_levels()[name], TIMES_THE_WORK_WITHOUT * (work_to_win(name) or SOLVER_WORK)
    features = level.notes.get("features", [])
    return [each for each in features if solve(level, effort=Effort(work), without=frozenset({each}))]


def store_win(saves, name):
    """Wins a shipped level with no screen."""
    session = saves.open_session(name, load_level(name))
    for command in solution(name):
        session.apply(command, 0)
    session.close()
