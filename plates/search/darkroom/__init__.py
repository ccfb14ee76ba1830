"""The plate solver: ways to print a picture within its tray and budgets."""

from plates.search.darkroom.bounds import impossible
from plates.search.darkroom.search import improved_schedules, schedules

__all__ = ["impossible", "improved_schedules", "schedules"]
