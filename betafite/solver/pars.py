"""Better pars: searching for wins that beat a level's stored solutions."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence

from msgspec import structs

from betafite.solver.effort import Effort
from betafite.solver.fight.search import improved_fights
from betafite.solver.measure_cache import MeasureCache, best_of
from betafite.solver.plate import improved_schedules
from betafite.solver.plate.exact import exact_schedules
from betafite.solver.solve import search
from components.commands import Command
from components.level import Level, Phase
from components.tables import LAY_COST
from plates.authoring import commands_of
from plates.position_report import measures
from plates.proofs import play_to_win

Wins = Generator[list[Command], None, bool]
"""Ever better wins. It returns whether it has shown that none is better than the last."""

PROOF_SHARE, SEARCH_SHARE = 0.25, 0.9
"""The part of a measure's effort for a first try at a proof, and the part of the rest for the search.
What is left goes to a second try, if the search has found a better win."""


def better_wins(
    level: Level, effort: Effort, cache: MeasureCache | None = None, unbeatable: set[str] | None = None
) -> Iterator[list[Command]]:
    """Wins, each of which beats in some measure the stored solutions and all the wins before it.

    Each measure in which it has shown that nothing can do better is added to `unbeatable`.
    Raises `NotProven` if a stored solution fails, and `NoWin` if the level has none and is shown to have no win.
    """
    best = (cache or MeasureCache()).pars(level)
    if not best:
        if (first := search(level, None, effort)) is None:
            return
        best = measures(level, play_to_win(level, first).position)
        yield first
    for done, measure in enumerate(list(best)):
        share = effort.portion(1 / (len(best) - done))
        for commands in _improvements(
            level, measure, best[measure], share, set() if unbeatable is None else unbeatable
        ):
            game = play_to_win(level, commands)
            best = {name: min(best[name], value) for name, value in measures(level, game.position).items()}
            yield game.commands


def with_alternative(level: Level, commands: Sequence[Command], cache: MeasureCache | None = None) -> Level:
    """The level with one more stored solution, and with no alternative that the pars can do without."""
    alternatives = (*level.alternatives, tuple(commands))
    results = (cache or MeasureCache()).stored(structs.replace(level, alternatives=alternatives))
    best = best_of(results)
    pars_met = [{name for name in best if result[name] == best[name]} for result in results]
    holders = Counter(name for names in pars_met for name in names)
    kept = []
    for alternative, names in zip(alternatives, pars_met[-len(alternatives) :], strict=True):
        if any(holders[name] == 1 for name in names):
            kept.append(alternative)
        else:
            holders.subtract(names)
    return structs.replace(level, alternatives=tuple(kept))


def _improvements(
    level: Level, measure: str, best: float, effort: Effort, unbeatable: set[str]
) -> Iterator[list[Command]]:
    """Ever better wins in one measure, which is added to `unbeatable` once it is shown that none is left."""

    def run(method: Callable[[Level, str, float, Effort], Wins], fraction: float) -> Wins:
        nonlocal best
        found = method(level, measure, best, effort.portion(fraction))
        while True:
            try:
                commands = next(found)
            except StopIteration as end:
                return bool(end.value)
            best = measures(level, play_to_win(level, commands).position)[measure]
            yield commands

    if not (proven := (yield from run(_exact_wins, PROOF_SHARE))):
        before = best
        proven = yield from run(_searched_wins, SEARCH_SHARE if level.plate else 1)
        if not proven and best < before:
            proven = yield from run(_exact_wins, 1)
    if proven:
        unbeatable.add(measure)


def _exact_wins(level: Level, measure: str, best: float, effort: Effort) -> Wins:
    """In Vigil a schedule is not yet a win, but with no schedule there is none, whatever the fight."""
    if not level.plate:
        return False
    if not level.machine:
        return (yield from _as_commands(exact_schedules(level.plate, measure, best, effort)))
    if measure == "winding":
        measure, best = "lays", best / LAY_COST
        if best > level.plate.lays:
            return False
    try:
        next(exact_schedules(level.plate, measure, best, effort, level.step_ms))
    except StopIteration as end:
        return bool(end.value)
    return False


def _searched_wins(level: Level, measure: str, best: float, effort: Effort) -> Wins:
    if level.plate and not level.machine:
        return _as_commands(improved_schedules(level.plate, measure, best, effort))
    return improved_fights(level, measure, best, effort)


def _as_commands(schedules: Generator[list[Phase], None, bool]) -> Wins:
    while True:
        try:
            yield commands_of(next(schedules))
        except StopIteration as end:
            return bool(end.value)
