"""Checking a draft without a search: what its phases print, and whether its solutions still win."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import field, structs

from betafite.drafts.draft import BLANK, Draft
from components.commands import Command, Run, Tick
from components.data import Data
from components.level import Level
from components.message import Message
from components.position import Position
from components.refusals import Refused
from ecs.game import Game
from plates.authoring import Simulation, simulate, simulate_unmasked
from plates.proofs import pars, play_to_win, stored_solutions


class ProofStatus(Enum):
    """Whether a draft has no picture, is no legal level, or has no solution, one that fails, or one that wins."""

    BLANK = auto()
    REFUSED = auto()
    UNPROVEN = auto()
    BROKEN = auto()
    PROVEN = auto()


class Playthrough(Data):
    """Where some commands lead, and why the rules refused the next of them, if they did."""

    ending: Position
    refusal: Message | None = None


class Review(Data):
    """All that the editor shows of a draft but does not store."""

    status: ProofStatus
    draft: Draft
    """As it would be saved: where its own proof fails and an alternative wins, that one is the proof."""
    level: Level | None
    """As it would be saved: without the alternatives that no longer win."""
    printed: Simulation | None
    """What the phases print, with no regard to the budgets. None with no phases."""
    unmasked: Simulation | None
    """The same without the friskets. None with no friskets."""
    playthrough: Playthrough | None = None
    """That of the first stored solution."""
    pars: dict[str, float] = field(default_factory=dict)
    idle_wins: bool = False
    """Whether the player wins by doing nothing."""


def review(draft: Draft) -> Review:
    level, phases = draft.level, draft.phases if draft.has_plate else ()
    printed = simulate(phases, draft.target, draft.old) if phases else None
    unmasked = simulate_unmasked(phases, draft.target, draft.old) if any(each.friskets for each in phases) else None
    if level is None:
        status = ProofStatus.BLANK if draft.obstacle is BLANK else ProofStatus.REFUSED
        return Review(status, draft, None, printed, unmasked)
    winners = tuple(each for each in level.alternatives if _play(level, each).ending.won)
    if winners != level.alternatives:  # Built afresh, since a lapsed one may be all that needed a newer format.
        level = structs.replace(draft, alternatives=winners).level or level
    first = next((_play(level, commands) for commands in stored_solutions(level).values()), None)
    won = first is not None and first.ending.won
    if winners and not won:
        return structs.replace(review(_promoted(draft, level)), printed=printed, unmasked=unmasked)
    hour = level.machine.hour if level.machine else None
    idle_wins = hour is not None and _play(level, [Tick()] * hour).ending.won
    status = ProofStatus.PROVEN if won else ProofStatus.BROKEN if first else ProofStatus.UNPROVEN
    return Review(status, draft, level, printed, unmasked, first, pars(level) if won else {}, idle_wins)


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


def _play(level: Level, commands: Sequence[Command]) -> Playthrough:
    game = Game(level)
    for command in commands:
        try:
            game.apply(command)
        except Refused as refusal:
            return Playthrough(game.position, refusal.message)
        if game.position.won:
            break
    return Playthrough(game.position)
