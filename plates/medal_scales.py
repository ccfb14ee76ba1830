"""For each measure of a level: the scale from its budget to its par, and what earns silver on it."""

from collections.abc import Mapping
from math import ceil

from components.data import Data
from components.level import Level
from components.tables import TICK_MS, Mode

PROVEN_BEST = "proven_best"
"""The note that holds the least possible value of each measure, where that is known."""
LEAST_ROOM = 3
"""A measure with no budget has a scale of half its par again, and of at least this."""


class Scale(Data):
    """Less is better, so `limit` is the worse end."""

    measure: str
    limit: float
    par: float
    silver: float | None
    """The most that earns silver. None where no result lies between the par and the limit."""
    budgeted: bool
    """Whether the limit is a budget of the level."""
    proven: bool
    """Whether the par is known to be the best that there is."""

    def share(self, value: float) -> float:
        """0 at the limit or worse, and 1 at the par or better."""
        if value <= self.par:
            return 1
        return (self.limit - value) / (self.limit - self.par) if value < self.limit else 0

    def is_near(self, value: float) -> bool:
        return value <= (self.par if self.silver is None else self.silver)


def scales(level: Level, pars: Mapping[str, float]) -> dict[str, Scale]:
    return {measure: _scale(level, measure, par) for measure, par in pars.items()}


def near_pars(level: Level, reached: Mapping[str, float], pars: Mapping[str, float]) -> list[str]:
    """The measures in which a win earns silver or better."""
    return [name for name, scale in scales(level, pars).items() if name in reached and scale.is_near(reached[name])]


def _scale(level: Level, measure: str, par: float) -> Scale:
    """Silver reaches a third of the way to the limit, and at most a fifth over the par, but always one step."""
    plate, proven = level.plate, level.notes.get(PROVEN_BEST)
    budget = {"seconds": plate.night, "dose": plate.dose, "lays": plate.lays}.get(measure) if plate else None
    limit = par + max(LEAST_ROOM, ceil(par / 2)) if budget is None else budget
    # In thousandths, so that the sums are exact.
    step = 1000 if measure not in ("seconds", "dose") else TICK_MS if level.mode is Mode.VIGIL else 100
    best, worst = round(par * 1000), round(limit * 1000)
    silver = best + max(1, min((worst - best) // 3, best // 5) // step) * step
    is_proven = isinstance(proven, dict) and proven.get(measure) == par
    return Scale(measure, limit, par, silver / 1000 if silver < worst else None, budget is not None, is_proven)
