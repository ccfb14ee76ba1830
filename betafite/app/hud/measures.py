"""Budgets and medals as the window counts them. Files count in seconds; in Vigil the window counts in ticks."""

from betafite.text import _, label, ngettext
from components.level import Plate
from components.plate import BudgetUsed
from components.tables import TICK_MS, TICK_S, Mode
from systems.plate_countdowns import steps_of_night


def ticks_of_night(plate: Plate) -> int:
    """How many ticks can be played, which is also the number of dawn's."""
    return steps_of_night(BudgetUsed(), plate.budget, TICK_MS)


def measure_label(mode: Mode, name: str) -> str:
    return _("Ticks") if mode is Mode.VIGIL and name == "seconds" else label(name)


def measure_shown(mode: Mode, name: str, value: float) -> float:
    """Vigil's dose is in crystal-ticks. Of a limit, a part of a tick can't be used, and is left out."""
    return value * 1000 // TICK_MS if mode is Mode.VIGIL and name in ("seconds", "dose") else value


def length_text(mode: Mode, seconds: float) -> str:
    if mode is Mode.VIGIL:
        return ngettext("{count} tick", "{count} ticks", round(seconds / TICK_S))
    return _("{seconds} s", seconds=seconds)
