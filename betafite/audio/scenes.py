"""Which theme goes with a level, and how dangerous a position is."""

from functools import lru_cache
from math import prod
from zlib import crc32

from betafite.audio.music.cues import CHAPTER_THEMES, LONG_NIGHT, Scene
from betafite.saves.records import NIGHT
from components.level import Level, Machine
from components.plate import Budget, BudgetUsed
from components.position import Position
from components.tables import USUAL_WINDING, Goal
from plates.campaign import shipped
from systems.geometry import angle, topology

STEPS = 20
"""Danger is rounded to these, so that a running clock sends few cues."""
FAR = 9
"""The cells from the gate at which rust is no threat."""
CELLS_A_RING = 2.5
"""A ring counts for more than a sector, since a bridge must be reached."""


def scene_of(key: str, level: Level, position: Position) -> Scene:
    return Scene(theme_of(key), danger_of(level, position))


@lru_cache(maxsize=16)
def theme_of(key: str) -> int:
    """A level from outside the campaign borrows a chapter's theme, and always the same one."""
    if known := shipped().get(key):
        return known.chapter_index % CHAPTER_THEMES
    return LONG_NIGHT if key.startswith(NIGHT) else crc32(ascii(key).encode()) % CHAPTER_THEMES


def danger_of(level: Level, position: Position) -> float:
    """From 0 to 1. Each threat takes its share of the safety that the others have left."""
    if position.ended:
        return 0.0
    threats = [_budgets(level.plate.budget, position.ledger)] if level.plate else []
    if level.machine:
        threats += [_winding(position), _hour(level.machine, position), *_rust(level.machine, position)]
    return round(STEPS * (1 - prod(1 - max(threat, 0) for threat in threats))) / STEPS


def _budgets(budget: Budget, used: BudgetUsed) -> float:
    return _running_out(max(used.ms / budget.ms, used.dose / max(budget.dose, 1)))


def _hour(machine: Machine, position: Position) -> float:
    """It is a threat only where reaching it loses."""
    return _running_out(position.tick / machine.hour) if machine.hour and machine.goal is Goal.CLEAR else 0


def _running_out(share_used: float) -> float:
    """Nothing until half is gone."""
    return 0.8 * (2 * share_used - 1)


def _winding(position: Position) -> float:
    return 0.8 * (1 - sum(each.winding for each in position.automata) / (USUAL_WINDING * len(position.automata)))


def _rust(machine: Machine, position: Position) -> list[float]:
    gate = topology(machine, position.tick).aim
    away = ((each.at.ring - 1) * CELLS_A_RING + angle(each.at.sector, gate) for each in position.blight)
    return [0.7 * max(1 - cells / FAR, 0) ** 3 for cells in away]
