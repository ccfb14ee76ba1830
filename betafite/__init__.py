"""Betafite from Python: levels, games, commands, the solver and the generator. Each is imported when first used."""

from importlib import import_module
from typing import Any, get_args

from components.commands import Command

_NAMES_BY_MODULE = {
    "components.commands": ("Command", *(kind.__name__ for kind in get_args(Command))),
    "components.level": ("Level", "Phase"),
    "components.position": ("Position",),
    "components.refusals": ("Refused",),
    "components.tables": ("Mode",),
    "ecs.forecast": ("Forecaster",),
    "ecs.game": ("Game",),
    "plates.logs": ("HashMismatch", "log_of", "read_log", "replay"),
    "plates.files.reading": ("BadInput",),
    "plates.report": ("report",),
    "plates.authoring": ("simulate", "simulate_unmasked", "tray_demand"),
    "plates.campaign": ("load_level", "shipped"),
    "betafite.generator": ("generate",),
    "betafite.solver.hints": ("find_hint",),
    "plates.level_text": ("level_text",),
    "plates.proofs": ("NotProven", "verify"),
    "betafite.solver.effort": ("Effort",),
    "betafite.solver.solve": ("solve",),
}
_HOMES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'betafite' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
