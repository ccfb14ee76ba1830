"""Whether the picture can still be finished: what can be said at once, and what after some seconds of work."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from betafite.solver.effort import Effort
from betafite.solver.plate.bounds import impossible
from betafite.solver.plate.dawn_bound import QUICK_WORK, cannot_finish_by_dawn
from betafite.solver.plate.one_schedule import Board, Schedule, wins
from betafite.solver.plate.problem import PlateProblem
from betafite.solver.plate.search import schedules
from betafite.text import _
from components.commands import Run, Tick, whole_steps
from components.level import Level, Phase, Plate
from components.position import Position
from components.tables import STEP_MS, TICK_MS, TICK_S
from plates.authoring import phases_of
from plates.proofs import stored_solutions

BRIEF_PROOF = 3_000
"""About a tenth of a second, which is enough for most plates."""
TURNS = ((BRIEF_PROOF, 3_000), (30_000, 30_000))
"""The work of the proof and then of the search, in each turn. Together they take a few seconds."""

Boards = tuple[Board, ...]
"""The pieces in each tick."""


class Outlook(NamedTuple):
    """One of the two, or neither if the search found no way and nothing shows that there is none."""

    way: Boards = ()
    proof: str | None = None


def why_no_win(level: Level, position: Position, work: int = QUICK_WORK) -> str | None:
    """What `impossible` says, or in Vigil the proof by dawn. That takes milliseconds, so searches do without it."""
    if level.plate is None:
        return None
    reason = impossible(level.plate, position, level.step_ms)
    if reason is None and level.machine and cannot_finish_by_dawn(level.plate, position, work):
        return _("The picture can no longer be finished by dawn, with the ticks, dose and lays that are left.")
    return reason


def outlook(level: Level, position: Position) -> Outlook:
    """For a Vigil's plate by itself. The proof and the search take turns, since either may end it early."""
    assert level.plate
    for seed, (proof_work, search_work) in enumerate(TURNS):
        if proof := why_no_win(level, position, proof_work):
            return Outlook(proof=proof)
        if phases := next(schedules(level.plate, position, Effort(search_work), TICK_MS, seed), None):
            return Outlook(way=_boards(phases))
    return Outlook()


def stored_ways(level: Level) -> list[Boards]:
    """The boards of a Vigil's stored solutions."""
    wins = stored_solutions(level).values()
    return [_boards(phases_of(Run(TICK_S) if isinstance(each, Tick) else each for each in win)) for win in wins]


def still_finishes(plate: Plate, position: Position | None, ways: Iterable[Boards]) -> bool:
    """Whether the last so many ticks of a known way would finish the picture from here, with no shade."""
    problem = PlateProblem(plate, position, TICK_MS)
    ends = (way[start:] for way in ways for start in range(len(way)))
    return any(wins(problem, Schedule(end, (problem.time_unit,) * len(end))) for end in ends)


def _boards(phases: Sequence[Phase]) -> Boards:
    ticks = (whole_steps(phase.seconds) * STEP_MS // TICK_MS for phase in phases)
    return tuple(
        board for phase, count in zip(phases, ticks, strict=True) for board in [frozenset(phase.pieces)] * count
    )
