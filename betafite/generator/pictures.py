"""Putting a motif on the plate, with stars round it, flaws in the glass, or an old picture under it."""

from collections.abc import Collection
from random import Random

from betafite.generator.motifs import MOTIFS, OBSCURE, REVERSIBLE
from components.data import Data
from components.grid import names_of, target_of
from components.tables import CELLS, COLUMNS, ROWS

STAR_GAP = 5
"""The least square of the distance from a star to any other mark: a knight's move, at which no skirts meet."""


class Picture(Data):
    title: str
    cells: frozenset[int]

    @property
    def target(self) -> str:
        return target_of(self.cells)

    @property
    def dots(self) -> int:
        """The cells that touch no other."""
        return sum(_gap(cell, self.cells - {cell}) > 1 for cell in self.cells)


def titles_of_size(cells: range) -> list[str]:
    """Less any that can be neither moved nor mirrored, which would give the same level again and again."""
    varied = (title for title, rows in MOTIFS.items() if title in REVERSIBLE or len("".join(rows.split())) < CELLS)
    return [title for title in varied if MOTIFS[title].count("#") in cells and title not in OBSCURE]


def placed(rng: Random, title: str) -> Picture:
    """A motif near the middle of the plate, mirrored or not."""
    rows = MOTIFS[title].split()
    if rng.random() < 0.5 and title in REVERSIBLE:
        rows = [row[::-1] for row in rows]
    left, top = _margin(rng, COLUMNS - len(rows[0])), _margin(rng, ROWS - len(rows))
    marks = ((top + y) * COLUMNS + left + x for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#")
    return Picture(title, frozenset(marks))


def with_stars(rng: Random, picture: Picture, count: int) -> Picture:
    """The picture with up to `count` dots, each well clear of all else."""
    cells = picture.cells
    for cell in rng.sample(range(CELLS), CELLS):
        if len(cells) < len(picture.cells) + count and _gap(cell, cells) >= STAR_GAP:
            cells |= {cell}
    return Picture(picture.title, cells)


def draw_flaws(rng: Random, picture: Picture, count: int, inside: int = 0) -> tuple[str, ...]:
    """Flaws that are in the way: up to `inside` deep in the picture, and the rest where friskets would lie."""
    sides = {cell: sum(_gap(cell, [each]) == 1 for each in picture.cells) for cell in rng.sample(range(CELLS), CELLS)}
    deep = [cell for cell, beside in sides.items() if cell in picture.cells and beside > 2]
    edge = [cell for cell, beside in sides.items() if cell not in picture.cells and beside == 1]
    return names_of(sorted([*deep[:inside], *edge][:count]))


def draw_old(rng: Random, picture: Picture, kept: int, strays: int) -> str:
    """An earlier try at the picture: `kept` of its cells at one end, and `strays` near them that salt must bleach."""
    end = rng.choice((min, max))(picture.cells)
    near = sorted(rng.sample(range(CELLS), CELLS), key=lambda cell: _gap(cell, [end]))
    right, wrong = ([cell for cell in near if (cell in picture.cells) is side] for side in (True, False))
    return target_of({*right[:kept], *rng.sample(wrong[: 4 * strays], strays)})


def _margin(rng: Random, spare: int) -> int:
    return rng.randint(max(0, (spare - 1) // 2 - 1), min(spare, spare // 2 + 1))


def _gap(cell: int, others: Collection[int]) -> int:
    row, column = divmod(cell, COLUMNS)
    return min((row - each // COLUMNS) ** 2 + (column - each % COLUMNS) ** 2 for each in others)
