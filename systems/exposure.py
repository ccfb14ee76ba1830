"""Exposure: crystals darken the cells around them, and spend the level's budgets of time and of light."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache

import esper

from components.events import Exposed
from components.plate import BudgetUsed, Crystal, Exposure, Glass, Masked, Piece
from components.tables import CELLS, COLUMNS, FALLOFF, OWN_CELL_RATE, REACH
from components.update import Update
from systems.lookup import put, the


def weight(distance: float) -> float:
    """The share of a crystal's strength that reaches a cell at this distance."""
    return FALLOFF ** (distance * distance) if distance <= REACH else 0.0


@cache
def kernel(crystal: int) -> Mapping[int, int]:
    """The units a millisecond that a crystal on this cell gives each cell that it reaches."""
    row, column = divmod(crystal, COLUMNS)
    distances = (abs(complex(cell % COLUMNS - column, cell // COLUMNS - row)) for cell in range(CELLS))
    return {cell: round(OWN_CELL_RATE * weight(apart)) for cell, apart in enumerate(distances) if apart <= REACH}


@lru_cache(maxsize=1024)
def rates(crystals: frozenset[int]) -> Mapping[int, int]:
    """The kernels of several crystals added up, before any masking."""
    total: Counter[int] = Counter()
    for crystal in crystals:
        total.update(kernel(crystal))
    return dict(total)


def crystal_count() -> int:
    """How many crystals lie on the plate. Each adds to the dose."""
    return len(esper.get_component(Crystal))


def current_rates() -> Mapping[int, int]:
    """The `rates` of the crystals that lie on the plate."""
    return rates(frozenset([piece.cells[0] for _, (piece, _) in esper.get_components(Piece, Crystal)]))


def deposit(ms: int) -> int:
    """Exposes the plate for a time, and returns how many crystals are on it. Masked cells take nothing."""
    cells = the(Glass).cells
    crystals = crystal_count()
    if crystals:
        masked = dict(esper.get_component(Masked))
        for index, rate in current_rates().items():
            cell = cells[index]
            if cell not in masked:
                esper.add_component(cell, Exposure(esper.component_for_entity(cell, Exposure).units + rate * ms))
    return crystals


class ExposureSystem(esper.Processor):
    def process(self, update: Update) -> None:
        used = the(BudgetUsed)
        crystals = deposit(update.ms)
        put(BudgetUsed(used.ms + update.ms, used.dose + crystals * update.ms, used.lays))
        update.events.append(Exposed(update.ms))
