"""Darkroom levels: place a motif, let the solver print it, and fit the tray and the budgets to what it used."""

from collections import Counter
from functools import partial
from math import ceil
from random import Random

from msgspec import structs

from betafite.generator.pictures import Picture, draw_flaws, draw_old, placed, titles_of_size
from betafite.solver.effort import Effort
from betafite.solver.plate import improved_schedules, schedules
from components.data import Data
from components.level import Level, Plate, new_level, tray_keys
from components.tables import FRISKETS, SHINING, PieceKind
from plates.authoring import lay_count, simulate, tray_demand

FIRST_PRINT_WORK = 500
MOST_DOTS = 4
"""A lone dot is no puzzle here, so the constellations are left to Vigil."""
NEW_THINGS = (PieceKind.PRISM, PieceKind.NEEDLE, PieceKind.SALT, "flaws", "old")


class PlateRecipe(Data):
    """What one difficulty is drawn from, and what the level must come out as."""

    cells: range
    shining: tuple[int, ...]
    friskets: int
    new_things: int
    least_phases: int
    night: int
    """The most that the first print may take."""
    work: int
    """What the solver spends on needing fewer lays, and then again on needing less time."""
    spare_lays: int
    spare_percent: int


RECIPES = {
    # cells, shining, friskets, new_things, least_phases, night, work, spare_lays, spare_percent
    1: PlateRecipe(range(9, 19), (3, 4), 1, 0, 1, 40, 100, 6, 100),
    2: PlateRecipe(range(11, 23), (2, 3), 2, 0, 2, 40, 300, 3, 40),
    3: PlateRecipe(range(15, 27), (3, 4), 2, 1, 3, 45, 700, 2, 25),
    4: PlateRecipe(range(21, 31), (3, 4), 3, 2, 3, 50, 1300, 1, 12),
    5: PlateRecipe(range(27, 45), (3, 4), 3, 2, 4, 55, 2200, 0, 5),
}


def generate_darkroom(rng: Random, difficulty: int) -> Level:
    recipe, effort = RECIPES[difficulty], Effort()
    while True:
        picture = placed(rng, rng.choice(titles_of_size(recipe.cells)))
        if picture.dots <= MOST_DOTS and (plate := _tightened(_loose_plate(rng, picture, recipe), recipe, effort)):
            return new_level(picture.title, plate)


def _loose_plate(rng: Random, picture: Picture, recipe: PlateRecipe) -> Plate:
    new, shining = rng.sample(NEW_THINGS, recipe.new_things), rng.choice(recipe.shining)
    tray = Counter(kind for kind in PieceKind if kind in new or (kind is PieceKind.SALT and "old" in new))
    tray[PieceKind.CRYSTAL] = shining - sum(tray[kind] for kind in SHINING)
    tray.update(rng.choice(FRISKETS) for _ in range(recipe.friskets - tray[PieceKind.SALT]))
    return Plate(
        target=picture.target,
        night=recipe.night,
        dose=recipe.night * shining,
        lays=len(picture.cells) + 2,
        flaws=draw_flaws(rng, picture, rng.randint(3, 5), inside=1) if "flaws" in new else (),
        old=draw_old(rng, picture, kept=len(picture.cells) // 4, strays=rng.randint(2, 3)) if "old" in new else "",
        **tray_keys(tray),
    )


def _tightened(plate: Plate, recipe: PlateRecipe, effort: Effort) -> Plate | None:
    """The plate with a good solution and budgets to match, or None if it proves too hard or too plain."""
    improved = partial(improved_schedules, wide=False)  # A crystal on a `.` is a trick that no budget should demand.
    solution = next(schedules(plate, None, effort.share(FIRST_PRINT_WORK), wide=False), None)
    if solution is None:
        return None
    # Each plate that is thrown away lessens the work on the next, so that nobody is kept waiting.
    work = recipe.work // (1 + effort.spent // (2 * recipe.work))
    *_, solution = solution, *improved(plate, "lays", lay_count(solution), effort.share(work))
    plate = structs.replace(plate, lays=lay_count(solution))
    *_, solution = solution, *improved(plate, "seconds", simulate(solution).seconds, effort.share(work))
    used, tray = simulate(solution), tray_demand(solution)
    masks = sum(kind not in SHINING for kind in tray)
    new = any(kind in tray for kind in NEW_THINGS) or bool(plate.flaws)
    if len(solution) < recipe.least_phases or masks < recipe.friskets // 2 or new != bool(recipe.new_things):
        return None
    return structs.replace(
        plate.with_tray(tray),
        night=float(ceil(used.seconds * (100 + recipe.spare_percent) / 100)),
        dose=float(ceil(used.crystal_seconds * (100 + recipe.spare_percent) / 100)),
        lays=lay_count(solution) + recipe.spare_lays,
        solution=tuple(solution),
    )
