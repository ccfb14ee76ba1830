"""Exposure: minerals darken or bleach the cells around them, and spend the level's budgets of time and of light."""

from collections.abc import Container, Mapping
from functools import cache, lru_cache
from itertools import product
from math import hypot

import esper

from components.events import Exposed
from components.plate import BudgetUsed, Exposure, Glass, Masked, Mineral, Piece, Shines
from components.tables import COLUMNS, FALLOFF, OWN_CELL_RATE, PATTERNS, REACH, ROWS, Pattern, PieceKind
from components.update import Update
from systems.lookup import pieces_tagged, put, the


def weight(distance: float) -> float:
    """The share of a crystal's strength that reaches a cell at this distance."""
    return FALLOFF ** (distance * distance) if distance <= REACH else 0.0


@cache
def _pattern(kind: PieceKind) -> Pattern:
    if kind in PATTERNS:
        return PATTERNS[kind]
    span = range(-int(REACH), int(REACH) + 1)
    return {offset: rate for offset in product(span, span) if (rate := round(OWN_CELL_RATE * weight(hypot(*offset))))}


@cache
def light_of(mineral: Piece) -> Mapping[int, int]:
    """The units a millisecond that a mineral gives each cell that it reaches. Those of salt are below 0."""
    top, left = divmod(mineral.cells[0], COLUMNS)
    upright = mineral.cells[-1] // COLUMNS > top
    light = {}
    for (across, down), rate in _pattern(mineral.kind).items():
        column, row = (left + down, top + across) if upright else (left + across, top + down)
        if 0 <= column < COLUMNS and 0 <= row < ROWS:
            light[row * COLUMNS + column] = rate
    return dict(sorted(light.items()))


def kernel(crystal: int) -> Mapping[int, int]:
    """The `light_of` a crystal on this cell."""
    return light_of(Piece(PieceKind.CRYSTAL, (crystal,)))


@lru_cache(maxsize=1024)
def rates(minerals: frozenset[Piece]) -> Mapping[int, int]:
    """The light of several minerals added up, before any masking."""
    total: dict[int, int] = {}
    for mineral in minerals:
        for cell, rate in light_of(mineral).items():
            total[cell] = total.get(cell, 0) + rate
    return total


def crystal_count() -> int:
    """How many pieces shine. Each counts as one crystal toward the dose."""
    return len(esper.get_component(Shines))


def current_rates() -> Mapping[int, int]:
    """The `rates` of the minerals that lie on the plate."""
    return rates(frozenset(pieces_tagged(Mineral)))


def deposit(ms: int, shaded: Container[int] = ()) -> int:
    """Exposes the plate for a time, and returns the `crystal_count`. Masked and shaded cells do not change."""
    lit = current_rates()
    if not lit:
        return 0
    cells, masked, crystals = the(Glass).cells, dict(esper.get_component(Masked)), crystal_count()
    for index, rate in lit.items():
        cell = cells[index]
        if cell not in masked and index not in shaded:
            units = esper.component_for_entity(cell, Exposure).units + rate * ms
            esper.add_component(cell, Exposure(units if units > 0 else 0))
    return crystals


class ExposureSystem(esper.Processor):
    def process(self, update: Update) -> None:
        used = the(BudgetUsed)
        crystals = deposit(update.ms, update.shaded)
        put(BudgetUsed(used.ms + update.ms, used.dose + crystals * update.ms, used.lays))
        update.events.append(Exposed(update.ms))
