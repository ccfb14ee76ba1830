"""The plate's cells: making them, and reading what they show."""

from collections.abc import Container, Iterable, Sequence
from itertools import compress

import esper

from components.data import Data
from components.grid import CELL_NAMES, rows_of
from components.plate import Exposure, Glass, Target
from components.tables import CELLS, CLEAR, DARK
from systems.lookup import put, the


class Audit(Data):
    score: float
    missed: tuple[str, ...]
    spoiled: tuple[str, ...]

    @property
    def faults(self) -> dict[str, tuple[str, ...]]:
        """The missed and the spoiled cells under those words, where there are any."""
        return {word: cells for word, cells in (("missed", self.missed), ("spoiled", self.spoiled)) if cells}


def new_cells() -> tuple[int, ...]:
    """Makes 70 unexposed cells that must all stay clear, and returns their entities row by row."""
    unexposed, clear = Exposure(0), Target(dark=False)
    cells = tuple([esper.create_entity(unexposed, clear) for _ in range(CELLS)])
    put(Glass(cells))
    return cells


def apply_target(wanted: Sequence[bool]) -> None:
    """Writes a target into the cells: for each, whether it must end dark."""
    cells = the(Glass).cells
    for cell, dark in zip(cells, wanted, strict=True):
        if esper.component_for_entity(cell, Target).dark != dark:
            esper.add_component(cell, Target(dark))
    put(Glass(cells, tuple(compress(cells, wanted))))


def set_exposures(exposure: Iterable[int]) -> None:
    for cell, units in zip(the(Glass).cells, exposure, strict=False):
        esper.add_component(cell, Exposure(units))


def exposures() -> tuple[int, ...]:
    """Each cell's units, row by row."""
    get = esper.component_for_entity
    return tuple([get(cell, Exposure).units for cell in the(Glass).cells])


def dark_cells(exposure: Sequence[int]) -> frozenset[int]:
    return frozenset(cell for cell, units in enumerate(exposure) if units >= DARK)


def reads_right(dark: bool, units: int) -> bool:
    return units >= DARK if dark else units <= CLEAR


def score(wanted: Sequence[bool], exposure: Sequence[int]) -> float:
    """The share of the 70 cells that read right."""
    return sum(map(reads_right, wanted, exposure)) / CELLS


def audit(wanted: Sequence[bool], exposure: Sequence[int]) -> Audit:
    """The score, with the missed and the spoiled cells named."""
    wrong = [cell for cell in range(CELLS) if not reads_right(wanted[cell], exposure[cell])]
    missed = tuple(CELL_NAMES[cell] for cell in wrong if wanted[cell])
    spoiled = tuple(CELL_NAMES[cell] for cell in wrong if not wanted[cell])
    return Audit(score(wanted, exposure), missed, spoiled)


def render(exposure: Sequence[int], masked: Container[int] = ()) -> list[str]:
    """The ten rows as text: `#` dark, `:` fogged, `-` under a frisket and `.` clear."""
    return rows_of("".join(_mark(units, masked=cell in masked) for cell, units in enumerate(exposure)))


def _mark(units: int, masked: bool) -> str:
    if units >= DARK:
        return "#"
    if units > CLEAR:
        return ":"
    return "-" if masked else "."
