"""The plate's states as a graph for the fight search. Each edge is one tick, and costs a number of lays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement

from components.commands import whole_steps
from components.level import Phase
from components.plate import Piece
from components.tables import SECTORS, STEP_MS, TICK_MS

Beams = tuple[int, ...] | None
"""The sector of each beam, in order. It is None where the glass is not open."""
Sectors = int
"""A set of sectors, with bit n for sector n."""


@dataclass(slots=True, eq=False)
class PlateState:
    """The plate between two ticks, with estimates of what is left to do."""

    pieces: Sequence[Piece] = ()
    lays_to_go: int = 0
    ticks_to_go: int = 0
    finished: bool = False
    choices: Callable[[], Sequence["Choice"]] = tuple
    marks_to_go: int = 0
    """The ticks for which minerals have yet to lie, added up."""
    needs_shade: Sectors = 0


@dataclass(slots=True, eq=False)
class Choice:
    """A board for the next tick. What it prints depends on the shade, and so on the fight."""

    lays: int
    outcome: Callable[[Sectors], PlateState | None]
    beams: Beams = None
    lit: Sectors = 0
    """The wedges in which shade makes a difference."""
    _outcomes: dict[Sectors, PlateState | None] = field(default_factory=dict)

    def under(self, shade: Sectors) -> PlateState | None:
        """The state after a tick with this shade, or None if the picture is then out of reach."""
        shade &= self.lit
        if shade not in self._outcomes:
            self._outcomes[shade] = self.outcome(shade)
        return self._outcomes[shade]


def _leading_to(state: PlateState, lays: int = 0, beams: Beams = None) -> Choice:
    return Choice(lays, lambda _shade: state, beams)


def no_plate() -> PlateState:
    """Escapement: nothing is ever laid, and nothing is finished."""
    state = PlateState()
    state.choices = [_leading_to(state)].copy
    return state


def fixed_boards(boards: Sequence[Sequence[Piece]]) -> PlateState:
    """Closed glass with no choice: from empty, one board for each tick, the last of which finishes the picture."""
    first = state = PlateState()
    for board in boards:
        following = PlateState(board)
        state.choices, state = [_leading_to(following, len(set(board).difference(state.pieces)))].copy, following
    state.finished = True
    return first


def any_lays(ticks: int, most_lays: int, most_beams: int) -> PlateState:
    """A plate that grants more than any real one: any lays and beams in each tick, and a picture after `ticks`."""
    sectors = range(1, SECTORS + 1)
    aims = [each for count in range(most_beams + 1) for each in combinations_with_replacement(sectors, count)]
    state = PlateState(finished=True)
    for _ in range(ticks):

        def choices(onward: PlateState = state) -> list[Choice]:
            return [
                _leading_to(onward, lays, beams if most_beams else None)
                for lays in range(most_lays + 1)
                for beams in aims
            ]

        state = PlateState(choices=choices)
    return state


def ticks_of(phase: Phase) -> int:
    return whole_steps(phase.seconds) * STEP_MS // TICK_MS
