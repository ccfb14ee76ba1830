"""The idea behind a lay, a lift or a run. It names the cells that are the problem, and never where a piece goes."""

from collections.abc import Iterator
from math import dist

from betafite.solver.nudges.plate_facts import (
    Moves,
    if_left,
    light_given,
    moved,
    named,
    shaded,
    spoiled,
    unfinished,
    while_it_lies,
)
from betafite.solver.nudges.salt import why_lay_salt, why_lift_salt
from betafite.text import N_, _, ngettext
from components.events import Laid, Lifted
from components.level import Plate
from components.plate import Piece
from components.tables import CLEAR, COLUMNS, DARK, FRISKETS, SHINING, STEP_MS, PieceKind
from systems.exposure import light_of, rates
from systems.plate_countdowns import steps_of_night, waits

MOST_IDEAS = 2
SHORT_OF_LAYS = 0.75
"""The lays are worth a mention when there are no more than this for each cell that is left."""


def sentences(plate: Plate, step_ms: int, moves: Moves) -> list[str]:
    if laid := moves[0].all(Laid):
        ideas = _why_lay(plate, moves)
        if laid[0].piece.kind in SHINING:
            ideas += _what_is_short(plate, step_ms, laid[0].piece, moves)
    elif lifted := moves[0].all(Lifted):
        piece = lifted[0].piece
        if piece.kind is PieceKind.SALT:
            ideas = [why_lift_salt(plate, piece, moves)]
        else:
            ideas = list((_why_lift_shining if piece.kind in SHINING else _why_lift_frisket)(plate, piece, moves))
        if moved(piece, moves):
            ideas += _why_lay(plate, moves[1:])
    else:
        ideas = list(_why_run(plate, moves))
    return ideas[:MOST_IDEAS]


def _why_lay(plate: Plate, moves: Moves) -> list[str]:
    piece = moves[0].all(Laid)[0].piece
    if piece.kind in FRISKETS:
        return [_why_shield(plate, piece, moves)]
    if piece.kind is PieceKind.SALT:
        return list(why_lay_salt(plate, piece, moves))
    life, on_clear = while_it_lies(piece, moves), not all(plate.wanted[cell] for cell in piece.cells)
    ideas = [_why_on_a_clear_cell(plate, piece, life) if on_clear else _why_shine(plate, piece, moves)]
    if piece.kind is PieceKind.PRISM:
        ideas.append(_("A prism lights its corners four times as fast as its sides: left long, it prints an X."))
    elif piece.kind is PieceKind.NEEDLE:
        ideas.append(
            _("A needle darkens two cells for one lay. Left long it prints a line of four, and spares its flanks.")
        )
    return ideas


def _why_on_a_clear_cell(plate: Plate, piece: Piece, life: Moves) -> str:
    clear = [cell for cell in piece.cells if not plate.wanted[cell]]
    if any(shaded(move).intersection(clear) for move in life):
        text = N_(
            "Rust on ring 1 shades its wedge, so a {piece} can lie on a clear cell there and light the cells beyond."
        )
    elif any(spoiled(plate, move.after, clear) for move in life):
        text = N_(
            "A {piece} may stand on a cell that must end clear, and spoil it: salt can bleach that cell afterwards."
        )
    else:
        text = N_(
            "A {piece} may stand on a cell that must stay clear, if it is lifted before that cell spoils. Its skirt"
            " still adds to the hatched cells round it."
        )
    return _(text, piece=piece.kind)


