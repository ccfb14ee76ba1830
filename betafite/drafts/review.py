"""What can be said of a draft without a search: what its phases print, and whether its solutions still win."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import field, structs

from betafite.drafts.draft import Draft
from components.commands import Command, Run, Tick
from components.data import Data
from components.level import Level
from components.position import Position
from components.refusals import Refused
from components.tables import PieceKind
from ecs.game import Game
from plates.authoring import Simulation, simulate, simulate_unmasked, tray_demand
from plates.proofs import pars, play_to_win, stored_solutions


class Standing(Enum):
    BLANK = auto()
    UNPROVEN = auto()
    BROKEN = auto()
    PROVEN = auto()


class Readings(Data):
    """What the phases do, with no regard to the budgets."""

    result: Simulation
    unmasked: Simulation | None
    """None where the phases have no friskets."""
    demand: dict[PieceKind, int]


class Attempt(Data):
    """Where some commands lead, and why the rules refused the next of them, if they did."""

    ending: Position
    refusal: str = ""


class Review(Data):
    standing: Standing
    draft: Draft
    """As it would be saved: where its own proof fails and an alternative wins, that one is the proof."""
    level: Level | None
    """As it would be saved: without the alternatives that no longer win."""
    glass: Readings | None
    attempt: Attempt | None = None
    """That of the first stored solution."""
    pars: dict[str, float] = field(default_factory=dict)
    idle_wins: bool = False


def review(draft: Draft) -> Review:
    level, glass = draft.level, _glass(draft) if draft.has_plate and draft.phases else None
    if level is None:
        return Review(Standing.BLANK, draft, None, glass)
    winners = tuple(each for each in level.alternatives if _attempt(level, each).ending.won)
    level = structs.replace(level, alternatives=winners)
    idle = _idle_wins(level)
    solutions = stored_solutions(level)
    if not solutions:
        return Review(Standing.UNPROVEN, draft, level, glass, idle_wins=idle)
    attempt = _attempt(level, next(iter(solutions.values())))
    if not attempt.ending.won and winners:
        return structs.replace(review(_promoted(draft, level)), glass=glass)
    if not attempt.ending.won:
        return Review(Standing.BROKEN, draft, level, glass, attempt, idle_wins=idle)
    return Review(Standing.PROVEN, draft, level, glass, attempt, pars(level), idle)


def _promoted(draft: Draft, level: Level) -> Draft:
    """The same level, with its first alternative as its proof."""
    game = play_to_win(level, level.alternatives[0])
    *commands, last = game.commands
    if isinstance(last, Run):
        # The clock stops at the win, but a phase is read as written, and the rest of it could spoil the picture.
        before = game.position_at(game.node.parent or game.node)
        last = Run((game.position.ledger.ms - before.ledger.ms) / 1000)
    promoted = structs.replace(draft.solved_by([*commands, last]), alternatives=level.alternatives[1:])
    return promoted.with_limits(draft.limits) if draft.has_plate else promoted


def _idle_wins(level: Level) -> bool:
    """Only an hour can be reached by doing nothing."""
    hour = level.machine.hour if level.machine else None
    return hour is not None and _attempt(level, [Tick()] * hour).ending.won


def _attempt(level: Level, commands: Sequence[Command]) -> Attempt:
    game = Game(level)
    for command in commands:
        try:
            game.apply(command)
        except Refused as refusal:
            return Attempt(game.position, str(refusal))
        if game.position.won:
            break
    return Attempt(game.position)


def _glass(draft: Draft) -> Readings:
    phases, target = draft.phases, draft.target
    masked = any(phase.friskets for phase in phases)
    return Readings(
        simulate(phases, target), simulate_unmasked(phases, target) if masked else None, tray_demand(phases)
    )
