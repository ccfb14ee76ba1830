"""The terms of an Escapement or Vigil level of each difficulty: its crew, its rust, and what it has of format 2."""

from collections import Counter
from random import Random

from msgspec import structs

from betafite.generator.bots import LAZY
from betafite.generator.machines import NEEDLESS_FITTING, NEW_BLIGHT, PLAIN_BLIGHT, Member
from betafite.generator.motifs import OBSCURE, STARLESS, STARRY
from betafite.generator.terms import FightKind, Grade, Terms
from betafite.generator.vigil_pictures import PlateTerms
from components.data import Data
from components.tables import AutomatonKind, BlightKind, Fitting, PieceKind

Tray = tuple[PieceKind, ...]

FIGHTERS = (AutomatonKind.HAMMER, AutomatonKind.LANCER, AutomatonKind.PAWL)
NEW_THINGS = (*NEW_BLIGHT, BlightKind.GALL, "nest", "grinders", "grinders", "fittings", "fittings")
CRYSTAL, NEEDLE, SALT, PIP = PieceKind.CRYSTAL, PieceKind.NEEDLE, PieceKind.SALT, PieceKind.PIP
OPEN_PLATES = [
    ((CRYSTAL, *others), PlateTerms((9, 12), least_dots=dots, titles=titles))
    for table, dots in ((STARRY, 4), (STARLESS, 0))
    for others, titles in table.items()
]
LAYS_FOR_TWO, LAYS_FOR_A_THIRD, RUST_FOR_TWO, RUST_FOR_A_THIRD = 11, 3, 7, 9
"""On open glass: the lays that automata can pay for, and the rust that they can fight besides."""
LEAST_TICKS = 9
TIGHTENING, HARD_PRESSURE = 300, 2
PRESSURE_PERCENT = {FightKind.HOLD: 84, FightKind.CLEAR: 35, FightKind.VIGIL: 65}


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
    opening: int = 0
    """On open glass, the blight at the start that is left to the beams."""
    open_tightening: int = 0
    third_percent: int = 50
    """The share of open glass with a third automaton, who leaves a greedy player more room."""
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
    1: FightRecipe(
        rings=(2, 2), automata=(1, 2), hour=(6, 8), pressure=4, losers=LAZY[:1], foresight_percent=0,
        plates=(((CRYSTAL,), FIRST),),
    ),
    2: FightRecipe(
        rings=(2, 2), automata=(2, 2), hour=(8, 10), pressure=5, losers=LAZY[:2], foresight_percent=25,
        plates=(((CRYSTAL, PIP), SECOND),),
    ),
    3: FightRecipe(
        rings=(2, 3), automata=(2, 3), hour=(12, 13), pressure=7, losers=LAZY, foresight_percent=50,
        plates=THIRD_PLATES, new_things=1, open_percent=35, opening=2,
    ),
    4: FightRecipe(
        rings=(3, 3), automata=(3, 3), hour=(12, 14), pressure=9, losers=LAZY, foresight_percent=75,
        plates=(), new_things=2, open_percent=100, opening=5, open_tightening=400, tightened=True,
    ),
    5: FightRecipe(
        rings=(3, 4), automata=(3, 3), hour=(12, 14), pressure=11, losers=LAZY, foresight_percent=100,
        plates=(), new_things=3, open_percent=100, opening=6, open_tightening=550, third_percent=15, tightened=True,
    ),
}  # fmt: skip


def draw_terms(rng: Random, difficulty: int, with_plate: bool) -> Terms:
    recipe = RECIPES[difficulty]
    new, foresight = rng.sample(NEW_THINGS, recipe.new_things), rng.randrange(100) < recipe.foresight_percent
    open_glass = with_plate and ("nest" in new or rng.randrange(100) < recipe.open_percent)
    if open_glass:
        size = 2 + (rng.randrange(100) < recipe.third_percent)
    else:
        size = max(rng.randint(*recipe.automata), 1 + with_plate)
    grinders = rng.randint(2, 4) * ("grinders" in new)
    terms = Terms(
        FightKind.HOLD,
        draw_crew(rng, size, 2 * new.count("fittings"), with_plate),
        pressure=0,
        rust=(*PLAIN_BLIGHT, *(each for each in NEW_BLIGHT * 2 if each in new)),
        # On open glass the picture is done before rust crosses four rings.
        rings=3 if grinders or open_glass or "nest" in new else rng.randint(*recipe.rings),
        hour=rng.randint(*recipe.hour),
        grinders=grinders,
        grade=Grade(recipe.losers, foresight, recipe.hour[0]),
    )
    if open_glass:
        return _on_open_glass(rng, terms, recipe, "nest" in new)
    if with_plate:
        tray, picture = rng.choice(recipe.plates)
        terms = structs.replace(terms, tray=dict(Counter(tray)), picture=structs.replace(picture, left_out=OBSCURE))
        return _pressed(terms, recipe, FightKind.VIGIL, least_ticks=min(picture.ticks[0], LEAST_TICKS))
    hold = _pressed(terms, recipe, FightKind.HOLD)
    if "nest" not in new:
        return hold
    # Many a nest can't be cleared at all, and each search that shows so is dear.
    return _pressed(terms, recipe, FightKind.CLEAR, least_ticks=recipe.hour[0] // 2, instead=hold)


def _pressed(terms: Terms, recipe: FightRecipe, kind: FightKind, **grade: int | Terms) -> Terms:
    hard = terms.grade.foresight or recipe.tightened
    pressure = (recipe.pressure + HARD_PRESSURE * hard) * len(terms.crew) * PRESSURE_PERCENT[kind] // 100
    return structs.replace(
        terms,
        kind=kind,
        pressure=pressure + terms.grinders,
        widths=(4 if hard else 1,),
        grade=structs.replace(terms.grade, tightening=TIGHTENING * hard, **grade),
    )


def _on_open_glass(rng: Random, terms: Terms, recipe: FightRecipe, nest: bool) -> Terms:
    third = len(terms.crew) - 2
    # Three pieces take more lays than two automata can pay for.
    plates = [(tray, picture) for tray, picture in OPEN_PLATES if len(tray) <= len(terms.crew)]
    [(tray, picture)] = rng.choices(plates, [len(each.titles) for _, each in plates])
    lays, flaws = LAYS_FOR_TWO + LAYS_FOR_A_THIRD * third, rng.choice((0, 0, 3))
    return structs.replace(
        terms,
        kind=FightKind.LAST_HOUR if nest else FightKind.OPEN_VIGIL,
        pressure=RUST_FOR_TWO + RUST_FOR_A_THIRD * third + terms.grinders,
        tray=dict(Counter(tray)),
        picture=structs.replace(picture, most_lays=lays, flaws=flaws, spare_ticks=1 if recipe.tightened else 2),
        # Walking and waiting is slow to try, and far too weak for this much rust.
        grade=Grade(
            LAZY[:-1],
            terms.grade.foresight,
            tightening=recipe.open_tightening,
            opening=recipe.opening * (2 + third) // 2,
            aim_needed=recipe.tightened,
        ),
    )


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
    crew = []
    for kind in kinds:
        fitting = rng.choice([each for each in useful if each is not NEEDLESS_FITTING.get(kind)])
        crew.append(Member(kind, (fitting,) if kind in bearers else ()))
    return tuple(crew)
