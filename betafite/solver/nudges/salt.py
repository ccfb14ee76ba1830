"""The idea behind laying or lifting salt."""

from collections.abc import Iterator

from betafite.solver.nudges.plate_facts import Moves, if_left, light_given, moved, named, spoiled, while_it_lies
from betafite.text import N_, _, ngettext
from components.level import Plate, starting_exposure
from components.plate import Piece
from components.tables import CLEAR, COLUMNS, DARK


def why_lay_salt(plate: Plate, salt: Piece, moves: Moves) -> Iterator[str]:
    now, life, wanted = moves[0].before, while_it_lies(salt, moves), plate.wanted
    taken, old = -light_given(salt, life), starting_exposure(plate.old)
    mended = spoiled(plate, now, taken)
    if around := [cell for cell in mended if cell not in salt.cells and now.exposure[cell] - taken[cell] <= CLEAR]:
        yield ngettext(
            "{cells} is spoiled, but not for good: salt, left long enough, bleaches a cell from a cell away.",
            "{cells} are spoiled, but not for good: one salt, left long enough, bleaches them all.",
            len(around),
            cells=named(around),
        )
    elif mended:
        cell = max(mended, key=taken.__getitem__)
        if old[cell]:
            text = N_("The old picture shows in row {row}, where the new one must be clear. Only salt takes it away.")
        else:
            text = N_("A cell in row {row} is spoiled, but not for good: salt takes exposure away.")
        yield _(text, row=cell // COLUMNS + 1)
    else:
        yield _(
            "Salt takes light away while it comes, and uses no dose. Laid near what must stay clear, it lets the other"
            " pieces shine for longer."
        )
    hatched = [cell for cell in taken if wanted[cell]]
    if life and any(life[-1].after.exposure[cell] < DARK <= now.exposure[cell] for cell in hatched):
        yield _("Order matters. Salt bleaches hatched cells too, so bleach first and darken them again afterwards.")
    elif any(now.exposure[cell] - taken[cell] >= DARK for cell in hatched):
        yield _("Exposure beyond dark is a reserve: a hatched cell can lose that much to salt, and still read dark.")


def why_lift_salt(plate: Plate, salt: Piece, moves: Moves) -> str:
    now, wanted = moves[0].before, plate.wanted
    pale = [cell for cell, units in if_left(salt, moves).items() if wanted[cell] and units < DARK]
    if lost := [cell for cell in pale if now.exposure[cell] >= DARK]:
        return ngettext(
            "{cells} would soon be bleached too far: salt must come off before it does that.",
            "{cells} would soon be bleached too far: salt must come off before it does that.",
            len(lost),
            cells=named(lost),
        )
    if pale:
        return _("Salt is taking exposure from a hatched cell that is not yet dark.")
    if moved(salt, moves):
        return _("One salt has done its share, and is wanted elsewhere.")
    return _("The rest can be done without one salt that lies there now. Lifting is free.")
