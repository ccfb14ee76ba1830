"""The plate as the fight sees it: a graph of stages, in which each tick leads on to another for so many lays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from components.commands import whole_steps
from components.level import Phase
from components.plate import Piece
from components.tables import STEP_MS, TICK_MS


@dataclass(slots=True, eq=False)
class Stage:
    """The plate between two ticks."""

    pieces: Sequence[Piece] = ()
    laid: int = 0
    """The lays of the tick that led here."""
    lays_to_go: int = 0
    ticks_to_go: int = 0
    finished: bool = False
    onward: Callable[[], Sequence["Stage"]] = tuple
    """The stages that one more tick can lead to."""


def no_plate() -> Stage:
    """Escapement: nothing is ever laid, and nothing is finished."""
    stage = Stage(onward=lambda: [stage])
    return stage


def timetable(boards: Sequence[Sequence[Piece]]) -> Stage:
    """A plate that leaves no choice: from empty, one board for each tick, the last of which finishes the picture."""
    first = stage = Stage()
    for board in boards:
        following = Stage(board, sum(piece not in stage.pieces for piece in board))
        stage.onward, stage = [following].copy, following
    stage.finished = True
    return first


def any_lays(ticks: int, most: int) -> Stage:
    """A plate that grants more than any real one: it takes up to `most` lays a tick, and is finished after `ticks`."""
    stages = [Stage(laid=lays, finished=True) for lays in range(most + 1)]
    for _ in range(ticks):
        stages = [Stage(laid=lays, onward=stages.copy) for lays in range(most + 1)]
    return stages[0]


def ticks_of(phase: Phase) -> int:
    return whole_steps(phase.seconds) * STEP_MS // TICK_MS
