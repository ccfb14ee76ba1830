"""The plate solver: ways to print a picture within its tray and budgets."""

from betafite.solver.plate.bounds import impossible
from betafite.solver.plate.search import improved_schedules, schedules

__all__ = ["impossible", "improved_schedules", "schedules"]
