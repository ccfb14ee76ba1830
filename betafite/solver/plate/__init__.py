"""The plate solver: a local search for a schedule, which is a list of boards of pieces and how long each is held.

A population of schedules is improved at once, in numpy. One move takes a piece off and puts it where the error is
least, give or take some noise; another changes a phase's length. A cell or budget that stays wrong gains weight until
some move mends it, which gets the search out of local minima. Each round restarts with another number of phases.
"""

from betafite.solver.plate.bounds import impossible
from betafite.solver.plate.search import improved_schedules, schedules

__all__ = ["impossible", "improved_schedules", "schedules"]
