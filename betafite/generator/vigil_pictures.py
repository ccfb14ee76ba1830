"""Plates for Vigil: a motif that the tray prints in whole ticks, with budgets fitted to the solver's way."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from random import Random

from msgspec import structs

from betafite.generator.motifs import IN_WHOLE_TICKS, MOTIFS
from betafite.generator.pictures import Picture, draw_flaws, draw_old, placed, with_stars
from betafite.solver.effort import Effort
from betafite.solver.fight.plate_states import ticks_of
from betafite.solver.plate import improved_schedules, schedules
from components.data import Data
from components.level import Phase, Plate, tray_keys
from components.tables import SHINING, TICK_MS, TICK_S, PieceKind
from plates.authoring import lay_count, simulate

MOST_SHINING = 2
"""A picture is fitted to this much of a tray, so that any more is the player's gain."""
CELLS_FOR_TWO_PIECES, LONG_PRINT_TICKS = 14, 9
OWN_DOTS = 3
"""A motif with this many dots gets no stars, which would be taken for part of it."""
FIRST_PRINT_WORK, FEWER_LAYS_WORK, FEWER_TICKS_WORK, TOO_QUICK_WORK = 200, 60, 200, 200
TRIES_BEFORE_LOOSENING, TRIES_BEFORE_ANY_PICTURE = 8, 60
WORK_FOR_A_FIGHTS_WORK = 2


class PlateTerms(Data):
    """What a Vigil's plate must come out as. The defaults suit open glass."""

    ticks: tuple[int, int] = (9, 13)
    """The least and the most that the quickest print may take."""
    most_lays: int = 13
    least_dots: int = 4
    spare_ticks: int = 2
    spare_lays: int = 1
    flaws: int = 0
    old: bool = False
    """Whether an old picture lies under it. The tray then needs salt."""
    titles: tuple[str, ...] = ()
    """If given, the motifs to draw from, and the picture is fitted to the whole tray."""
    left_out: frozenset[str] = frozenset()


class TitledPlate(Data):
    title: str
    plate: Plate
    ticks: int
    """What the solver's print takes."""


def draw_plate(rng: Random, tray: Mapping[PieceKind, int], terms: PlateTerms, effort: Effort) -> TitledPlate:
    """A plate that this tray prints, and so any tray that holds it. The tray needs a crystal.

    Terms that no motif meets are given up in the end.
    """
    return draw_print(rng, tray, terms, effort)[0]


def draw_print(
    rng: Random, tray: Mapping[PieceKind, int], terms: PlateTerms, effort: Effort
) -> tuple[TitledPlate, list[Phase]]:
    """As `draw_plate`, with the schedule that the budgets were fitted to."""
    if not tray.get(PieceKind.CRYSTAL):
        raise ValueError("tray must hold a crystal")
    modest = tray if terms.titles else _modest(tray)
    helpers = [kind for kind in IN_WHOLE_TICKS if kind in modest and kind is not PieceKind.CRYSTAL]
    kinds = helpers if set(helpers) - {PieceKind.PIP} else [PieceKind.CRYSTAL, *helpers]
    titles = [title for kind in kinds for title in IN_WHOLE_TICKS[kind] if title not in terms.left_out]
    # The search for a quicker print is short, and would miss how soon two pieces finish a small motif.
    least_cells = CELLS_FOR_TWO_PIECES if _shining(modest) > 1 and terms.ticks[0] >= LONG_PRINT_TICKS else 0
    titles = list(terms.titles) or [title for title in titles if MOTIFS[title].count("#") >= least_cells]
    tries = 0
    while True:
        if tries == TRIES_BEFORE_ANY_PICTURE or not titles:
            titles, terms = list(IN_WHOLE_TICKS[PieceKind.CRYSTAL]), PlateTerms((1, terms.ticks[1]), least_dots=0)
        picture = placed(rng, rng.choice(titles))
        if terms.least_dots and picture.dots < OWN_DOTS:
            picture = with_stars(rng, picture, terms.least_dots + rng.randint(0, 1))
        tries, work = tries + 1, Effort()
        if picture.dots >= terms.least_dots:
            found = _fitted(_loose_plate(rng, picture, modest, terms, tries // TRIES_BEFORE_LOOSENING), terms, work)
            effort.spend(work.spent // WORK_FOR_A_FIGHTS_WORK)
            if found:
                return TitledPlate(picture.title, found[0].with_tray(tray), _ticks(found[1])), found[1]


def _modest(tray: Mapping[PieceKind, int]) -> dict[PieceKind, int]:
    """The tray with no more than `MOST_SHINING` pieces that shine, and those as unlike as can be."""
    shining = sorted((copy, index) for index, kind in enumerate(SHINING) for copy in range(tray.get(kind, 0)))
    others = {kind: tray[kind] for kind in PieceKind if kind not in SHINING and tray.get(kind)}
    return dict(Counter(SHINING[index] for _, index in shining[:MOST_SHINING])) | others


def _shining(tray: Mapping[PieceKind, int]) -> int:
    return sum(tray.get(kind, 0) for kind in SHINING)


def _loose_plate(rng: Random, picture: Picture, tray: Mapping[PieceKind, int], terms: PlateTerms, slack: int) -> Plate:
    night = float((terms.ticks[1] + slack) * TICK_S)
    return Plate(
        target=picture.target,
        night=night,
        dose=night * max(MOST_SHINING, _shining(tray)),
        lays=terms.most_lays + slack,
        flaws=draw_flaws(rng, picture, terms.flaws),
        old=draw_old(rng, picture, kept=2, strays=rng.randint(1, 2)) if terms.old else "",
        **tray_keys(tray),
    )


def _fitted(plate: Plate, terms: PlateTerms, effort: Effort) -> tuple[Plate, list[Phase]] | None:
    """The plate with budgets near to what it needs, and its schedule. None if it is too hard or too quick."""
    improved = partial(improved_schedules, step_ms=TICK_MS, wide=False)
    way = next(schedules(plate, None, effort.share(FIRST_PRINT_WORK), TICK_MS, wide=False), None)
    if way is None or _ticks(way) < terms.ticks[0]:
        return None
    *_, way = way, *improved(plate, "lays", lay_count(way), effort.share(FEWER_LAYS_WORK))
    plate = structs.replace(plate, lays=lay_count(way) + terms.spare_lays)
    quicker = improved(plate, "seconds", _ticks(way) * TICK_S, effort.share(FEWER_TICKS_WORK))
    while _ticks(way) >= terms.ticks[0] and (better := next(quicker, None)):
        way = better
    too_short = structs.replace(plate, night=float((terms.ticks[0] - 1) * TICK_S))
    if _ticks(way) < terms.ticks[0] or any(
        schedules(too_short, None, effort.share(TOO_QUICK_WORK), TICK_MS, wide=False)
    ):
        return None
    used, spare = simulate(way), terms.spare_ticks * TICK_S
    return structs.replace(plate, night=used.seconds + spare, dose=used.crystal_seconds + 2 * spare), way


def _ticks(way: list[Phase]) -> int:
    return sum(map(ticks_of, way))
