"""For a picture that can't be printed: one that can, with as few cells changed as a search can manage."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import product

from msgspec import structs

from betafite.drafts.draft import BUDGETS, WIDEST, Draft, roomy_limits
from betafite.solver.effort import Effort
from betafite.solver.plate import schedules
from components.grid import indices
from components.level import Phase
from components.tables import CELLS, COLUMNS, ROWS

Cells = frozenset[int]

WORK_FOR_A_TRY = 1_000
NEIGHBOURS = [
    {
        (cell // COLUMNS + down) * COLUMNS + cell % COLUMNS + across: 1 if across and down else 4
        for across, down in product((-1, 0, 1), repeat=2)
        if (across or down) and 0 <= cell % COLUMNS + across < COLUMNS and 0 <= cell // COLUMNS + down < ROWS
    }
    for cell in range(CELLS)
]
"""Each cell's, with how strongly a crystal there lights it."""
SURROUNDED = 20


def search_nearest(draft: Draft, seconds: float) -> Draft:
    """For a `Job`."""
    return nearest_printable(draft, Effort(seconds=seconds))


def nearest_printable(draft: Draft, effort: Effort) -> Draft:
    """The draft with a picture that can be printed within its locked limits, and the phases that print it.

    It comes back as it was if none is found.
    """
    wanted, best = draft.picture, draft
    limits = roomy_limits(draft.rare_minerals) | {key: WIDEST[key] for key in BUDGETS} | draft.fixed
    tried: dict[Cells, list[Phase] | None] = {}

    def distance(picture: Cells) -> int:
        return len(picture ^ wanted)

    def prints(picture: Cells) -> bool:
        nonlocal best
        if not picture or picture == draft.old_picture or effort.exhausted:
            return False
        if picture not in tried:
            plate = structs.replace(draft, painted=picture, open=False).plate_with(limits)
            tried[picture] = next(schedules(plate, None, effort.share(WORK_FOR_A_TRY), draft.step_ms), None)
        if (phases := tried[picture]) and (best is draft or distance(picture) < distance(best.picture)):
            best = structs.replace(draft, painted=picture, phases=tuple(phases))
        return phases is not None

    if prints(wanted):
        return best
    found = [each for fill in (True, False) if (each := _first_that(prints, list(_ever_simpler(draft, fill))))]
    for picture in sorted(found, key=distance):
        for cell in sorted(picture ^ wanted):
            if prints(picture ^ {cell}):
                picture ^= {cell}
    for cell in range(CELLS):
        if best is draft or distance(best.picture) > 1:
            prints(wanted ^ {cell})
    return best


def _first_that(prints: Callable[[Cells], bool], ladder: list[Cells]) -> Cells | None:
    """Strides grow until one prints, and are then halved. Simpler nearly always prints more easily."""
    low, high = 0, 1
    while high < len(ladder) and not prints(ladder[high]):
        low, high = high, 2 * high
    first = bisect_left(ladder, True, low + 1, min(high, len(ladder)), key=prints)
    return ladder[first] if first < len(ladder) else None


def _ever_simpler(draft: Draft, fill: bool) -> Iterator[Cells]:
    """The picture, and then a cell at a time back toward the glass as it starts, the most awkward first.

    With `fill`, holes that are mostly ringed by dark cells are darkened first, as they would need friskets.
    """
    picture, old, flaws = draft.picture, draft.old_picture, set(indices(draft.flaws))
    changed: set[int] = set()

    def unlike_its_neighbours(cell: int) -> int:
        lit = sum(weight for other, weight in NEIGHBOURS[cell].items() if other in picture)
        return SURROUNDED * (cell in flaws) + SURROUNDED - lit if cell in picture else lit

    while picture != old and picture:
        yield picture
        holes = set(range(CELLS)) - picture - changed - flaws if fill else set()
        choices = {cell for cell in holes if unlike_its_neighbours(cell) > SURROUNDED / 2} or picture ^ old
        cell = max(sorted(choices), key=unlike_its_neighbours)
        changed.add(cell)
        picture ^= {cell}
