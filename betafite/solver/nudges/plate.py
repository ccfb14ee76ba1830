"""The idea behind a lay, a lift or a run. It names the cells that are the problem, and never where a piece goes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from betafite.solver.nudges.trace import TracedMove
from betafite.text import N_, _, listed, ngettext
from components.commands import Lay
from components.events import Laid, Lifted
from components.grid import names_of
from components.level import Plate
from components.plate import Piece
from components.position import Position
from components.tables import CLEAR, COLUMNS, DARK, STEP_MS, PieceKind
from systems.exposure import kernel, rates
from systems.plate_countdowns import steps_of_night, waits

Moves = Sequence[TracedMove]
MOST_IDEAS = 2
SHORT_OF_LAYS = 0.75
"""The lays are worth a mention when there are no more than this for each cell that is left."""


def sentences(plate: Plate, step_ms: int, moves: Moves) -> list[str]:
    first = moves[0]
    if laid := first.all(Laid):
        piece = laid[0].piece
        if piece.kind is not PieceKind.CRYSTAL:
            return [_why_shield(plate, piece, moves)]
        ideas = [_why_crystal(plate, piece, moves), *_what_is_short(plate, step_ms, piece, moves)]
    elif lifted := first.all(Lifted):
        piece = lifted[0].piece
        ideas = list((_why_lift_crystal if piece.kind is PieceKind.CRYSTAL else _why_lift_frisket)(plate, piece, moves))
    else:
        ideas = list(_why_run(plate, moves))
    return ideas[:MOST_IDEAS]


def _why_crystal(plate: Plate, crystal: Piece, moves: Moves) -> str:
    site, now, life = crystal.cells[0], moves[0].before, _while_it_lies(crystal, moves)
    light = _light_by_site(moves)
    # The cells that it helps and that hold no crystal in the rest of the plan, most helped first.
    skirt = [cell for cell in _unfinished(plate, now) if light[site][cell] and cell not in light]
    needed = [cell for cell in skirt if moves[-1].after.exposure[cell] - light[site][cell] < DARK]
    shared = [cell for cell in needed if now.exposure[cell] + max(each[cell] for each in light.values()) < DARK]
    alone = [cell for cell in needed if now.exposure[cell] + light[site][cell] >= DARK]
    if not plate.wanted[site]:
        return _(
            "A crystal may stand on a cell that must stay clear, if it is lifted before that cell spoils. Its skirt"
            " still adds to the hatched cells round it."
        )
    if shared and len(shared) >= len(alone):
        return ngettext(
            "{cells} needs no crystal of its own. Light adds up, so it can go dark where skirts overlap.",
            "{cells} need no crystal of their own. Light adds up, so they can go dark where skirts overlap.",
            len(shared),
            cells=_named(shared),
        )
    if alone and any(not plate.wanted[cell] for move in life for cell in move.before.masked & kernel(site).keys()):
        return ngettext(
            "One crystal, left long enough, darkens {cells} from a cell away, if friskets shield what must stay clear.",
            "One crystal, left long enough, darkens {cells} with its skirt, if friskets shield what must stay clear.",
            len(alone),
            cells=_named(alone),
        )
    if alone:
        return ngettext(
            "{cells} needs no crystal of its own. Time makes shape: a crystal left long darkens its neighbours.",
            "{cells} need no crystal of their own. Time makes shape: one crystal, left long, darkens them all.",
            len(alone),
            cells=_named(alone),
        )
    if now.exposure[site] >= DARK:
        return _("A crystal may stand on a cell that is dark already, for what its skirt adds to the cells round it.")
    if now.exposure[site] + light[site][site] < DARK:
        text = N_(
            "Light adds up: a cell in row {row} can take part from a crystal of its own, and the rest from skirts."
        )
    elif now.exposure[site] > CLEAR:
        text = N_("A hatched cell in row {row} is fogged, so part of the way to dark. A little more light ends it.")
    else:
        text = N_(
            "A cell in row {row} wants only a dot: a crystal darkens its own cell long before those at its sides."
        )
    return _(text, row=site // COLUMNS + 1)


def _what_is_short(plate: Plate, step_ms: int, crystal: Piece, moves: Moves) -> Iterator[str]:
    now, end = moves[0].before, moves[-1].after
    budget, used, cells = plate.budget, now.ledger, len(_unfinished(plate, now))
    ticks = sum(move.ms for move in _while_it_lies(crystal, moves)) // step_ms
    if step_ms != STEP_MS and ticks > 1 and 2 * ticks > (left := steps_of_night(used, budget, step_ms)):
        yield ngettext(
            "That takes {count} tick, of the {left} before dawn.",
            "That takes {count} ticks, of the {left} before dawn.",
            ticks,
            left=left,
        )
    if (lays := budget.lays - used.lays) <= cells * SHORT_OF_LAYS:
        yield ngettext(
            "Only {count} lay is left, for {cells} hatched cells.",
            "Only {count} lays are left, for {cells} hatched cells.",
            lays,
            cells=cells,
        )
    if end.ledger.dose - used.dose > budget.ms - used.ms + step_ms:
        yield _("The night is short, so crystals should shine at the same time.")


def _why_shield(plate: Plate, frisket: Piece, moves: Moves) -> str:
    life, end = _while_it_lies(frisket, moves), moves[-1].after
    kept_off = {
        cell: sum(rates(move.before.minerals).get(cell, 0) * move.ms for move in life) for cell in frisket.cells
    }
    saved = {cell for cell, units in kept_off.items() if not plate.wanted[cell] and end.exposure[cell] + units > CLEAR}
    if not saved:
        return _("Fog never fades. A frisket keeps it off clear cells, which leaves them room for later light.")
    sites = {site for move in life if move.ms for site in move.before.crystals if saved & kernel(site).keys()}
    near = [cell for cell in _unfinished(plate, moves[0].before) if any(cell in kernel(site) for site in sites)]
    return ngettext(
        "The light still needed by {cells} would spoil a clear cell. Which takes most of it? A frisket can shield it.",
        "The light still needed by {cells} would spoil {count} clear cells that one frisket can shield. Which take"
        " most of it?",
        len(saved),
        cells=_named(sorted(near, key=lambda cell: -sum(kernel(each).get(cell, 0) for each in saved))[:3] or sites),
    )


def _why_lift_crystal(plate: Plate, crystal: Piece, moves: Moves) -> Iterator[str]:
    site, now, end = crystal.cells[0], moves[0].before, moves[-1].after
    run = next(move for move in moves if move.ms or move is moves[-1])
    after_run = {cell: run.after.exposure[cell] + rate * run.ms for cell, rate in kernel(site).items()}
    spoiled = [cell for cell, units in after_run.items() if units > CLEAR and not plate.wanted[cell]]
    at_risk = [cell for cell in spoiled if cell not in run.before.masked]
    moved = _moved(crystal, moves)
    if at_risk:
        yield ngettext(
            "{cells} would soon spoil: a crystal must come off before its light does that.",
            "{cells} would soon spoil: a crystal must come off before its light does that.",
            len(at_risk),
            cells=_named(at_risk),
        )
    elif not now.exposure[site]:
        yield _("One crystal has not shone yet, and the win that was found does not have it there.")
    elif moved:
        yield _("One crystal has done its share, and is wanted elsewhere.")
    elif end.ledger.dose + run.ms > plate.budget.dose:
        yield _("The dose is short, and each crystal on the plate uses it, even one that has done its share.")
    else:
        yield _("One crystal has done its share, and only uses up the dose. The rest can be done without it there.")
    if moved:
        yield _why_crystal(plate, moves[1].all(Laid)[0].piece, moves[1:])
    elif at_risk and now.exposure[site] and _unfinished(plate, now, kernel(site)):
        yield _("What it leaves unfinished keeps its fog, and other light can add to that.")


def _why_lift_frisket(plate: Plate, frisket: Piece, moves: Moves) -> Iterator[str]:
    if _unfinished(plate, moves[0].before, frisket.cells):
        yield _("A frisket lies on a hatched cell that is not yet dark. No light reaches it there.")
    elif any(laid.piece.kind is frisket.kind for move in moves for laid in move.all(Laid)):
        yield _("A frisket can serve twice. One lies on cells that can now do without it, and it is needed elsewhere.")
    else:
        yield _("A frisket lies on cells that can now do without it. Lifting is free, and makes room for other pieces.")
    if _moved(frisket, moves):
        yield _why_shield(plate, moves[1].all(Laid)[0].piece, moves[1:])


def _why_run(plate: Plate, moves: Moves) -> Iterator[str]:
    run = moves[0]
    if darkened := [cell for cell in _unfinished(plate, run.before) if run.after.exposure[cell] >= DARK]:
        yield ngettext(
            "The pieces are right for now: time alone will darken {cells}.",
            "The pieces are right for now: time alone will darken {cells}.",
            len(darkened),
            cells=_named(darkened),
        )
    else:
        yield _("The pieces are right for now, but only for a part of the light: stop before any cell goes dark.")
    if to_spoil := {cell: wait for cell, wait in waits(plate, run.before).items() if not plate.wanted[cell]}:
        first = [cell for cell, wait in to_spoil.items() if wait == min(to_spoil.values())]
        yield ngettext(
            "Watch {cells}, which would be first to spoil.",
            "Watch {cells}, which would be first to spoil.",
            len(first),
            cells=_named(first),
        )


def _while_it_lies(piece: Piece, moves: Moves) -> list[TracedMove]:
    """The moves that follow its lay, which is the first, until it is lifted."""
    return list(takewhile(lambda move: piece in move.before.pieces, moves[1:]))


def _moved(piece: Piece, moves: Moves) -> bool:
    """Whether a piece of its kind is laid straight after its lift."""
    return any(isinstance(move.command, Lay) and move.command.piece == piece.kind for move in moves[1:2])


def _light_by_site(moves: Moves) -> dict[int, Counter[int]]:
    """For each cell that holds a crystal in the plan, the exposure that it gives each cell."""
    light: dict[int, Counter[int]] = {}
    for move in moves:
        masked = move.before.masked
        for site in move.before.crystals | move.after.crystals:
            given = {cell: rate * move.ms for cell, rate in kernel(site).items() if cell not in masked}
            light.setdefault(site, Counter()).update(given)
    return light


def _unfinished(plate: Plate, position: Position, among: Iterable[int] | None = None) -> list[int]:
    wanted = plate.wanted
    return [cell for cell in among or range(len(wanted)) if wanted[cell] and position.exposure[cell] < DARK]


def _named(cells: Iterable[int]) -> str:
    return listed(names_of(sorted(cells)))
