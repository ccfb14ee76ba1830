"""Darkroom levels: draw a symmetrical figure, let the solver print it, and fit the budgets to what it used."""

from functools import partial
from math import ceil
from random import Random

from msgspec import structs

from betafite.solver.effort import Effort
from betafite.solver.plate import improved_schedules, schedules
from components.data import Data
from components.grid import target_of
from components.level import Plate
from components.tables import COLUMNS, FRISKETS, ROWS, PieceKind
from plates.authoring import lay_count, simulate, tray_demand

Shape = frozenset[tuple[int, int]]
"""Cells as (across, down), counted from the middle column."""

DOT: Shape = frozenset({(0, 0)})
PLUS = DOT | {(0, -1), (0, 1), (-1, 0), (1, 0)}
TEES = tuple(PLUS - {arm} for arm in sorted(PLUS - DOT))
DASHES = (PLUS - {(0, -1), (0, 1)}, PLUS - {(-1, 0), (1, 0)})
BLOCK = PLUS | {(-1, -1), (1, -1), (-1, 1), (1, 1)}
HALF_WIDTH = COLUMNS // 2
FEWEST_MARKS = 4
FIRST_PRINT_WORK = 400


class PlateRecipe(Data):
    """What one difficulty is drawn from, and what the level must come out as."""

    marks: tuple[Shape, ...]
    cells: range
    crystals: tuple[int, ...]
    friskets: int
    phases: range
    night: int
    """The most that the first print may take."""
    work: int
    """What the solver spends on needing fewer lays, and then again on needing less time."""
    spare_lays: int
    spare_percent: int


RECIPES = {
    1: PlateRecipe((PLUS, DOT) * 3 + TEES[1:3], range(13, 21), (3, 4), 1, range(1, 4), 40, 100, 6, 100),
    2: PlateRecipe((PLUS, PLUS, DOT, *TEES), range(16, 24), (2, 3), 2, range(2, 6), 40, 300, 3, 40),
    3: PlateRecipe((PLUS, PLUS, DOT, *TEES, *DASHES), range(21, 29), (3, 4), 2, range(3, 8), 45, 700, 2, 25),
    4: PlateRecipe((PLUS, BLOCK, DOT, *TEES, *DASHES), range(27, 35), (3, 4), 3, range(4, 10), 50, 1400, 1, 12),
    5: PlateRecipe((PLUS, BLOCK, DOT, DOT, *TEES, *DASHES), range(32, 42), (3, 4), 3, range(4, 12), 55, 3000, 0, 5),
}


def generate_plate(rng: Random, difficulty: int) -> Plate:
    while True:
        if plate := _tightened(_loose_plate(rng, RECIPES[difficulty]), RECIPES[difficulty]):
            return plate


def _loose_plate(rng: Random, recipe: PlateRecipe) -> Plate:
    figure: Shape = frozenset()
    while len(figure) not in recipe.cells:
        figure = _figure(rng, recipe)
    downs = [down for _, down in figure]
    top = (min(downs) + max(downs) - ROWS) // 2 + 1
    crystals, friskets = rng.choice(recipe.crystals), [rng.choice(FRISKETS) for _ in range(recipe.friskets)]
    return Plate(
        target=target_of({(down - top) * COLUMNS + HALF_WIDTH + across for across, down in figure}),
        crystals=crystals,
        friskets={kind: friskets.count(kind) for kind in friskets},
        night=recipe.night,
        dose=recipe.night * crystals,
        lays=len(figure) * 3 // 4,
    )


def _figure(rng: Random, recipe: PlateRecipe) -> Shape:
    """Marks, each close to those before, and their images by a mirror or a half turn. The plate's edges trim them."""
    figure: Shape = frozenset()
    flip, marks = rng.choice((1, 1, 1, -1)), 0
    while marks < FEWEST_MARKS or len(figure) < recipe.cells.start:
        near = rng.choice(sorted(figure or DOT))
        across, down = (each + rng.choice(range(-3, 4)) for each in near)
        mark = {(across + right, down + below) for right, below in rng.choice(recipe.marks)}
        image = {(-right, below * flip) for right, below in mark}
        larger = figure | {place for place in mark | image if abs(place[0]) <= HALF_WIDTH}
        downs = [down for _, down in larger]
        if abs(across) <= HALF_WIDTH and larger != figure and max(downs) - min(downs) < ROWS:
            figure, marks = larger, marks + 1
    return figure


def _tightened(plate: Plate, recipe: PlateRecipe) -> Plate | None:
    """The plate with a good solution and budgets to match, or None if it proves too hard or too plain."""
    improved = partial(improved_schedules, wide=False)  # A crystal on a `.` is a trick that no budget should demand.
    solution = next(schedules(plate, None, Effort(FIRST_PRINT_WORK), wide=False), None)
    if solution is None:
        return None
    *_, solution = solution, *improved(plate, "lays", lay_count(solution), Effort(recipe.work))
    plate = structs.replace(plate, lays=lay_count(solution))
    *_, solution = solution, *improved(plate, "seconds", simulate(solution).seconds, Effort(recipe.work))
    used, tray = simulate(solution), tray_demand(solution)
    crystals = tray.pop(PieceKind.CRYSTAL)
    if len(solution) not in recipe.phases or len(tray) < recipe.friskets // 2:
        return None
    return Plate(
        target=plate.target,
        crystals=crystals,
        friskets={kind: tray[kind] for kind in FRISKETS if kind in tray},
        night=float(ceil(used.seconds * (100 + recipe.spare_percent) / 100)),
        dose=float(ceil(used.crystal_seconds * (100 + recipe.spare_percent) / 100)),
        lays=lay_count(solution) + recipe.spare_lays,
        solution=tuple(solution),
    )
