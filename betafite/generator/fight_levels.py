"""The terms of an Escapement or Vigil level of each difficulty: its crew, its rust, and what it has of format 2."""

from collections import Counter
from random import Random

from msgspec import structs

from betafite.generator.bots import LAZY
from betafite.generator.commissions import FightKind, Grade, Terms
from betafite.generator.machines import PLAIN_BLIGHT, Member
from betafite.generator.vigil_pictures import PlateTerms
from components.data import Data
from components.tables import AutomatonKind, BlightKind, Fitting, PieceKind

Tray = tuple[PieceKind, ...]

FIGHTERS = (AutomatonKind.HAMMER, AutomatonKind.LANCER, AutomatonKind.PAWL)
NEW_BLIGHT = (BlightKind.SCALE, BlightKind.BLISTER, BlightKind.SEEP, BlightKind.GALL)
NEW_THINGS = (*NEW_BLIGHT, BlightKind.GALL, "nest", "grinders", "grinders", "fittings", "fittings")
OWN_ACTS = {AutomatonKind.PAWL: Fitting.HOOK, AutomatonKind.LANCER: Fitting.SPIKE}
CRYSTAL, PRISM, NEEDLE, SALT, PIP = (PieceKind(name) for name in ("crystal", "prism", "needle", "salt", "pip"))
OPEN_TRAYS = ((CRYSTAL, NEEDLE),) * 3 + ((CRYSTAL, CRYSTAL), (CRYSTAL, PRISM))
OPEN_PLATE = PlateTerms(ticks=(10, 12), most_lays=12)
LONG_PLATE = PlateTerms(ticks=(11, 13), most_lays=12)
"""A shorter picture is often done before the rust can tell a greedy player from a careful one."""
LEAST_OPEN_TICKS = 9
TIGHTENING, OPEN_TIGHTENING, HARD_PRESSURE = 300, 1_300, 2
PRESSURE_PERCENT = {
    FightKind.HOLD: 95,
    FightKind.CLEAR: 38,
    FightKind.VIGIL: 65,
    FightKind.OPEN_VIGIL: 115,
    FightKind.LAST_HOUR: 70,
}


class FightRecipe(Data):
    """What one difficulty is drawn from. Each pair is a least and a most."""

    rings: tuple[int, int]
    automata: tuple[int, int]
    hour: tuple[int, int]
    pressure: int
    """For each automaton. The search for the right amount of blight starts here."""
    plates: tuple[tuple[Tray, PlateTerms], ...]
    """Trays for closed glass, each with its terms."""
    losers: tuple[str, ...]
    foresight_percent: int
    """The share of levels that the greedy bot must lose too."""
    new_things: int = 0
    open_percent: int = 0
    open_plate: PlateTerms = OPEN_PLATE
    tightened: bool = False
    """Whether even the other levels are made as hard as their proofs can bear."""


FIRST = PlateTerms((5, 10), most_lays=7, least_dots=0, spare_ticks=3, spare_lays=0)
SECOND = PlateTerms((8, 12), most_lays=9, least_dots=0, spare_lays=0)
THIRD = PlateTerms((10, 13), most_lays=11, least_dots=0, spare_lays=0)
THIRD_PLATES = (
    ((CRYSTAL, PIP), structs.replace(THIRD, flaws=3)),
    ((CRYSTAL, SALT), structs.replace(THIRD, old=True)),
    ((CRYSTAL, NEEDLE), THIRD),
)
RECIPES = {
    1: FightRecipe((2, 2), (1, 2), (6, 8), 4, (((CRYSTAL,), FIRST),), LAZY[:1], 0),
    2: FightRecipe((2, 2), (2, 2), (8, 10), 5, (((CRYSTAL, PIP), SECOND),), LAZY[:2], 25),
    3: FightRecipe((2, 3), (2, 3), (12, 13), 7, THIRD_PLATES, LAZY, 50, 1, 35),
    4: FightRecipe((3, 3), (3, 3), (12, 14), 9, (), LAZY, 80, 2, 100, tightened=True),
    5: FightRecipe((3, 4), (3, 3), (12, 14), 11, (), LAZY, 100, 3, 100, LONG_PLATE, tightened=True),
}


def draw_terms(rng: Random, difficulty: int, with_plate: bool) -> Terms:
    recipe = RECIPES[difficulty]
    new, foresight = rng.sample(NEW_THINGS, recipe.new_things), rng.randrange(100) < recipe.foresight_percent
    kind, tray, picture = _kind_and_plate(rng, recipe, "nest" in new, with_plate)
    open_glass = kind in (FightKind.OPEN_VIGIL, FightKind.LAST_HOUR)
    # On open glass a third automaton would do the beams' work, and the picture is done before rust crosses four rings.
    size, rings = (2, 3) if open_glass else (rng.randint(*recipe.automata), rng.randint(*recipe.rings))
    size = max(size, 1 + with_plate)
    grinders = rng.randint(2, 4) * ("grinders" in new)
    hard = foresight or recipe.tightened or open_glass
    least_ticks = min(picture.ticks[0], LEAST_OPEN_TICKS) if with_plate else recipe.hour[0]
    grade = Grade(
        # On open glass, walking and waiting is slow to try and far too weak for these pressures.
        LAZY[:-1] if open_glass else recipe.losers,
        foresight,
        least_ticks // (2 if kind is FightKind.CLEAR else 1),
        (OPEN_TIGHTENING if open_glass else TIGHTENING) * hard,
    )
    return Terms(
        kind,
        draw_crew(rng, size, 2 * new.count("fittings"), with_plate),
        (recipe.pressure + HARD_PRESSURE * hard) * size * PRESSURE_PERCENT[kind] // 100 + grinders,
        dict(Counter(tray)),
        picture,
        rust=(*PLAIN_BLIGHT, *(each for each in NEW_BLIGHT * 2 if each in new)),
        rings=3 if grinders or kind is FightKind.CLEAR else rings,
        hour=rng.randint(*recipe.hour),
        grinders=grinders,
        widths=(4 if hard else 1,),
        grade=grade,
    )


def _kind_and_plate(
    rng: Random, recipe: FightRecipe, nest: bool, with_plate: bool
) -> tuple[FightKind, Tray, PlateTerms]:
    if not with_plate:
        return FightKind.CLEAR if nest else FightKind.HOLD, (), OPEN_PLATE
    if nest or rng.randrange(100) < recipe.open_percent:
        picture = structs.replace(recipe.open_plate, flaws=rng.choice((0, 0, 3)))
        return FightKind.LAST_HOUR if nest else FightKind.OPEN_VIGIL, rng.choice(OPEN_TRAYS), picture
    return FightKind.VIGIL, *rng.choice(recipe.plates)


def draw_crew(rng: Random, size: int, fitted: int = 0, with_plate: bool = False) -> tuple[Member, ...]:
    """No automaton has more than one fitting, so no Winder makes winding out of nothing."""
    first = rng.choice(FIGHTERS)
    others = [kind for kind in AutomatonKind if kind is not first]
    # The Winder and the Governor only help others, so a pair has a second fighter more often than not.
    if size == 2 and rng.random() < 0.5:
        others = [kind for kind in others if kind in FIGHTERS]
    kinds = [first, *rng.sample(others, size - 1)]
    bearers = rng.sample(kinds, min(size, fitted))
    useful = [each for each in Fitting if with_plate or each is not Fitting.TONGS]
    return tuple(
        Member(kind, (rng.choice([each for each in useful if each is not OWN_ACTS.get(kind)]),) * (kind in bearers))
        for kind in kinds
    )