def _why_shine(plate: Plate, piece: Piece, moves: Moves) -> str:
    now, life, kind = moves[0].before, while_it_lies(piece, moves), piece.kind
    light = {each: light_given(each, moves) for each in {each for move in moves for each in move.after.shining}}
    site, given = min(piece.cells, key=now.exposure.__getitem__), light[piece]
    # The cells that it helps and that hold no shining piece in the rest of the plan.
    skirt = [cell for cell in unfinished(plate, now, +given) if not any(cell in each.cells for each in light)]
    needed = [cell for cell in skirt if moves[-1].after.exposure[cell] - given[cell] < DARK]
    shared = [cell for cell in needed if now.exposure[cell] + max(each[cell] for each in light.values()) < DARK]
    alone = [cell for cell in needed if now.exposure[cell] + given[cell] >= DARK]
    if flawed := now.flaws.intersection(needed):
        return ngettext(
            "No piece can lie on the flaw at {cells}, so it must take its light from the cells round it.",
            "No piece can lie on the flaws at {cells}, so they must take their light from the cells round them.",
            len(flawed),
            cells=named(flawed),
        )
    if shared and len(shared) >= len(alone):
        return ngettext(
            "{cells} needs no piece of its own. Light adds up, so it can go dark where skirts overlap.",
            "{cells} need no piece of their own. Light adds up, so they can go dark where skirts overlap.",
            len(shared),
            cells=named(shared),
        )
    if alone and any(not plate.wanted[cell] for move in life for cell in move.before.masked & light_of(piece).keys()):
        return ngettext(
            "One {piece}, left long enough, darkens {cells} from a cell away, if friskets shield what must stay clear.",
            "One {piece}, left long enough, darkens {cells} with its skirt, if friskets shield what must stay clear.",
            len(alone),
            cells=named(alone),
            piece=kind,
        )
    if alone:
        return ngettext(
            "{cells} needs no piece of its own. Time makes shape: a {piece} left long darkens its neighbours.",
            "{cells} need no piece of their own. Time makes shape: one {piece}, left long, darkens them all.",
            len(alone),
            cells=named(alone),
            piece=kind,
        )
    if now.exposure[site] >= DARK:
        text = N_("A {piece} may stand on a cell that is dark already, for what its skirt adds to the cells round it.")
    elif now.exposure[site] + given[site] < DARK:
        text = N_(
            "Light adds up: a cell in row {row} can take part from a {piece} of its own, and the rest from skirts."
        )
    elif now.exposure[site] > CLEAR:
        text = N_("A hatched cell in row {row} is fogged, so part of the way to dark. A little more light ends it.")
    else:
        text = N_(
            "A cell in row {row} wants only a dot: a {piece} darkens where it lies long before the cells round it."
        )
    return _(text, row=site // COLUMNS + 1, piece=kind)


def _what_is_short(plate: Plate, step_ms: int, piece: Piece, moves: Moves) -> Iterator[str]:
    now, end = moves[0].before, moves[-1].after
    budget, used, cells = plate.budget, now.ledger, len(unfinished(plate, now))
    ticks = sum(move.ms for move in while_it_lies(piece, moves)) // step_ms
    if step_ms != STEP_MS and ticks > 1 and 2 * ticks > (left := steps_of_night(used, budget, step_ms)):
        yield ngettext(
            "That takes {count} tick, of the {left} before dawn.",
            "That takes {count} ticks, of the {left} before dawn.",
            ticks,
            left=left,
        )
    if 0 < (lays := budget.lays - used.lays) <= cells * SHORT_OF_LAYS:
        yield ngettext(
            "Only {count} lay is left, for {cells} hatched cells.",
            "Only {count} lays are left, for {cells} hatched cells.",
            lays,
            cells=cells,
        )
    if end.ledger.dose - used.dose > budget.ms - used.ms + step_ms:
        yield _("The night is short, so pieces should shine at the same time.")


def _why_shield(plate: Plate, frisket: Piece, moves: Moves) -> str:
    life, end = while_it_lies(frisket, moves), moves[-1].after
    kept_off = {
        cell: sum(rates(move.before.minerals).get(cell, 0) * move.ms for move in life) for cell in frisket.cells
    }
    if any(plate.wanted[cell] and end.exposure[cell] + units < DARK for cell, units in kept_off.items()):
        return _("A frisket stops salt as well as light, so it can save a hatched cell from being bleached.")
    saved = {cell for cell, units in kept_off.items() if not plate.wanted[cell] and end.exposure[cell] + units > CLEAR}
    lit = [light_of(each) for move in life if move.ms for each in move.before.shining if saved & light_of(each).keys()]
    if not (near := unfinished(plate, moves[0].before, {cell for light in lit for cell in light})):
        return _(
            "Fog does not fade by itself. A frisket keeps it off clear cells, which leaves them room for later light."
        )
    near.sort(key=lambda cell: (min(dist(divmod(cell, COLUMNS), divmod(each, COLUMNS)) for each in saved), cell))
    return ngettext(
        "The light still needed by {cells} would spoil a clear cell. Which takes most of it? A frisket can shield it.",
        "The light still needed by {cells} would spoil {count} clear cells that one frisket can shield. Which take"
        " most of it?",
        len(saved),
        cells=named(near[:3]),
    )


def _why_lift_shining(plate: Plate, piece: Piece, moves: Moves) -> Iterator[str]:
    now, end, wanted = moves[0].before, moves[-1].after, plate.wanted
    run_ms = next((move.ms for move in moves if move.ms), 0)
    too_lit = [cell for cell, units in if_left(piece, moves).items() if units > CLEAR and not wanted[cell]]
    has_shone = any(now.exposure[cell] for cell in piece.cells)
    if at_risk := [cell for cell in too_lit if now.exposure[cell] <= CLEAR]:
        yield ngettext(
            "{cells} would soon spoil: a {piece} must come off before its light does that.",
            "{cells} would soon spoil: a {piece} must come off before its light does that.",
            len(at_risk),
            cells=named(at_risk),
            piece=piece.kind,
        )
        if has_shone and not moved(piece, moves) and unfinished(plate, now, light_of(piece)):
            yield _("What it leaves unfinished keeps its fog, and other light can add to that.")
        return
    if too_lit:
        text = N_("One {piece} lights a spoiled cell, which leaves more for salt to take away.")
    elif not has_shone:
        text = N_("One {piece} has not darkened its place yet, and the win that was found does not have it there.")
    elif moved(piece, moves):
        text = N_("One {piece} has done its share, and is wanted elsewhere.")
    elif end.ledger.dose + run_ms > plate.budget.dose:
        text = N_("The dose is short, and each {piece} on the plate uses it, even one that has done its share.")
    else:
        text = N_("One {piece} has done its share, and only uses up the dose. The rest can be done without it there.")
    yield _(text, piece=piece.kind)


def _why_lift_frisket(plate: Plate, frisket: Piece, moves: Moves) -> Iterator[str]:
    if unfinished(plate, moves[0].before, frisket.cells):
        yield _("A frisket lies on a hatched cell that is not yet dark. No light reaches it there.")
    elif spoiled(plate, moves[0].before, frisket.cells):
        yield _("A frisket lies on a spoiled cell. Salt can't bleach it there.")
    elif any(laid.piece.kind is frisket.kind for move in moves for laid in move.all(Laid)):
        yield _("A frisket can serve twice. One lies on cells that can now do without it, and it is needed elsewhere.")
    else:
        yield _("A frisket lies on cells that can now do without it. Lifting is free, and makes room for other pieces.")


def _why_run(plate: Plate, moves: Moves) -> Iterator[str]:
    run, wanted = moves[0], plate.wanted
    if darkened := [cell for cell in unfinished(plate, run.before) if run.after.exposure[cell] >= DARK]:
        yield ngettext(
            "The pieces are right for now: time alone will darken {cells}.",
            "The pieces are right for now: time alone will darken {cells}.",
            len(darkened),
            cells=named(darkened),
        )
    elif mended := [cell for cell in spoiled(plate, run.before) if run.after.exposure[cell] <= CLEAR]:
        yield ngettext(
            "The pieces are right for now: time alone will bleach {cells} clear.",
            "The pieces are right for now: time alone will bleach {cells} clear.",
            len(mended),
            cells=named(mended),
        )
    elif run.before.shining:
        yield _("The pieces are right for now, but only for a part of the light: stop before any cell goes dark.")
    else:
        yield _("The pieces are right for now, but only for a part of the bleaching: stop before any cell comes clear.")
    wrong = {*unfinished(plate, run.before), *spoiled(plate, run.before)}
    going = {cell: wait for cell, wait in waits(plate, run.before).items() if cell not in wrong}
    first = [cell for cell, wait in going.items() if wait == min(going.values())]
    if to_spoil := [cell for cell in first if not wanted[cell]]:
        yield ngettext(
            "Watch {cells}, which would be first to spoil.",
            "Watch {cells}, which would be first to spoil.",
            len(to_spoil),
            cells=named(to_spoil),
        )
    elif first:
        yield ngettext(
            "Watch {cells}, which would be first to be bleached too far.",
            "Watch {cells}, which would be first to be bleached too far.",
            len(first),
            cells=named(first),
        )
