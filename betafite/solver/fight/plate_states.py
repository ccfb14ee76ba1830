"""The plate's states as a graph for the fight search. Each edge is one tick, and costs a number of lays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from components.commands import whole_steps
from components.level import Phase
from components.plate import Piece
from components.tables import STEP_MS, TICK_MS


@dataclass(slots=True, eq=False)
class PlateState:
    """The plate between two ticks."""

    pieces: Sequence[Piece] = ()
    laid: int = 0
    """The lays of the tick that led here."""
    lays_to_go: int = 0
    ticks_to_go: int = 0
    finished: bool = False
    successors: Callable[[], Sequence["PlateState"]] = tuple
    """The states that one more tick can lead to."""


def no_plate() -> PlateState:
    """Escapement: nothing is ever laid, and nothing is finished."""
    state = PlateState(successors=lambda: [state])
    return state


def fixed_boards(boards: Sequence[Sequence[Piece]]) -> PlateState:
    """A plate that leaves no choice: from empty, one board for each tick, the last of which finishes the picture."""
    first = state = PlateState()
    for board in boards:
        following = PlateState(board, sum(piece not in state.pieces for piece in board))
        state.successors, state = [following].copy, following
    state.finished = True
    return first


def any_lays(ticks: int, most: int) -> PlateState:
    """A plate that grants more than any real one: it takes up to `most` lays a tick, and is finished after `ticks`."""
    states = [PlateState(laid=lays, finished=True) for lays in range(most + 1)]
    for _ in range(ticks):
        states = [PlateState(laid=lays, successors=states.copy) for lays in range(most + 1)]
    return states[0]


def ticks_of(phase: Phase) -> int:
    return whole_steps(phase.seconds) * STEP_MS // TICK_MS
