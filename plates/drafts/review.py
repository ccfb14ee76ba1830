"""What can be said of a draft without a search: what its phases print, and whether its solutions still win."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import field, structs

from components.commands import Command, Tick
from components.data import Data
from components.level import Level
from components.tables import PieceKind
from plates.authoring import Simulation, simulate, simulate_unmasked, tray_demand
from plates.drafts.draft import Draft
from plates.proofs import NotProven, play_to_win, stored_solutions, verify


class Standing(Enum):
    BLANK = auto()
    UNPROVEN = auto()
    BROKEN = auto()
    PROVEN = auto()


class Glass(Data):
    """What the phases do, with no regard to the budgets."""

    result: Simulation
    unmasked: Simulation | None
    """None where the phases have no friskets."""
    demand: dict[PieceKind, int]


class Review(Data):
    standing: Standing
    level: Level | None
    """As it would be saved: without the alternatives that no longer win."""
    glass: Glass | None
    fault: str = ""
    """Why a broken solution fails."""
    pars: dict[str, float] = field(default_factory=dict)
    idle_wins: bool = False


def review(draft: Draft) -> Review:
    level, glass = draft.level, _glass(draft) if draft.has_plate and draft.phases else None
    if level is None:
        return Review(Standing.BLANK, None, glass)
    level = structs.replace(level, alternatives=tuple(each for each in level.alternatives if wins(level, each)))
    idle = bool(level.machine and wins(level, [Tick()] * (level.machine.hour or 0)))
    solutions = stored_solutions(level)
    if not solutions:
        return Review(Standing.UNPROVEN, level, glass, idle_wins=idle)
    try:
        play_to_win(level, next(iter(solutions.values())))
    except NotProven as failure:
        return Review(Standing.BROKEN, level, glass, str(failure), idle_wins=idle)
    return Review(Standing.PROVEN, level, glass, pars=verify(level), idle_wins=idle)


def wins(level: Level, commands: Sequence[Command]) -> bool:
    try:
        play_to_win(level, commands)
    except NotProven:
        return False
    return True


def _glass(draft: Draft) -> Glass:
    phases, target = draft.phases, draft.target
    masked = any(phase.friskets for phase in phases)
    return Glass(simulate(phases, target), simulate_unmasked(phases, target) if masked else None, tray_demand(phases))
