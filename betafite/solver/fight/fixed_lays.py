"""A plate whose lays were fixed before the fight: what a player who does not look at the rust would lay."""

from collections.abc import Sequence
from functools import cache, partial

from betafite.solver.fight.boards import Boards, Progress
from betafite.solver.fight.plate_states import Choice, PlateState, Sectors
from components.level import Plate
from components.plate import Piece
from components.position import Position


def fixed_lays(plate: Plate, position: Position, by_tick: Sequence[Sequence[Piece]]) -> PlateState:
    """The state from which the boards lie in this order, each for a tick or more. It knows beams, shade and budgets."""
    boards = Boards(plate, position)
    order = [boards.board(pieces) for pieces in by_tick]
    lights = [light for board in order if (light := boards.light(board))]
    salted = any(light.loss for light in lights)

    def choices(progress: Progress, done: int) -> list[Choice]:
        found = [(order[done], done + 1)] if done < len(order) else []
        found.append((progress.board, done))
        return [
            Choice(
                (board & ~progress.board).bit_count(),
                partial(outcome, progress, board, then),
                boards.beams(board),
                boards.lit(board),
            )
            for board, then in found
        ]

    def outcome(before: Progress, board: int, done: int, shade: Sectors) -> PlateState | None:
        progress = boards.tick(before, board, shade)
        return state(progress, done) if progress else None

    @cache
    def state(progress: Progress, done: int) -> PlateState | None:
        pieces, wrong = boards.pieces_on(progress.board), boards.wrong(progress.exposure)
        if not wrong:
            return PlateState(pieces, finished=True)
        left = len(order) - done
        # Each board that can still be left lying is granted the whole night. A cell that is missed even so is lost.
        to_come = lights[max(0, done - 1) :]
        missed = boards.wrong_after(progress.exposure, to_come, [progress.ticks] * len(to_come)) & boards.dark
        if not progress.ticks or (not salted and (missed or wrong & ~boards.dark)):
            return None
        behind = boards.wrong_after(progress.exposure, lights[done:], [1] * left).bit_count()
        lays = sum(
            (board & ~last).bit_count()
            for last, board in zip([progress.board, *order[done:]], order[done:], strict=False)
        )
        return PlateState(pieces, lays, left + behind, False, partial(choices, progress, done))

    if len(lights) < len(order):
        raise ValueError("by_tick has a board whose pieces overlap, or are more than the tray holds")
    return PlateState(position.pieces, choices=partial(choices, boards.start, 0))
